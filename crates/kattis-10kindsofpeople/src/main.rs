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
            let kind = if map[from] == b'0' { "binary" } else { "decimal" };
            let is_joined = regions.label(from) == regions.label(to);
            output.line(if is_joined { kind } else { "neither" });
        }
        Ok(())
    });
}
