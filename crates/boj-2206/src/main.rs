// https://acmicpc.net/problem/2206
// The shortest path that breaks at most one wall: search over (cell, walls broken).
// O(cells).

use gridcore::{solve, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let (rows, cols) = input.size()?;
        let walls = input.chars((rows, cols), "01")?.map(|&cell| u8::from(cell == '1'));
        let start = ((0, 0), walls[(0, 0)].into());
        let search = walls.search_carrying(Four, 2, [start], |(_, broken), to| {
            Some(broken + usize::from(walls[to])).filter(|&broken| broken <= 1)
        });
        let steps = search.distance_with_any_load((rows - 1, cols - 1));
        output.line(steps.map_or(-1, |steps| steps as i64 + 1));
        Ok(())
    });
}
