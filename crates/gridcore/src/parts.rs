//! A grid from its rows, and its rows, columns and rectangles.

use crate::grid::inside;
use crate::{Cell, Grid, Size};

impl Grid<char> {
    /// A grid with a row for each line of `text`.
    ///
    /// ```
    /// assert_eq!(gridcore::Grid::from_text("#.\n.S")[(1, 1)], 'S');
    /// ```
    ///
    /// # Panics
    /// If it is empty or the lines differ in length.
    ///
    /// # Complexity
    /// O(cells).
    pub fn from_text(text: &str) -> Self {
        Self::from_rows(text.lines().map(str::chars))
    }
}

impl<T> Grid<T> {
    /// A grid of these rows.
    ///
    /// ```
    /// let mut grid = gridcore::Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!((grid.get((1, 0)), grid.get((2, 0))), (Some(&4), None));
    /// assert_eq!(grid.row(1), [4, 5, 6]);
    /// assert!(grid.column(1).eq(&[2, 5]));
    /// grid.swap((0, 0), (1, 2));
    /// grid.values_mut().iter_mut().for_each(|value| *value += 1);
    /// assert_eq!(grid.sub_grid((0, 0), (2, 2)).flipped_left_right().to_string(), "37\n65");
    /// ```
    ///
    /// # Panics
    /// If there is no cell or the rows differ in length.
    ///
    /// # Complexity
    /// O(cells).
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let (mut values, mut size) = (Vec::new(), (0, 0));
        for row in rows {
            values.extend(row);
            let cols = values.len() - size.0 * size.1;
            assert!(
                size.0 == 0 || cols == size.1,
                "row {} has {} cells, not {}",
                size.0,
                cols,
                size.1
            );
            size = (size.0 + 1, cols);
        }
        Self::from_vec(size, values)
    }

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
    pub fn column(&self, col: usize) -> impl DoubleEndedIterator<Item = &T> + '_ {
        inside(self.size(), (0, col));
        self.values[col..].iter().step_by(self.cols)
    }

    /// The columns, from the left.
    pub fn columns(&self) -> impl Iterator<Item = impl DoubleEndedIterator<Item = &T> + '_> + '_ {
        (0..self.cols).map(move |col| self.column(col))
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

impl<T: Clone> Grid<T> {
    /// The rectangle of this `size` whose top left cell is `corner`.
    ///
    /// # Panics
    /// If it is empty or reaches outside the grid.
    ///
    /// # Complexity
    /// O(its cells).
    pub fn sub_grid(&self, corner: Cell, size: Size) -> Self {
        Self::from_fn(size, |(row, col)| self[(corner.0 + row, corner.1 + col)].clone())
    }

    /// The grid with its first column last.
    ///
    /// # Complexity
    /// O(cells).
    pub fn flipped_left_right(&self) -> Self {
        Self::from_rows(self.rows().map(|row| row.iter().rev().cloned()))
    }

    /// The grid with its first row last.
    ///
    /// # Complexity
    /// O(cells).
    pub fn flipped_top_bottom(&self) -> Self {
        Self::from_rows(self.rows().rev().map(|row| row.iter().cloned()))
    }
}
