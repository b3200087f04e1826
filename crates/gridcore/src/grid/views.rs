//! A grid's single cells, rows and columns.

use crate::grid::inside;
use crate::{Cell, Grid};

impl<T> Grid<T> {
    /// The value of `cell`, if that is in the grid.
    pub fn get(&self, (row, col): Cell) -> Option<&T> {
        (row < self.rows && col < self.cols).then(|| &self[(row, col)])
    }

    /// The value of `cell` to change, if that is in the grid.
    pub fn get_mut(&mut self, (row, col): Cell) -> Option<&mut T> {
        (row < self.rows && col < self.cols).then(move || &mut self[(row, col)])
    }

    /// Every value to change, row by row.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The rows to change, from the top.
    pub fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, T> {
        self.values.chunks_exact_mut(self.cols)
    }

    /// A copy as nested vectors, the reverse of [`from_rows`](Self::from_rows).
    ///
    /// ```
    /// assert_eq!(gridcore::Grid::from_rows([[1, 2], [3, 4]]).to_rows(), [[1, 2], [3, 4]]);
    /// ```
    pub fn to_rows(&self) -> Vec<Vec<T>>
    where
        T: Clone,
    {
        self.rows().map(<[T]>::to_vec).collect()
    }

    /// One row.
    ///
    /// # Panics
    /// Outside the grid.
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        inside(self.size(), (row, 0));
        &self.values[row * self.cols..][..self.cols]
    }

    /// One column, from the top.
    ///
    /// # Panics
    /// Outside the grid.
    #[track_caller]
    pub fn column(&self, col: usize) -> impl DoubleEndedIterator<Item = &T> + Clone + '_ {
        inside(self.size(), (0, col));
        self.values[col..].iter().step_by(self.cols)
    }

    /// Exchanges the values of two cells.
    ///
    /// # Panics
    /// Outside the grid.
    #[track_caller]
    pub fn swap(&mut self, one: Cell, other: Cell) {
        let (one, other) = (self.offset(one), self.offset(other));
        self.values.swap(one, other);
    }
}
