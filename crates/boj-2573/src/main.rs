// https://acmicpc.net/problem/2573
// An iceberg loses a unit a year for each side on water. When does it split?
// Erode, and count the pieces after each year. O(cells · years), 64 cells at a time.

use gridcore::{solve, Components, Erosion, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let melt = |height: u8, water: usize| height.saturating_sub(water as u8);
        let mut ice = Erosion::new(input.values(size)?, Four, 0, melt);
        let mut year = 0;
        output.line(loop {
            if Components::new(ice.remaining(), Four, |&height| height > 0).count() > 1 {
                break year;
            }
            if ice.next().is_none() {
                break 0;
            }
            year += 1;
        });
        Ok(())
    });
}
