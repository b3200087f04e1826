use crate::{each_size, naive, random_grid, KINDS};
use gridcore::{Cell, Components, Grid, Neighbours};

/// `joins` is asked about neighbours, the earlier first.
fn check(
    found: &Components,
    kind: Neighbours,
    grid: &Grid<u8>,
    is_member: fn(u8) -> bool,
    joins: fn(u8, u8) -> bool,
) {
    let size = grid.size();
    // Each cell takes the first cell of its region.
    let firsts = naive::relax(kind, Grid::from_fn(size, |cell| cell), |first, from, to| {
        let (a, b) = (grid[from.min(to)], grid[from.max(to)]);
        if is_member(a) && is_member(b) && joins(a, b) {
            first
        } else {
            to
        }
    });
    let mut regions = std::collections::BTreeMap::<_, Vec<_>>::new();
    for cell in naive::cells(size).into_iter().filter(|&cell| is_member(grid[cell])) {
        regions.entry(firsts[cell]).or_default().push(cell);
    }
    let regions: Vec<_> = regions.into_values().collect();
    assert_eq!(found.members(), regions);
    let (bounds, perimeters, sizes, on_border) =
        (found.bounds(), found.perimeters(), found.sizes(), found.on_border());
    for (label, cells) in regions.iter().enumerate() {
        let (rows, cols) = (cells.iter().map(|it| it.0), cells.iter().map(|it| it.1));
        let corners = (rows.clone().min().zip(cols.clone().min()), rows.max().zip(cols.max()));
        assert_eq!((Some(bounds[label].0), Some(bounds[label].1)), corners);
        let shared = |&cell: &Cell| {
            let beside = naive::around(Neighbours::Four, size, cell);
            beside.iter().filter(|it| cells.binary_search(it).is_ok()).count()
        };
        assert_eq!(perimeters[label], cells.iter().map(|cell| 4 - shared(cell)).sum());
        assert_eq!(sizes[label], cells.len());
        assert_eq!(on_border[label], cells.iter().any(|&cell| naive::is_border(size, cell)));
    }
}

#[test]
fn members_bounds_and_perimeters_under_each_rule() {
    each_size(78, |rng, size| {
        let (grid, kind) = (random_grid(rng, size, 5), KINDS[rng.usize(..3)]);
        check(&Components::new(&grid, kind, |&it| it > 0), kind, &grid, |it| it > 0, |_, _| true);
        check(
            &Components::of_equal(&grid, kind, |&it| it != 2),
            kind,
            &grid,
            |it| it != 2,
            |a, b| a == b,
        );
        let rises = |a: u8, b: u8| b == a + 1 || a + b == 0;
        check(
            &Components::by_rule(&grid, kind, |&a, &b| rises(a, b)),
            kind,
            &grid,
            |_| true,
            rises,
        );
    });
}
