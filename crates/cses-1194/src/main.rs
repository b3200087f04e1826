// https://cses.fi/problemset/task/1194
// A way to the border that no monster can cut. A cell is safe if we are there first,
// and then so is each cell of a shortest way to it. Monsters are the first sources,
// so they win ties. O(cells).

use gridcore::{solve, Direction, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let maze = input.bytes(size, ".#MA")?;
        let places = |who| maze.find_all(move |&cell| cell == who);
        let sources = places(b'M').chain(places(b'A'));
        let search = Paths::new(size, Four, sources, |_, to| maze[to] != b'#').to_all();
        let is_safe = |&exit: &_| search.source(exit).is_some_and(|first| maze[first] == b'A');
        let escape = maze.border().find(is_safe).and_then(|exit| search.path(exit));
        if let Some(path) = escape {
            output.line("YES");
            output.line(path.len() - 1);
            output.line(Direction::letters(&path));
        } else {
            output.line("NO");
        }
        Ok(())
    });
}
