// https://acmicpc.net/problem/2146
// The shortest bridge between two islands: take the islands one at a time, and spread
// from each until one of the rest is met. O(islands · cells), 64 cells at a time.

use gridcore::{solve, Waves};

fn main() {
    solve(|input, output| {
        let size = input.square_size()?;
        let mut land = input.spaced_bits(size)?;
        let (sea, mut bridges) = (!&land, Vec::new());
        loop {
            let Some(cell) = land.cells().next() else { break };
            let island = sea.flood_from(cell);
            land = land - &island;
            if let Some(steps) = Waves::new(&!&island, &island).distance_to_any(&land) {
                // The last step is onto land.
                bridges.push(steps - 1);
            }
        }
        output.line(bridges.iter().min().ok_or_else(|| input.reject("two islands"))?);
        Ok(())
    });
}
