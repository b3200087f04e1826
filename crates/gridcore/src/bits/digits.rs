//! Small heights as bit planes, and the water that they hold.

use super::{BitGrid, Flood, Tile};
use crate::Grid;

/// A grid of the digits 0 to 9 at half a byte a cell, made by [`Input::digits`](crate::Input::digits).
///
/// ```
/// let heights = gridcore::Input::new(&b"555\n525\n545"[..]).digits((3, 3)).unwrap();
/// assert_eq!(heights.trapped_water(), 2);
/// ```
#[derive(Clone)]
pub struct DigitGrid {
    planes: Vec<BitGrid>,
}

impl DigitGrid {
    /// The digits of a plain grid.
    ///
    /// ```
    /// let heights = gridcore::DigitGrid::new(&gridcore::Grid::from_rows([[0, 7, 9]]));
    /// assert_eq!(heights.to_grid().values(), [0, 7, 9]);
    /// ```
    ///
    /// # Panics
    /// On a value over 9.
    ///
    /// # Complexity
    /// O(cells).
    #[track_caller]
    pub fn new(grid: &Grid<u8>) -> Self {
        let greatest = grid.values.iter().fold(0, |greatest, &value| value.max(greatest));
        assert!(greatest <= 9, "a digit is at most 9, not {}", greatest);
        Self {
            planes: (0..4).map(|bit| BitGrid::new(grid, |digit| digit >> bit & 1 == 1)).collect(),
        }
    }

    /// The water that these heights hold, when it drains over the border and never through a
    /// corner.
    ///
    /// ```
    /// let heights = gridcore::Input::new(&b"191\n919\n191"[..]).digits((3, 3)).unwrap();
    /// assert_eq!(heights.trapped_water(), 8);
    /// ```
    ///
    /// # Complexity
    /// One flood from outside rises level by level: O(cells), 64 at a time.
    pub fn trapped_water(&self) -> u64 {
        let mut walls = self.planes[0].clone();
        let mut drained = Flood::new(&walls);
        let mut water = 0;
        for level in 0..9 {
            self.mark_above(level, &mut walls);
            drained.spread(&walls);
            let tiles = drained.dry.tiles.iter().zip(&walls.tiles);
            water += tiles.map(|(&dry, &wall)| (dry & !wall).count() as u64).sum::<u64>();
        }
        water
    }

    /// The digits as numbers.
    ///
    /// ```
    /// let heights = gridcore::Input::new(&b"079"[..]).digits((1, 3)).unwrap();
    /// assert_eq!(heights.to_grid().values(), [0, 7, 9]);
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn to_grid(&self) -> Grid<u8> {
        let digit =
            |cell| self.planes.iter().rfold(0, |high, plane| 2 * high + u8::from(plane[cell]));
        Grid::from_fn(self.planes[0].size(), digit)
    }

    /// Sets `walls` to the cells higher than `level`, comparing from the lowest bit up.
    fn mark_above(&self, level: usize, walls: &mut BitGrid) {
        walls.tiles.fill(Tile::EMPTY);
        for (bit, plane) in self.planes.iter().enumerate() {
            for (wall, &set) in walls.tiles.iter_mut().zip(&plane.tiles) {
                *wall = if level >> bit & 1 == 1 { *wall & set } else { *wall | set };
            }
        }
    }

    pub(crate) fn without_rows(cols: usize) -> Self {
        Self { planes: (0..4).map(|_| BitGrid::without_rows(cols)).collect() }
    }

    pub(crate) fn move_rows(&mut self, rows: &mut Vec<u8>) {
        BitGrid::move_rows(rows, &mut self.planes);
    }
}
