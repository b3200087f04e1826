// https://cses.fi/problemset/task/1194
// A way to the border that no monster can cut. A cell is safe if we are there first,
// and then so is each cell of a shortest way to it. O(cells).

use gridcore::{solve, Direction, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let maze = input.bytes(size, ".#MA")?;
        let [ours, theirs] = [b'A', b'M'].map(|who| {
            let sources = maze.find_all(|&cell| cell == who);
            Paths::new(size, Four, sources, |_, to| maze[to] != b'#').to_all()
        });
        let is_safe = |&exit: &_| {
            ours.distance(exit).unwrap_or(usize::MAX) < theirs.distance(exit).unwrap_or(usize::MAX)
        };
        match maze.border().find(is_safe).and_then(|exit| ours.path(exit)) {
            Some(path) => {
                output.line(format!("YES\n{}\n{}", path.len() - 1, Direction::letters(&path)))
            }
            None => output.line("NO"),
        }
        Ok(())
    });
}
