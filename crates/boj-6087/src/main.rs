// https://acmicpc.net/problem/6087
// The fewest mirrors between two C: search over (cell, heading), where going on is
// free and a turn costs 1. O(cells).

use gridcore::{solve, Cell, Direction, Move, Paths};

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let map = input.bytes(size, ".*C")?;
        let [start, goal] = map.find_all(|&cell| cell == b'C').take(3).collect::<Vec<_>>()[..]
        else {
            return Err(input.reject("exactly two C in the map"));
        };
        let steps = |(cell, _): (Cell, Direction)| {
            Direction::ALL
                .iter()
                .filter_map(move |&heading| Some((heading.step(size, cell)?, heading)))
        };
        let sources = Direction::ALL.map(|heading| (start, heading));
        let paths =
            Paths::new((size, Direction::ANY), steps, sources, |from, to| match map[to.0] {
                b'*' => Move::Blocked,
                _ if from.1 == to.1 => Move::Free,
                _ => Move::Step,
            });
        let found = paths.nearest(|(cell, _)| cell == goal);
        output.line(found.ok_or_else(|| input.reject("a way between the two C"))?.1);
        Ok(())
    });
}
