// https://open.kattis.com/problems/coast
// The coast is the perimeter of all that the sea does not reach, lakes included.
// O(cells).

use gridcore::{solve, BitGrid, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let land = BitGrid::new(&input.chars(size, "01")?, |&cell| cell == '1');
        output.line(land.outside().to_grid().perimeter(Four, |&is_sea| !is_sea));
        Ok(())
    });
}
