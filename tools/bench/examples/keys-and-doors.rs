// https://acmicpc.net/problem/1194
// The fewest steps from 0 to a 1, where doors A to F need keys a to f: search over
// (cell, the keys held). O(cells · 64).

use gridcore::{Neighbours::Four, Paths, solve};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let maze = input.bytes(size, ".#01abcdefABCDEF")?;
        let moves = Four.carrying(|(_, keys): (_, usize), to| match maze[to] {
            b'#' => None,
            key @ b'a'..=b'f' => Some(keys | 1 << (key - b'a')),
            door @ b'A'..=b'F' if keys >> (door - b'A') & 1 == 0 => None,
            _ => Some(keys),
        });
        let starts = maze.find_all(|&cell| cell == b'0').map(|start| (start, 0));
        let paths = Paths::new((size, 64), moves, starts, |_, _| true);
        output.line_or(paths.distance_to_any(|(cell, _)| maze[cell] == b'1'), -1);
        Ok(())
    });
}
