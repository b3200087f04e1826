//! Sums of rectangles, from the sums of all that lies above and left of each corner.

use super::inside;
use crate::{Cell, Grid};
use std::ops::{Add, Sub};

/// The sum of any rectangle of a grid.
///
/// ```
/// use gridcore::{Grid, RectangleSums};
/// let sums = RectangleSums::new(&Grid::from_rows([[1, 2, 3], [4, 5, 6]]), |&value| i64::from(value));
/// assert_eq!(sums.sum((0, 1), (1, 2)), 2 + 3 + 5 + 6);
/// ```
#[derive(Clone, Debug)]
pub struct RectangleSums<N> {
    /// One row and one column larger than the grid.
    before: Grid<N>,
}

impl<N: Copy + Default + Add<Output = N> + Sub<Output = N>> RectangleSums<N> {
    /// Prepares the sums of `amount(value)`. Its type must hold the sum of any rectangle.
    ///
    /// # Complexity
    /// O(cells).
    pub fn new<T>(grid: &Grid<T>, mut amount: impl FnMut(&T) -> N) -> Self {
        let mut before = Grid::new((grid.rows + 1, grid.cols + 1), N::default());
        for (row, values) in grid.rows().enumerate() {
            let mut in_row = N::default();
            for (col, value) in values.iter().enumerate() {
                in_row = in_row + amount(value);
                before[(row + 1, col + 1)] = before[(row, col + 1)] + in_row;
            }
        }
        Self { before }
    }

    /// The sum of the rectangle with these two opposite corners, both included.
    ///
    /// # Panics
    /// Outside the grid.
    ///
    /// # Complexity
    /// O(1).
    #[track_caller]
    pub fn sum(&self, corner: Cell, opposite: Cell) -> N {
        let size = (self.before.rows - 1, self.before.cols - 1);
        let (one, other) = (inside(size, corner), inside(size, opposite));
        let (top, bottom) = (one.0.min(other.0), one.0.max(other.0) + 1);
        let (left, right) = (one.1.min(other.1), one.1.max(other.1) + 1);
        // Each difference is a rectangle's sum, so an unsigned type never goes below 0.
        let band_before = |col| self.before[(bottom, col)] - self.before[(top, col)];
        band_before(right) - band_before(left)
    }
}
