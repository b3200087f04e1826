//! Reads grids, a row at a time.

use super::{Input, Result};
use crate::{BitGrid, DigitGrid, Grid, Size};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Input {
    /// Reads a grid of integers in `range`, with spaces between them.
    ///
    /// ```
    /// let grid = gridcore::Input::new(&b"1 -1\n0 1"[..]).numbers((2, 2), -1..=1)?;
    /// assert_eq!(grid.values(), [1, -1, 0, 1]);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn numbers<T>(&mut self, size: Size, range: RangeInclusive<T>) -> Result<Grid<T>>
    where
        T: Copy + Default + Display + FromStr + PartialOrd + TryFrom<i64>,
    {
        let mut values = vec![];
        let regular = |input: &mut Self, row: &mut [T]| {
            input.digit_row(row, &range).or_else(|| Some(input.integers(row, &range)))
        };
        let cell = |input: &mut Self| input.bounded("a cell", range.clone());
        self.each_row(size, regular, cell, |row| values.extend(&row[..size.1]))?;
        Ok(Grid::from_vec(size, values))
    }

    /// Reads a grid of any type that parses, with spaces between the values. For integers it is
    /// slower than [`numbers`](Self::numbers), and takes 4 KB less of a submission.
    ///
    /// ```
    /// let depths = gridcore::Input::new(&b"0.5 -2"[..]).values::<f64>((1, 2))?;
    /// assert_eq!(depths.values(), [0.5, -2.0]);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn values<T: Clone + Default + FromStr>(&mut self, size: Size) -> Result<Grid<T>> {
        let mut values = vec![];
        self.each_row(
            size,
            |_, _| None,
            Self::read,
            |row| values.extend_from_slice(&row[..size.1]),
        )?;
        Ok(Grid::from_vec(size, values))
    }

    /// Reads a grid of characters from `alphabet`, which need no spaces.
    ///
    /// ```
    /// let maze = gridcore::Input::new(&b"#.\n.S"[..]).chars((2, 2), ".#S")?;
    /// assert_eq!(maze[(1, 1)], 'S');
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    ///
    /// # Panics
    /// Unless those are all visible ASCII.
    pub fn chars(&mut self, size: Size, alphabet: &str) -> Result<Grid<char>> {
        Ok(self.bytes(size, alphabet)?.map(|&byte| byte.into()))
    }

    /// As [`chars`](Self::chars), at a quarter of the memory.
    ///
    /// ```
    /// let maze = gridcore::Input::new(&b"#.\n.S"[..]).bytes((2, 2), ".#S")?;
    /// assert_eq!(maze[(1, 1)], b'S');
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    ///
    /// # Panics
    /// Unless the `alphabet` is all visible ASCII.
    pub fn bytes(&mut self, size: Size, alphabet: &str) -> Result<Grid<u8>> {
        let mut values = vec![];
        self.byte_rows(size, alphabet, |row| values.extend(&row[..size.1]))?;
        Ok(Grid::from_vec(size, values))
    }

    /// Reads a grid of characters from `alphabet`, and gives the cells that hold its last one.
    ///
    /// ```
    /// let floor = gridcore::Input::new(&b"#.\n.."[..]).bits((2, 2), "#.")?;
    /// assert_eq!(floor.count(), 3);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    ///
    /// # Panics
    /// Unless it is all visible ASCII.
    pub fn bits(&mut self, size: Size, alphabet: &str) -> Result<BitGrid> {
        let mut bits = BitGrid::without_rows(size.1);
        let last = alphabet.as_bytes()[alphabet.len() - 1];
        self.byte_rows(size, alphabet, |row| {
            for cell in row.iter_mut() {
                *cell = (*cell == last).into();
            }
            bits.push_row(row, 0);
        })?;
        Ok(bits)
    }

    /// Reads a grid of 0 and 1 with spaces between them, straight into bits.
    ///
    /// ```
    /// let bits = gridcore::Input::new(&b"0 1\n1 1"[..]).spaced_bits((2, 2))?;
    /// assert_eq!(bits.count(), 3);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn spaced_bits(&mut self, size: Size) -> Result<BitGrid> {
        let mut bits = BitGrid::without_rows(size.1);
        self.bit_rows(size, |row| bits.push_row(row, 0))?;
        Ok(bits)
    }

    /// Reads a grid of the digits 0 to 9, which need no spaces, straight into bit planes.
    ///
    /// ```
    /// let heights = gridcore::Input::new(&b"999\n919\n999"[..]).digits((3, 3))?;
    /// assert_eq!(heights.trapped_water(), 8);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn digits(&mut self, size: Size) -> Result<DigitGrid> {
        let mut digits = DigitGrid::without_rows(size.1);
        self.byte_rows(size, "0123456789", |row| digits.push_row(row))?;
        Ok(digits)
    }

    /// `regular` takes the start of a row at once, if it can, and says how many cells that was.
    /// `keep` gets each row, padded with defaults to a multiple of 8 cells.
    pub(super) fn each_row<T: Clone + Default>(
        &mut self,
        (rows, cols): Size,
        regular: impl Fn(&mut Self, &mut [T]) -> Option<usize>,
        cell: impl Fn(&mut Self) -> Result<T>,
        mut keep: impl FnMut(&mut [T]),
    ) -> Result<()> {
        #[cfg(not(lean))]
        self.begin_rows((rows, cols))?;
        let mut row = vec![T::default(); cols.next_multiple_of(8)];
        for _done in 1..=rows {
            self.token(0);
            #[cfg(not(lean))]
            let line = self.line_number();
            let filled = regular(self, &mut row[..cols]).unwrap_or(0);
            for slot in &mut row[filled..cols] {
                *slot = cell(self)?;
            }
            #[cfg(not(lean))]
            self.end_row((rows, cols), _done, line);
            keep(&mut row);
        }
        Ok(())
    }
}
