use crate::{each_size, naive, random_grid};
use gridcore::{Grid, Input, Neighbours::Four};

fn levels(heights: &Grid<i64>) -> Grid<i64> {
    let size = heights.size();
    let start =
        Grid::from_fn(size, |at| if naive::is_border(size, at) { heights[at] } else { i64::MAX });
    naive::relax(Four, start, |level, _, to| level.max(heights[to]))
}

fn total(heights: &Grid<i64>) -> u64 {
    levels(heights).values().iter().zip(heights.values()).map(|(a, b)| a.abs_diff(*b)).sum()
}

#[test]
fn on_digits() {
    each_size(150, |rng, size| {
        let grid = random_grid(rng, size, 10);
        let digits = Input::new(std::io::Cursor::new(grid.to_string())).digits(size).unwrap();
        let expected = total(&grid.map(|&digit| digit.into()));
        assert_eq!((digits.trapped_water(), grid.trapped_water()), (expected, expected));
    });
}

#[test]
fn on_any_heights() {
    each_size(200, |rng, size| {
        let (base, scale) = (rng.i64(-1 << 50..1 << 50), 1 << rng.u8(..40));
        let jitter = rng.i64(1..=2 * scale);
        let heights = random_grid(rng, size, 20)
            .map(|&it| base + i64::from(it) * scale + rng.i64(..jitter).rem_euclid(jitter));
        assert_eq!(heights.water_levels(), levels(&heights));
        assert_eq!(heights.trapped_water(), total(&heights));
    });
}

#[test]
fn at_the_ends_of_each_type() {
    fn basin<T>(floor: T, wall: T) -> Grid<T>
    where
        T: Copy,
    {
        Grid::from_fn((3, 3), |cell| if cell == (1, 1) { floor } else { wall })
    }
    assert_eq!(basin(i8::MIN, i8::MAX).trapped_water(), 255);
    assert_eq!(basin(i64::MIN, i64::MAX).trapped_water(), u64::MAX);
    assert_eq!(basin(0, usize::MAX).trapped_water(), usize::MAX as u64);
    assert_eq!(basin(i128::MIN, i128::MAX).water_levels()[(1, 1)], i128::MAX);
}
