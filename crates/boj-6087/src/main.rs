// https://acmicpc.net/problem/6087
// The fewest mirrors between two C: search over (cell, heading), where going on is
// free and a turn takes a mirror. O(cells).

use gridcore::{solve, Cell, Direction, Move, Paths};
use itertools::Itertools;

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let map = input.bytes(size, ".*C")?;
        let ends = map.find_all(|&cell| cell == b'C').collect_tuple();
        let (start, goal) = ends.ok_or_else(|| input.reject("exactly two C in the map"))?;
        let moves = |(cell, heading): (Cell, Direction)| {
            let go_on = match heading.step(size, cell) {
                Some(next) if map[next] != b'*' => ((next, heading), Move::Free),
                _ => ((cell, heading), Move::Blocked),
            };
            let turn_left = ((cell, heading.turned_left()), Move::Step);
            let turn_right = ((cell, heading.turned_right()), Move::Step);
            [go_on, turn_left, turn_right]
        };
        let beams = Direction::ALL.map(|heading| (start, heading));
        let paths = Paths::from_moves(beams, moves).within((size, Direction::ANY));
        let mirrors = paths.distance_to_any(|(cell, _)| cell == goal);
        output.line(mirrors.ok_or_else(|| input.reject("a way between the two C"))?);
        Ok(())
    });
}
