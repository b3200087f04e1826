//! [`BitGrid`] as a set: building, combining, listing and printing.

use super::{BitGrid, Tile};
use crate::{Cell, Size};
use std::borrow::Borrow;
use std::fmt;
use std::ops::{BitAnd, BitOr, Index, Not, Sub};

impl BitGrid {
    /// These cells of a grid of `size`.
    ///
    /// ```
    /// use gridcore::BitGrid;
    /// let diagonal = BitGrid::from_cells((2, 2), [(0, 0), (1, 1)]);
    /// let top = BitGrid::from_cells((2, 2), [(0, 0), (0, 1)]);
    /// assert!((&diagonal & &top).cells().eq([(0, 0)]));
    /// assert_eq!((&diagonal | &top).to_string(), "##\n.#");
    /// assert!((!&top - diagonal)[(1, 0)]);
    /// ```
    ///
    /// # Panics
    /// If a side is 0 or a cell is outside.
    ///
    /// # Complexity
    /// O(size / 64 + cells).
    #[track_caller]
    pub fn from_cells(size: Size, cells: impl IntoIterator<Item = Cell>) -> Self {
        crate::grid::area(size);
        let mut set = Self { rows: size.0, ..Self::without_rows(size.1) };
        set.tiles = vec![Tile::EMPTY; (size.0.div_ceil(8) + 2) * set.stride];
        for cell in cells {
            set.set(cell, true);
        }
        set
    }

    /// Puts `cell` in the set, or takes it out.
    ///
    /// # Panics
    /// Outside the grid.
    #[track_caller]
    pub fn set(&mut self, cell: Cell, is_in: bool) {
        let (at, single) = self.locate(cell);
        self.tiles[at] = if is_in { self.tiles[at] | single } else { self.tiles[at] & !single };
    }

    /// Whether the set has no cell.
    ///
    /// # Complexity
    /// O(cells / 64).
    pub fn is_empty(&self) -> bool {
        !self.tiles.iter().any(|tile| tile.any())
    }

    /// The cells of the set, row by row.
    ///
    /// # Complexity
    /// O(size / 8 + their number).
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        (0..self.rows).flat_map(move |row| {
            let first = (row / 8 + 1) * self.stride;
            (first..first + self.stride)
                .flat_map(move |at| self.cells_of(at, self.tiles[at].in_row(row)))
        })
    }

    /// The edges between the set and all else, the space around the grid included.
    ///
    /// ```
    /// assert_eq!((!gridcore::BitGrid::from_cells((3, 3), [(1, 1)])).perimeter(), 12 + 4);
    /// ```
    ///
    /// # Complexity
    /// O(cells / 64).
    pub fn perimeter(&self) -> usize {
        let edges = |at: usize| self.exposed(at).map(|side| (side & self.tiles[at]).count());
        self.inner().flat_map(edges).sum()
    }

    /// The positions of these cells of tile `at`.
    pub(super) fn cells_of(&self, at: usize, tile: Tile) -> impl Iterator<Item = Cell> + Clone {
        let (top, left) = ((at / self.stride - 1) * 8, at % self.stride * 8);
        tile.positions().map(move |(row, col)| (top + row, left + col))
    }

    #[track_caller]
    pub(crate) fn assert_same_size(&self, other: &Self) {
        let sizes = [(self.rows, self.cols), (other.rows, other.cols)];
        assert!(sizes[0] == sizes[1], "the sets differ in size: {:?}", sizes);
    }

    #[track_caller]
    fn combined(mut self, other: &Self, rule: impl Fn(Tile, Tile) -> Tile) -> Self {
        self.assert_same_size(other);
        for (tile, &other) in self.tiles.iter_mut().zip(&other.tiles) {
            *tile = rule(*tile, other);
        }
        self
    }
}

/// The cells in both.
///
/// # Panics
/// If the sizes differ.
///
/// # Complexity
/// O(cells / 64).
impl<Other: Borrow<BitGrid>> BitAnd<Other> for BitGrid {
    type Output = BitGrid;
    #[track_caller]
    fn bitand(self, other: Other) -> BitGrid {
        self.combined(other.borrow(), |own, other| own & other)
    }
}

impl<Other: Borrow<BitGrid>> BitAnd<Other> for &BitGrid {
    type Output = BitGrid;
    #[track_caller]
    fn bitand(self, other: Other) -> BitGrid {
        self.clone() & other
    }
}

/// The cells in either.
///
/// # Panics
/// If the sizes differ.
///
/// # Complexity
/// O(cells / 64).
impl<Other: Borrow<BitGrid>> BitOr<Other> for BitGrid {
    type Output = BitGrid;
    #[track_caller]
    fn bitor(self, other: Other) -> BitGrid {
        self.combined(other.borrow(), |own, other| own | other)
    }
}

impl<Other: Borrow<BitGrid>> BitOr<Other> for &BitGrid {
    type Output = BitGrid;
    #[track_caller]
    fn bitor(self, other: Other) -> BitGrid {
        self.clone() | other
    }
}

/// The cells that are not in the other.
///
/// # Panics
/// If the sizes differ.
///
/// # Complexity
/// O(cells / 64).
impl<Other: Borrow<BitGrid>> Sub<Other> for BitGrid {
    type Output = BitGrid;
    #[track_caller]
    fn sub(self, other: Other) -> BitGrid {
        self.combined(other.borrow(), |own, other| own & !other)
    }
}

impl<Other: Borrow<BitGrid>> Sub<Other> for &BitGrid {
    type Output = BitGrid;
    #[track_caller]
    fn sub(self, other: Other) -> BitGrid {
        self.clone() - other
    }
}

/// The grid's other cells.
///
/// # Complexity
/// O(cells / 64).
impl Not for BitGrid {
    type Output = BitGrid;
    fn not(self) -> BitGrid {
        !&self
    }
}

impl Index<Cell> for BitGrid {
    type Output = bool;
    #[inline]
    #[track_caller]
    fn index(&self, cell: Cell) -> &bool {
        let (at, single) = self.locate(cell);
        if (self.tiles[at] & single).any() {
            &true
        } else {
            &false
        }
    }
}

/// The rows as lines, with `#` for a cell of the set and `.` for any other.
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.to_grid().map(|&is_in| if is_in { '#' } else { '.' }))
    }
}
