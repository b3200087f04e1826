//! The plain grid, and its everyday operations.

use std::ops::{Index, IndexMut};

/// A position: `(row, column)`, counted from 0.
///
/// ```
/// let corner: gridcore::Cell = (1, 2);
/// assert_eq!(gridcore::Grid::from_fn((2, 3), |cell| cell)[corner], corner);
/// ```
pub type Cell = (usize, usize);

/// The sides of a grid: `(rows, columns)`.
///
/// ```
/// let size: gridcore::Size = (2, 3);
/// assert_eq!(gridcore::Grid::new(size, 0).size(), size);
/// ```
pub type Size = (usize, usize);

/// A rectangle of values, stored row by row and indexed by [`Cell`] in O(1).
///
/// Both sides are at least 1. Indexing outside the grid panics.
///
/// ```
/// let mut grid = gridcore::Grid::new((2, 3), 0);
/// grid[(1, 2)] = 7;
/// assert_eq!(grid.values(), [0, 0, 0, 0, 0, 7]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    rows: usize,
    cols: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid full of `value`, in O(cells). Panics if a side is 0.
    ///
    /// ```
    /// assert_eq!(gridcore::Grid::new((1, 2), 'x').values(), ['x', 'x']);
    /// ```
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_vec(size, vec![value; size.0 * size.1])
    }

    /// A grid of `values`, given row by row, in O(1). Panics if a side is 0 or they do not fill it.
    ///
    /// ```
    /// assert_eq!(gridcore::Grid::from_vec((2, 2), vec![1, 2, 3, 4])[(1, 0)], 3);
    /// ```
    pub fn from_vec((rows, cols): Size, values: Vec<T>) -> Self {
        assert!(rows > 0 && cols > 0, "a grid's sides must be at least 1");
        assert_eq!(values.len(), rows * cols, "the values must fill the grid");
        Self { rows, cols, values }
    }

    /// A grid of `value(cell)`, in O(cells). Panics if a side is 0.
    ///
    /// ```
    /// let sums = gridcore::Grid::from_fn((2, 2), |(row, col)| row + col);
    /// assert_eq!(sums.values(), [0, 1, 1, 2]);
    /// ```
    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self::from_vec(size, cells(size).map(value).collect())
    }

    /// The rows and columns, in O(1).
    ///
    /// ```
    /// assert_eq!(gridcore::Grid::new((2, 3), 0).size(), (2, 3));
    /// ```
    pub fn size(&self) -> Size {
        (self.rows, self.cols)
    }

    /// Every value, row by row, in O(1).
    ///
    /// ```
    /// assert_eq!(gridcore::Grid::new((2, 3), 5).values().iter().sum::<i32>(), 30);
    /// ```
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The rows from the top, in O(1) each.
    ///
    /// ```
    /// let grid = gridcore::Grid::from_vec((2, 2), vec![1, 2, 3, 4]);
    /// assert_eq!(grid.rows().last(), Some(&[3, 4][..]));
    /// ```
    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.values.chunks_exact(self.cols)
    }

    fn offset(&self, (row, col): Cell) -> usize {
        assert!(row < self.rows && col < self.cols, "cell ({}, {}) is outside the grid", row, col);
        row * self.cols + col
    }
}

fn cells((rows, cols): Size) -> impl Iterator<Item = Cell> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}
