// https://cses.fi/problemset/task/1192
// The rooms are the components of floor. O(cells).

use gridcore::{solve, Components, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let map = input.bytes(size, ".#")?;
        output.line(Components::new(&map, Four, |&cell| cell == b'.').count());
        Ok(())
    });
}
