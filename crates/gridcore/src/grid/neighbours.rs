//! Which cells touch.

use crate::{Cell, Grid, Size};

/// Which cells touch a cell.
///
/// ```
/// use gridcore::{Grid, Neighbours};
/// let around: Vec<_> = Grid::new((3, 3), 0).neighbours((0, 1), Neighbours::Hex).collect();
/// assert_eq!(around, [(0, 0), (0, 2), (1, 1), (1, 2)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbours {
    /// Those that share a side.
    Four,
    /// Those that share a side or a corner.
    Eight,
    /// Six, on hexagons. Rows 0, 2, 4, … sit half a cell to the right of the others.
    Hex,
}

impl Neighbours {
    #[inline]
    pub(crate) fn steps(self, row: usize) -> &'static [(isize, isize)] {
        match self {
            Self::Four => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Eight => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            Self::Hex if row % 2 == 0 => &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)],
            Self::Hex => &[(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)],
        }
    }

    #[inline]
    pub(crate) fn within(self, size: Size, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.steps(cell.0).iter().filter_map(move |&step| moved(size, cell, step))
    }
}

#[inline]
pub(crate) fn moved((rows, cols): Size, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
    let (row, col) = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
    (row < rows && col < cols).then_some((row, col))
}

impl<T> Grid<T> {
    /// The neighbours of `cell` that are in the grid, row by row.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Eight};
    /// assert_eq!(Grid::new((5, 5), 0).neighbours((0, 0), Eight).count(), 3);
    /// ```
    ///
    /// # Complexity
    /// O(1).
    pub fn neighbours(
        &self,
        cell: Cell,
        neighbours: Neighbours,
    ) -> impl Iterator<Item = Cell> + Clone {
        neighbours.within(self.size(), cell)
    }

    /// The cell so many rows down and columns right of `cell`, if that is in the grid.
    ///
    /// ```
    /// let board = gridcore::Grid::new((8, 8), 0);
    /// assert_eq!((board.step((0, 1), (2, -1)), board.step((0, 1), (1, -2))), (Some((2, 0)), None));
    /// ```
    ///
    /// # Complexity
    /// O(1).
    pub fn step(&self, cell: Cell, by: (isize, isize)) -> Option<Cell> {
        moved(self.size(), cell, by)
    }

    /// For each cell, how many of its neighbours in the grid are wanted.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Eight};
    /// let field = Grid::from_vec((2, 3), vec!['*', '.', '.', '.', '*', '.']);
    /// assert_eq!(field.count_neighbours(Eight, |&cell| cell == '*').to_string(), "121\n211");
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn count_neighbours(
        &self,
        neighbours: Neighbours,
        mut wanted: impl FnMut(&T) -> bool,
    ) -> Grid<u8> {
        // With a rim around the marks, each step is one shift of all of them, whatever the shape.
        let (width, length) = (self.cols + 1, self.rows * (self.cols + 1));
        let mut marks = vec![0; length + 2 * (width + 1)];
        for (marks, row) in marks[width + 1..].chunks_mut(width).zip(self.rows()) {
            for (mark, value) in marks.iter_mut().zip(row) {
                *mark = u8::from(wanted(value));
            }
        }
        let sum = |steps: &[(isize, isize)]| {
            let mut sums = vec![0; length];
            for &(down, right) in steps {
                let start = (width + 1).wrapping_add_signed(down * width as isize + right);
                for (sum, mark) in sums.iter_mut().zip(&marks[start..]) {
                    *sum += mark;
                }
            }
            sums
        };
        let even = sum(neighbours.steps(0));
        let odd = (neighbours == Neighbours::Hex).then(|| sum(neighbours.steps(1)));
        let mut counts = Vec::with_capacity(self.values.len());
        for row in 0..self.rows {
            let sums = odd.as_ref().filter(|_| row % 2 == 1).unwrap_or(&even);
            counts.extend_from_slice(&sums[row * width..][..self.cols]);
        }
        Grid::from_vec(self.size(), counts)
    }

    /// The edges between a shape and all else, the space around the grid included. With `Eight`,
    /// corners count too. For the outer edges alone, take all that is not outside.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Four};
    /// let ring = Grid::from_fn((3, 3), |cell| cell != (1, 1));
    /// assert_eq!(ring.perimeter(Four, |&land| land), 12 + 4);
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn perimeter(&self, neighbours: Neighbours, in_shape: impl Fn(&T) -> bool) -> usize {
        let (shared, sides) =
            (self.count_neighbours(neighbours, &in_shape), neighbours.steps(0).len());
        let shape = self.values.iter().zip(shared.values).filter(|(value, _)| in_shape(value));
        shape.map(|(_, shared)| sides - usize::from(shared)).sum()
    }
}
