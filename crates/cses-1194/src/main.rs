// https://cses.fi/problemset/task/1194
// A way to the border that no monster can cut. A cell is safe if we are there first,
// and then so is each cell of a shortest way to it. O(cells).

use gridcore::{solve, BitGrid, Direction, Neighbours::Four, Paths, Waves};

fn main() {
    solve(|input, output| {
        let size @ (rows, cols) = input.size()?;
        let maze = input.bytes(size, ".#MA")?;
        let start =
            maze.find(|&cell| cell == b'A').ok_or_else(|| input.reject("an A in the maze"))?;
        let floor = BitGrid::new(&maze, |&cell| cell != b'#');
        let ours = Waves::from_cell(&floor, start).distances();
        let theirs = Waves::new(&floor, &BitGrid::new(&maze, |&cell| cell == b'M')).distances();
        let is_safe = |cell| ours[cell].unwrap_or(u32::MAX) < theirs[cell].unwrap_or(u32::MAX);
        let paths = Paths::new(size, Four, [start], |_, to| is_safe(to));
        let escape =
            paths.until(|(row, col)| row == 0 || col == 0 || row == rows - 1 || col == cols - 1);
        match escape.and_then(|(exit, search)| search.path(exit)) {
            Some(path) => {
                output.line(format!("YES\n{}\n{}", path.len() - 1, Direction::letters(&path)))
            }
            None => output.line("NO"),
        }
        Ok(())
    });
}
