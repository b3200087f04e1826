// https://acmicpc.net/problem/7576
// Ripeness spreads from all ripe tomatoes at once, a wave a day. O(cells).

use gridcore::{solve, BitGrid, Waves};

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let tray = input.numbers(size, -1..=1_i8)?;
        let unripe = BitGrid::new(&tray, |&cell| cell == 0);
        let ripe = BitGrid::new(&tray, |&cell| cell == 1);
        let mut waves = Waves::new(&unripe, &ripe);
        let days = waves.by_ref().count();
        let are_all_ripe = waves.count_unreached() == 0;
        output.line_or(are_all_ripe.then_some(days), -1);
        Ok(())
    });
}
