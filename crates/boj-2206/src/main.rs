// https://acmicpc.net/problem/2206
// The shortest path that breaks at most one wall: a second search is fed by the
// first, through the walls. O(cells).

use gridcore::{solve, Waves};

fn main() {
    solve(|input, output| {
        let (rows, cols) = input.size()?;
        let walls = input.bits((rows, cols), "01")?;
        let mut intact = Waves::from_cell(&!&walls, (0, 0));
        let mut broken = intact.clone();
        while !broken.has_reached((rows - 1, cols - 1)) {
            broken.enter_from(&intact, &walls);
            if intact.next().or(broken.next()).is_none() {
                output.line(-1);
                return Ok(());
            }
        }
        output.line(broken.distance() + 1);
        Ok(())
    });
}
