// https://acmicpc.net/problem/2276
// Water on heights up to a billion: flood inward from the border, always at its
// lowest point. Nearly O(cells).

use gridcore::solve;

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        output.line(input.numbers(size, 0..=u32::MAX)?.trapped_water());
        Ok(())
    });
}
