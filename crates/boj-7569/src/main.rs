// https://acmicpc.net/problem/7569
// Ripeness spreads a cell a day through a stack of trays: the answer is the greatest
// distance from a ripe tomato, if all are reached. O(cells).

use gridcore::{solve, Neighbours::Four, Result, Search};

fn main() {
    solve(|input, output| {
        let size = input.size_cols_first()?;
        let layers = input.number(1..=(1 << 28) / size.0 / size.1)?;
        let trays: Vec<_> =
            (0..layers).map(|_| input.numbers(size, -1..=1_i8)).collect::<Result<_>>()?;
        let ripe = (0..layers).flat_map(|layer| {
            trays[layer].find_all(|&cell| cell == 1).map(move |cell| (layer, cell))
        });
        let days = Search::through_layers((layers, size), Four, ripe, |_, (layer, cell)| {
            trays[layer][cell] == 0
        });
        let all_ripen =
            days.reached() == trays.iter().map(|tray| tray.count(|&cell| cell >= 0)).sum();
        output.line(if all_ripen { days.farthest() as i64 } else { -1 });
        Ok(())
    });
}
