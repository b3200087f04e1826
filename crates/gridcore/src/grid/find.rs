//! Finds and counts values.

use crate::{Cell, Grid};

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
    pub fn find_all<F: FnMut(&T) -> bool>(&self, wanted: F) -> FindAll<'_, T, F> {
        FindAll { grid: self, wanted, next: 0 }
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
}

/// The iterator of [`Grid::find_all`]. It is `Clone` if its closure is.
pub struct FindAll<'a, T, F> {
    grid: &'a Grid<T>,
    wanted: F,
    next: usize,
}

impl<T, F: FnMut(&T) -> bool> Iterator for FindAll<'_, T, F> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let rest = &self.grid.values[self.next..];
        let Some(skipped) = rest.iter().position(&mut self.wanted) else {
            self.next += rest.len();
            return None;
        };
        let at = self.next + skipped;
        self.next = at + 1;
        Some((at / self.grid.cols, at % self.grid.cols))
    }
}

impl<T, F: Clone> Clone for FindAll<'_, T, F> {
    fn clone(&self) -> Self {
        Self { wanted: self.wanted.clone(), ..*self }
    }
}
