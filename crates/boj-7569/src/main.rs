// https://acmicpc.net/problem/7569
// Ripeness spreads through a stack of trays, a wave a day. O(cells).

use gridcore::{solve, BitGrid, Waves};

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let (mut unripe, mut ripe) = (Vec::new(), Vec::new());
        for _ in 0..input.number(1..=(1 << 28) / size.0 / size.1)? {
            let tray = input.spaced_digits(size, -1..=1)?;
            unripe.push(BitGrid::new(&tray, |&cell| cell == 0));
            ripe.push(BitGrid::new(&tray, |&cell| cell == 1));
        }
        let mut waves = Waves::through_layers(&unripe, &ripe);
        let days = waves.by_ref().count() as i64;
        output.line(if waves.unreached() == 0 { days } else { -1 });
        Ok(())
    });
}
