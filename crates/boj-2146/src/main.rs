// https://acmicpc.net/problem/2146
// The shortest bridge between two islands: from each island, search until another
// one is met. O(islands · cells) at worst.

use gridcore::{solve, Components, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        let size = input.square_size()?;
        let map = input.numbers(size, 0..=1)?;
        let islands = Components::new(&map, Four, |&cell| cell == 1);
        let mut bridges = Vec::new();
        for (island, cells) in islands.members().into_iter().enumerate() {
            let is_other_island = |cell| islands.label(cell).is_some_and(|other| other != island);
            let paths = Paths::new(size, Four, cells, |_, _| true);
            if let Some(steps) = paths.distance_to_any(is_other_island) {
                // The last step is onto land.
                bridges.push(steps - 1);
            }
        }
        output.line(bridges.iter().min().ok_or_else(|| input.reject("two islands"))?);
        Ok(())
    });
}
