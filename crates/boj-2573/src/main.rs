// https://acmicpc.net/problem/2573
// An iceberg loses a unit a year for each side on water. When does it split?
// Erode, and count the pieces after each year. O(cells · years), 64 cells at a time.

use gridcore::{solve, Components, Erosion, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let melt = |height: u8, water: usize| height.saturating_sub(water as u8);
        let mut ice = Erosion::new(input.numbers(size, 0..=u8::MAX)?, Four, 0, melt);
        let mut years = 0;
        while Components::new(ice.remaining(), Four, |&height| height > 0).count() < 2 {
            if ice.next().is_none() {
                // It melted away in one piece.
                years = 0;
                break;
            }
            years += 1;
        }
        output.line(years);
        Ok(())
    });
}
