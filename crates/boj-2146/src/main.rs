// https://acmicpc.net/problem/2146
// The shortest bridge between islands. Search from all land at once: it joins
// neighbours reached from different islands. O(cells).

use gridcore::{solve, Components, Neighbours::Four, Paths};

fn main() {
    solve(|input, output| {
        let size = input.square_size()?;
        let map = input.values::<u8>(size)?;
        let islands = Components::new(&map, Four, |&cell| cell == 1);
        let land = map.cells().filter(|&cell| map[cell] == 1);
        let search = Paths::new(size, Four, land, |_, _| true).to_all();
        let island = |cell| islands.label(search.source(cell)?);
        let pairs = map.cells().flat_map(|a| map.neighbours(a, Four).map(move |b| (a, b)));
        let seams = pairs.filter(|&(a, b)| island(a) != island(b));
        let spans = seams.filter_map(|(a, b)| Some(search.distance(a)? + search.distance(b)?));
        output.line(spans.min().ok_or_else(|| input.reject("two islands"))?);
        Ok(())
    });
}
