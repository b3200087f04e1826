// https://cses.fi/problemset/task/1194
// A way to the border that no monster can cut. A cell is safe if we are there first,
// and then so is each cell of a shortest way to it. Monsters lead, to win ties. O(cells).

use gridcore::{solve, Direction, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let maze = input.bytes(size, ".#MA")?;
        let places = |who| maze.find_all(move |&cell| cell == who);
        let sources = places(b'M').chain(places(b'A'));
        let search = Paths::new(size, Four, sources, |_, to| maze[to] != b'#').to_all();
        let is_safe = |&exit: &_| search.source(exit).is_some_and(|first| maze[first] == b'A');
        match maze.border().find(is_safe).and_then(|exit| search.path(exit)) {
            Some(path) => {
                output.line(format!("YES\n{}\n{}", path.len() - 1, Direction::letters(&path)))
            }
            None => output.line("NO"),
        }
        Ok(())
    });
}
