// https://acmicpc.net/problem/2636
// Cheese with one side on outside air melts each hour. Print the hours, and the
// cells that the last one took. O(cells).

use gridcore::{solve, Melting};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let melted: Vec<_> = Melting::new(input.spaced_bits(size)?, 1).collect();
        output.line(melted.len());
        output.line(melted.last().unwrap_or(&0));
        Ok(())
    });
}
