// https://acmicpc.net/problem/14325
// Kick Start 2016, round A. Water on each island: flood inward from the shore, always
// at its lowest point. Nearly O(cells).

use gridcore::solve;

fn main() {
    solve(|input, output| {
        for case in 1..=input.number(0..=u32::MAX)? {
            let size = input.size()?;
            let water = input.numbers(size, 0..=u32::MAX)?.trapped_water();
            output.line(format!("Case #{case}: {water}"));
        }
        Ok(())
    });
}
