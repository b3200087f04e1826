// https://open.kattis.com/problems/10kindsofpeople
// Two cells are joined if they lie in one region of equal digits. O(cells + queries).

use gridcore::{solve, Components, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let map = input.bytes(size, "01")?;
        let regions = Components::of_equal(&map, Four, |_| true);
        for _ in 0..input.number(0..=u32::MAX)? {
            let (from, to) = (input.cell_from_one(size)?, input.cell_from_one(size)?);
            output.line(match map[from] {
                _ if regions.label(from) != regions.label(to) => "neither",
                b'0' => "binary",
                _ => "decimal",
            });
        }
        Ok(())
    });
}
