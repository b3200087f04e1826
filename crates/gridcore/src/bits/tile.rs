//! 8×8 cells in a word: a byte a column, a bit a row.

use std::ops::{BitAnd, BitOr, Not};

const TOP: u64 = 0x0101_0101_0101_0101;
const BOTTOM: u64 = TOP << 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(u64);

impl Tile {
    pub const EMPTY: Self = Self(0);

    pub fn single(row: usize, col: usize) -> Self {
        Self(1 << (col % 8 * 8 + row % 8))
    }

    /// As much of a rectangle as fits, from the top left. Its sides are at least 1.
    pub fn block(rows: usize, cols: usize) -> Self {
        Self((TOP * (255 >> (8 - rows.min(8)))) >> (64 - 8 * cols.min(8)))
    }

    /// One row of a tile, from bit `plane` of each of eight cells.
    #[inline]
    pub fn row(row: usize, cells: &[u8], plane: usize) -> Self {
        Self((u64::from_le_bytes(cells.try_into().unwrap()) >> plane & TOP) << (row % 8))
    }

    pub fn in_row(self, row: usize) -> Self {
        Self(self.0 & TOP << (row % 8))
    }

    /// The row and column of each cell.
    pub fn positions(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        crate::bitmask::ones(self.0).map(|bit| (bit as usize % 8, bit as usize / 8))
    }

    pub fn any(self) -> bool {
        self.0 != 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The cells after a step up, down, left and right, as far as they stay in the tile.
    pub fn steps(self) -> [Self; 4] {
        [(self.0 & !TOP) >> 1, (self.0 & !BOTTOM) << 1, self.0 >> 8, self.0 << 8].map(Self)
    }

    /// The cells that those steps reach in the tiles above, below, left and right.
    pub fn spills(self) -> [Self; 4] {
        [(self.0 & TOP) << 7, (self.0 & BOTTOM) >> 7, self.0 << 56, self.0 >> 56].map(Self)
    }

    /// All of `open` that these cells connect to.
    pub fn grow(self, open: Self) -> Self {
        let mut region = self & open;
        loop {
            let [up, down, left, right] = region.steps();
            let grown = (region | up | down | left | right) & open;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The cells that are in at least `count` of the four.
    pub fn at_least(count: usize, [a, b, c, d]: [Self; 4]) -> Self {
        match count {
            1 => a | b | c | d,
            2 => (a & b) | (c & d) | ((a | b) & (c | d)),
            3 => (a & b & (c | d)) | (c & d & (a | b)),
            _ => a & b & c & d,
        }
    }
}

impl BitAnd for Tile {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Tile {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Tile {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}
