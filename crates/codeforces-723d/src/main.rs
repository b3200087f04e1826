// https://codeforces.com/problemset/problem/723/D
// Leave k lakes by filling the fewest cells: fill the smallest lakes, each whole.
// O(cells + lakes · log lakes).

use gridcore::{solve, Components, Grid, Neighbours::Four};

fn main() {
    solve(|input, output| {
        let size = input.size()?;
        let keep: usize = input.read()?;
        let map = input.chars(size, ".*")?;
        let water = Components::new(&map, Four, |&cell| cell == '.');
        let (sizes, mut stays) = (water.sizes(), water.on_border());
        let mut lakes: Vec<_> = (0..water.count()).filter(|&label| !stays[label]).collect();
        let Some(filled) = lakes.len().checked_sub(keep) else {
            return Err(input.reject(&format!("at least {keep} lakes")));
        };
        lakes.sort_by_key(|&lake| sizes[lake]);
        for &lake in &lakes[filled..] {
            stays[lake] = true;
        }
        output.line(lakes[..filled].iter().map(|&lake| sizes[lake]).sum::<usize>());
        output.line(Grid::from_fn(size, |cell| match water.label(cell) {
            Some(label) if stays[label] => '.',
            _ => '*',
        }));
        Ok(())
    });
}
