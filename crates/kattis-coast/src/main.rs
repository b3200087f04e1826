// https://open.kattis.com/problems/coast
// The coast is the perimeter of all that the sea does not reach, lakes included.
// O(cells).

use gridcore::solve;

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let sea = input.bits(size, "01")?.outside();
        output.line((!sea).perimeter());
        Ok(())
    });
}
