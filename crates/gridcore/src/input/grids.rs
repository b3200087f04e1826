//! Reads grids a row at a time: a regular row at once, any other cell by cell.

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
        let mut values = Vec::new();
        let regular = |input: &mut Self, row: &mut [T]| {
            input.digit_row(row, &range).or_else(|| Some(input.integers(row, &range)))
        };
        let cell = |input: &mut Self| input.bounded("a cell", range.clone());
        self.each_row(size, regular, cell, |row| values.extend(&row[..size.1]))?;
        Ok(Grid::from_vec(size, values))
    }

    /// As [`numbers`](Self::numbers), for a `range` within -9 to 9. It is as fast there, and
    /// takes fewer bytes of a submission.
    ///
    /// ```
    /// let tray = gridcore::Input::new(&b"1 -1\n0 1"[..]).spaced_digits((2, 2), -1..=1)?;
    /// assert_eq!(tray.values(), [1, -1, 0, 1]);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn spaced_digits(&mut self, size: Size, range: RangeInclusive<i8>) -> Result<Grid<i8>> {
        let mut values = Vec::new();
        self.each_row(
            size,
            |input, row| input.digit_row(row, &range),
            |input| input.bounded("a cell", range.clone()),
            |row| values.extend(&row[..size.1]),
        )?;
        Ok(Grid::from_vec(size, values))
    }

    /// Reads a grid of characters from `alphabet`, which need no spaces. Panics unless those are
    /// all visible ASCII.
    ///
    /// ```
    /// let maze = gridcore::Input::new(&b"#.\n.S"[..]).chars((2, 2), ".#S")?;
    /// assert_eq!(maze[(1, 1)], 'S');
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn chars(&mut self, size: Size, alphabet: &str) -> Result<Grid<char>> {
        Ok(self.bytes(size, alphabet)?.map(|&byte| byte.into()))
    }

    /// As [`chars`](Self::chars), at a quarter of the memory. Panics unless the `alphabet` is
    /// all visible ASCII.
    ///
    /// ```
    /// let maze = gridcore::Input::new(&b"#.\n.S"[..]).bytes((2, 2), ".#S")?;
    /// assert_eq!(maze[(1, 1)], b'S');
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn bytes(&mut self, size: Size, alphabet: &str) -> Result<Grid<u8>> {
        let mut values = Vec::new();
        self.unspaced(size, alphabet, |row| values.extend(&row[..size.1]))?;
        Ok(Grid::from_vec(size, values))
    }

    /// Reads a grid of characters from `alphabet`, and gives the cells that hold its last one.
    /// Panics unless it is all visible ASCII.
    ///
    /// ```
    /// let floor = gridcore::Input::new(&b"#.\n.."[..]).bits((2, 2), "#.")?;
    /// assert_eq!(floor.count(), 3);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn bits(&mut self, size: Size, alphabet: &str) -> Result<BitGrid> {
        let (mut bits, last) =
            (BitGrid::without_rows(size.1), alphabet.as_bytes()[alphabet.len() - 1]);
        self.unspaced(size, alphabet, |row| {
            row.iter_mut().for_each(|cell| *cell = (*cell == last).into());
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
        let cell = |input: &mut Self| input.bounded("a cell", 0..=1);
        self.each_row(size, regular_bits, cell, |row| bits.push_row(row, 0))?;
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
        // The low four bits of an ASCII digit are its value.
        self.unspaced(size, "0123456789", |row| digits.push_row(row))?;
        Ok(digits)
    }

    fn unspaced(&mut self, size: Size, alphabet: &str, keep: impl FnMut(&mut [u8])) -> Result<()> {
        #[cfg(not(lean))]
        assert!(
            alphabet.bytes().all(|it| it.is_ascii_graphic()),
            "an alphabet is of visible ASCII characters"
        );
        let mut is_valid = [false; 256];
        alphabet.bytes().for_each(|byte| is_valid[usize::from(byte)] = true);
        let regular = |input: &mut Self, row: &mut [u8]| {
            row.copy_from_slice(input.peek(row.len()).get(..row.len())?);
            let all_valid = row.iter().fold(true, |all, &byte| all & is_valid[usize::from(byte)]);
            all_valid.then(|| input.advance(row.len()))?;
            Some(row.len())
        };
        let cell = |input: &mut Self| match *input.token(1) {
            [byte] if is_valid[usize::from(byte)] => {
                input.advance(1);
                Ok(byte)
            }
            _ => Err(input.expected(format!("one of {alphabet:?}"))),
        };
        self.each_row(size, regular, cell, keep)
    }

    /// `regular` takes the start of a row at once, if it can, and says how many cells that was.
    /// `keep` gets each row, padded with defaults to a multiple of 8 cells.
    fn each_row<T: Clone + Default>(
        &mut self,
        (rows, cols): Size,
        regular: impl Fn(&mut Self, &mut [T]) -> Option<usize>,
        cell: impl Fn(&mut Self) -> Result<T>,
        mut keep: impl FnMut(&mut [T]),
    ) -> Result<()> {
        #[cfg(not(lean))]
        let mut progress = self.begin_rows((rows, cols))?;
        let mut row = vec![T::default(); cols.next_multiple_of(8)];
        for _ in 0..rows {
            self.token(0);
            let done = regular(self, &mut row[..cols]).unwrap_or(0);
            for slot in &mut row[done..cols] {
                *slot = cell(self)?;
            }
            #[cfg(not(lean))]
            self.end_row(&mut progress);
            keep(&mut row);
        }
        Ok(())
    }
}

/// Takes all cells but the last, if each is `0` or `1` and one space.
fn regular_bits(input: &mut Input, row: &mut [u8]) -> Option<usize> {
    let count = row.len() - 1;
    let pairs = input.peek(2 * count).get(..2 * count)?.chunks_exact(2);
    let mut seen = 0;
    for (cell, pair) in row.iter_mut().zip(pairs) {
        let value = u16::from_le_bytes([pair[0], pair[1]]) ^ u16::from_le_bytes(*b"0 ");
        seen |= value;
        *cell = value as u8;
    }
    (seen <= 1).then(|| input.advance(2 * count)).map(|()| count)
}
