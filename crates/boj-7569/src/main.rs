// https://acmicpc.net/problem/7569
// Ripeness spreads through a stack of trays, a wave a day. O(cells).

use gridcore::{solve, BitGrid, Waves};

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let (mut unripe, mut ripe) = (Vec::new(), Vec::new());
        for _ in 0..input.number(1..=u32::MAX)? {
            let tray = input.numbers(size, -1..=1_i8)?;
            unripe.push(BitGrid::new(&tray, |&cell| cell == 0));
            ripe.push(BitGrid::new(&tray, |&cell| cell == 1));
        }
        let mut waves = Waves::through_layers(&unripe, &ripe);
        let days = waves.by_ref().count();
        let are_all_ripe = waves.count_unreached() == 0;
        output.line_or(are_all_ripe.then_some(days), -1);
        Ok(())
    });
}
