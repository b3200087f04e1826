//! Finding, counting, turning and printing.

use crate::{Cell, Grid};
use std::fmt::{self, Display};

impl<T> Grid<T> {
    /// The first cell, row by row, whose value is wanted.
    ///
    /// ```
    /// let grid = gridcore::Grid::from_vec((2, 2), vec!['.', '.', 'S', 'S']);
    /// assert_eq!(grid.find(|&cell| cell == 'S'), Some((1, 0)));
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn find(&self, wanted: impl FnMut(&T) -> bool) -> Option<Cell> {
        self.find_all(wanted).next()
    }

    /// Every cell whose value is wanted, row by row.
    ///
    /// ```
    /// let grid = gridcore::Grid::from_vec((2, 2), vec![1, 0, 0, 1]);
    /// assert_eq!(grid.find_all(|&cell| cell == 1).collect::<Vec<_>>(), [(0, 0), (1, 1)]);
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn find_all<'a>(
        &'a self,
        mut wanted: impl FnMut(&T) -> bool + 'a,
    ) -> impl Iterator<Item = Cell> + 'a {
        let found = self.values.iter().enumerate().filter(move |(_, value)| wanted(value));
        found.map(move |(at, _)| (at / self.cols, at % self.cols))
    }

    /// How many values are wanted.
    ///
    /// ```
    /// assert_eq!(gridcore::Grid::from_vec((1, 3), vec![4, 9, 7]).count(|&cell| cell > 5), 2);
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn count(&self, mut wanted: impl FnMut(&T) -> bool) -> usize {
        // A sum that fits a byte takes sixteen cells at a time.
        let count = |values: &[T]| values.iter().map(|value| u8::from(wanted(value))).sum::<u8>();
        self.values.chunks(128).map(count).map(usize::from).sum()
    }

    /// A grid of each value changed.
    ///
    /// ```
    /// let walls = gridcore::Grid::from_vec((1, 2), vec!['#', '.']).map(|&cell| cell == '#');
    /// assert_eq!(walls.values(), [true, false]);
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::from_vec(self.size(), self.values.iter().map(change).collect())
    }

    /// The grid with rows and columns swapped.
    ///
    /// ```
    /// let grid = gridcore::Grid::from_vec((2, 3), vec![1, 2, 3, 4, 5, 6]);
    /// assert_eq!(grid.transposed().to_string(), "14\n25\n36");
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn transposed(&self) -> Self
    where
        T: Clone,
    {
        Self::from_fn((self.cols, self.rows), |(row, col)| self[(col, row)].clone())
    }

    /// The grid after a quarter turn clockwise.
    ///
    /// ```
    /// let grid = gridcore::Grid::from_vec((2, 3), vec![1, 2, 3, 4, 5, 6]);
    /// assert_eq!(grid.rotated().to_string(), "41\n52\n63");
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn rotated(&self) -> Self
    where
        T: Clone,
    {
        Self::from_fn((self.cols, self.rows), |(row, col)| self[(self.rows - 1 - col, row)].clone())
    }

    /// The rows as lines with a space between values, and no final newline.
    ///
    /// ```
    /// assert_eq!(gridcore::Grid::from_vec((2, 2), vec![1, 20, 3, 4]).spaced(), "1 20\n3 4");
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn spaced(&self) -> String
    where
        T: Display,
    {
        use itertools::Itertools;
        self.rows().map(|row| row.iter().join(" ")).join("\n")
    }
}

/// The rows as lines with nothing between values, and no final newline. A width applies to each
/// value.
///
/// ```
/// let grid = gridcore::Grid::from_vec((2, 2), vec![1, 2, 3, 4]);
/// assert_eq!(format!("{grid} {grid:2}"), "12\n34  1 2\n 3 4");
/// ```
///
/// # Complexity
/// O(cells).
impl<T: Display> Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (at, row) in self.rows().enumerate() {
            f.write_str(if at > 0 { "\n" } else { "" })?;
            row.iter().try_for_each(|value| value.fmt(f))?;
        }
        Ok(())
    }
}
