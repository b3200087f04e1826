// https://acmicpc.net/problem/3197
// Ice melts on the day that equals its distance from water. The swans meet at the
// earliest day that connects them. O(cells · log days).

use gridcore::{solve, Neighbours::Four};
use itertools::Itertools;

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let lake = input.bytes(size, ".XL")?;
        let swans = lake.find_all(|&cell| cell == b'L').collect_tuple();
        let (one, other) = swans.ok_or_else(|| input.reject("exactly two L in the lake"))?;
        let thaw = lake.distances_to(Four, |&cell| cell != b'X');
        output.line(thaw.earliest_connection(Four, one, other));
        Ok(())
    });
}
