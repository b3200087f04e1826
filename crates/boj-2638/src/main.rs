// https://acmicpc.net/problem/2638
// Cheese with two sides on outside air melts each hour: count the hours.
// The air is flooded once and then extended from each melted cell. O(cells).

use gridcore::{solve, Melting};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let cheese = input.spaced_bits(size)?;
        output.line(Melting::new(cheese, 2).count());
        Ok(())
    });
}
