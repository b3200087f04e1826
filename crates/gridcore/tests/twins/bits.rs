use crate::{each_size, naive, random_grid, KINDS};
use gridcore::{BitGrid, Erosion, Grid, Melting, Neighbours::Four};

#[test]
fn floods_and_holes() {
    each_size(150, |rng, size| {
        let grid = random_grid(rng, size, 2);
        let bits = BitGrid::new(&grid, |&cell| cell == 1);
        assert_eq!(bits.count(), grid.values().iter().map(|&cell| usize::from(cell)).sum());
        let outside = naive::outside(Four, size, |cell| grid[cell] == 0);
        assert_eq!(bits.outside().to_grid(), outside);
        assert_eq!(bits.holes().to_grid(), Grid::from_fn(size, |at| grid[at] == 0 && !outside[at]));
        let start = (rng.usize(..size.0), rng.usize(..size.1));
        let expected = naive::flood(Four, size, vec![start], |cell| grid[cell] == 0);
        assert_eq!(bits.flood_from(start), BitGrid::new(&expected, |&wet| wet));
    });
}

#[test]
fn melting_hour_by_hour() {
    each_size(120, |rng, size| {
        let (mut grid, sides) = (random_grid(rng, size, 2), rng.usize(1..=4));
        let mut melting = Melting::new(BitGrid::new(&grid, |&cell| cell == 1), sides);
        loop {
            let air = naive::outside(Four, size, |cell| grid[cell] == 0);
            let mut melted = naive::cells(size);
            melted.retain(|&cell| {
                let covered =
                    || naive::around(Four, size, cell).iter().filter(|&&at| !air[at]).count();
                grid[cell] == 1 && 4 - covered() >= sides
            });
            for &cell in melted.iter() {
                grid[cell] = 0;
            }
            assert_eq!(melting.next().unwrap_or(0), melted.len());
            assert_eq!(*melting.remaining(), BitGrid::new(&grid, |&cell| cell == 1));
            if melted.is_empty() {
                return assert_eq!(melting.next(), None);
            }
        }
    });
}

#[test]
fn erosion_step_by_step() {
    each_size(78, |rng, size| {
        let rules: [fn(u8, usize) -> u8; 2] = [
            |height, gone| height.saturating_sub(gone as u8),
            |strength, gone| if gone >= usize::from(strength) { 0 } else { strength },
        ];
        let (mut grid, kind, rule) =
            (random_grid(rng, size, 6), KINDS[rng.usize(..3)], rules[rng.usize(..2)]);
        let mut erosion = Erosion::new(grid.clone(), kind, 0, rule);
        loop {
            let next = Grid::from_fn(size, |cell| {
                if grid[cell] == 0 {
                    return 0;
                }
                let standing =
                    naive::around(kind, size, cell).iter().filter(|&&at| grid[at] > 0).count();
                rule(grid[cell], naive::touching(kind, cell).len() - standing)
            });
            let changed = next.values().iter().zip(grid.values()).filter(|(a, b)| a != b).count();
            assert_eq!((erosion.next().unwrap_or(0), erosion.remaining()), (changed, &next));
            if changed == 0 {
                break;
            }
            grid = next;
        }
    });
}

#[test]
fn erosion_visits_only_cells_beside_a_change() {
    let visits = std::cell::Cell::new(0);
    let rule = |_, gone| {
        visits.set(visits.get() + 1);
        gone < 3
    };
    assert_eq!(Erosion::new(Grid::new((1, 1000), true), Four, false, rule).count(), 500);
    assert!(visits.get() <= 2000, "{} visits", visits.get());
}
