// https://acmicpc.net/problem/7576
// Ripeness spreads a cell a day from every ripe tomato at once: the answer is the
// greatest distance, if all are reached. O(cells).

use gridcore::{solve, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let tray = input.numbers(size, -1..=1_i8)?;
        let days = tray.search(Four, tray.find_all(|&cell| cell == 1), |_, to| tray[to] == 0);
        let all_ripen = days.reached() == tray.count(|&cell| cell >= 0);
        output.line(if all_ripen { days.farthest() as i64 } else { -1 });
        Ok(())
    });
}
