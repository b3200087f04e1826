// https://acmicpc.net/problem/6087
// The fewest mirrors between two C. A beam runs along a row or along a column, and
// each change takes a mirror: search over (cell, is along a row). O(cells).

use gridcore::{solve, Cell, Move, Neighbours::Four, Paths};
use itertools::Itertools;

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let map = input.bytes(size, ".*C")?;
        let ends = map.find_all(|&cell| cell == b'C').collect_tuple();
        let (start, goal) = ends.ok_or_else(|| input.reject("exactly two C in the map"))?;
        let moves = Four.carrying(|(from, _): (Cell, bool), to| {
            let is_along_row = from.0 == to.0;
            (map[to] != b'*').then_some(is_along_row)
        });
        let cost = |(_, before), (_, after)| if before == after { Move::Free } else { Move::Step };
        let paths = Paths::new((size, true), moves, [(start, false), (start, true)], cost);
        let mirrors = paths.distance_to_any(|(cell, _)| cell == goal);
        output.line(mirrors.ok_or_else(|| input.reject("a way between the two C"))?);
        Ok(())
    });
}
