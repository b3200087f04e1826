// https://acmicpc.net/problem/7576
// Ripeness spreads from all ripe tomatoes at once, a wave a day. O(cells).

use gridcore::{solve, BitGrid, Waves};

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let tray = input.spaced_digits(size, -1..=1)?;
        let [unripe, ripe] = [0, 1].map(|state| BitGrid::new(&tray, |&cell| cell == state));
        let mut waves = Waves::new(&unripe, &ripe);
        let days = waves.by_ref().count() as i64;
        output.line(if waves.unreached() == 0 { days } else { -1 });
        Ok(())
    });
}
