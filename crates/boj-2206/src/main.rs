// https://acmicpc.net/problem/2206
// At most one wall is broken: one search feeds another. O(cells).

use gridcore::{solve, Waves};

fn main() {
    solve(|input, output| {
        let (rows, cols) = input.size()?;
        let walls = input.bits((rows, cols), "01")?;
        let mut intact = Waves::from_cell(&!&walls, (0, 0));
        let mut broken = intact.clone();
        let mut cells = 1;
        while cells > 0 && !broken.has_reached((rows - 1, cols - 1)) {
            broken.enter_from(&intact, &walls);
            cells = intact.next().or(broken.next()).map_or(-1, |_| cells + 1);
        }
        output.line(cells);
        Ok(())
    });
}
