// https://acmicpc.net/problem/17025
// The largest blob, and of those the least perimeter. O(cells).

use gridcore::{solve, Components, Neighbours::Four};
use std::cmp::Reverse;

fn main() {
    solve(|input, output| {
        let size = input.square_size()?;
        let blobs = Components::new(&input.bytes(size, ".#")?, Four, |&cell| cell == b'#');
        let measures = blobs.sizes().into_iter().zip(blobs.perimeters());
        let best = measures.max_by_key(|&(area, perimeter)| (area, Reverse(perimeter)));
        let (area, perimeter) = best.ok_or_else(|| input.reject("a # in the grid"))?;
        output.line(format!("{area} {perimeter}"));
        Ok(())
    });
}
