// https://acmicpc.net/problem/10711
// A wave takes each cell with at least as many empty neighbours as its digit.
// Only cells beside a loss are looked at again. O(cells).

use gridcore::{solve, Erosion, Neighbours::Eight};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let castle = input.bytes(size, ".123456789")?;
        let wave = |digit, empty| if empty >= usize::from(digit - b'0') { b'.' } else { digit };
        output.line(Erosion::new(castle, Eight, b'.', wave).count());
        Ok(())
    });
}
