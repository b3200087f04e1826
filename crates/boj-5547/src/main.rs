// https://acmicpc.net/problem/5547
// On hexagons, how many walls face the outside? That is the perimeter of all that
// is not outside. O(cells).

use gridcore::{solve, Components, Neighbours::Hex};

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let buildings = input.numbers(size, 0..=1)?;
        let outside = Components::new(&buildings, Hex, |&cell| cell == 0).outside();
        output.line(outside.perimeter(Hex, |&is_outside| !is_outside));
        Ok(())
    });
}
