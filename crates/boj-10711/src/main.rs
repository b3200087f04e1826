// https://acmicpc.net/problem/10711
// A wave takes each cell with at least as many empty neighbours as its digit.
// Only cells beside a loss are looked at again. O(cells).

use gridcore::{solve, Erosion, Neighbours::Eight};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let castle =
            input.chars(size, ".123456789")?.map(|cell| cell.to_digit(10).unwrap_or(0) as u8);
        let wave = |strength, empty| if empty >= usize::from(strength) { 0 } else { strength };
        output.line(Erosion::new(castle, Eight, 0, wave).count());
        Ok(())
    });
}
