//! Reads grids a row at a time: a regular row at once, any other cell by cell.

use super::{Input, Result, Scanner, MAX_CELLS, MAX_SIDE};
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
        let (mut values, cols) = (Vec::new(), self.checked(size)?.1);
        let regular = |scanner: &mut Scanner, row: &mut [T]| {
            Some(scanner.integers(row, |it| range.contains(it)))
        };
        let cell = |input: &mut Self| input.bounded("a cell", range.clone());
        self.each_row(size, regular, cell, |row| values.extend(&row[..cols]))?;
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
        let (mut values, cols) = (Vec::new(), self.checked(size)?.1);
        let mut is_valid = [false; 256];
        for byte in alphabet.bytes() {
            assert!(byte.is_ascii_graphic(), "an alphabet is of visible ASCII characters");
            is_valid[usize::from(byte)] = true;
        }
        let keep = |row: &[u8]| values.extend(row[..cols].iter().map(|&byte| char::from(byte)));
        self.unspaced(
            size,
            &format!("one of {alphabet:?}"),
            |byte| is_valid[usize::from(byte)],
            keep,
        )?;
        Ok(Grid::from_vec(size, values))
    }

    /// Reads a grid of 0 and 1 with spaces between them, straight into bits.
    ///
    /// ```
    /// let bits = gridcore::Input::new(&b"0 1\n1 1"[..]).spaced_bits((2, 2))?;
    /// assert_eq!(bits.count(), 3);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn spaced_bits(&mut self, size: Size) -> Result<BitGrid> {
        let mut bits = BitGrid::without_rows(self.checked(size)?.1);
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
        let mut digits = DigitGrid::without_rows(self.checked(size)?.1);
        // The low four bits of an ASCII digit are its value.
        self.unspaced(size, "a digit", |byte| byte.is_ascii_digit(), |row| digits.push_row(row))?;
        Ok(digits)
    }

    fn unspaced(
        &mut self,
        size: Size,
        what: &str,
        valid: impl Fn(u8) -> bool,
        keep: impl FnMut(&[u8]),
    ) -> Result<()> {
        let regular = |scanner: &mut Scanner, row: &mut [u8]| {
            let bytes = scanner.peek(row.len()).get(..row.len())?;
            row.copy_from_slice(bytes);
            let all_valid = row.iter().fold(true, |all, &byte| all & valid(byte));
            all_valid.then(|| scanner.advance(row.len())).map(|()| row.len())
        };
        let cell = |input: &mut Self| match *input.scanner.token(1) {
            [byte] if valid(byte) => {
                input.scanner.advance(1);
                Ok(byte)
            }
            _ => Err(input.expected(what)),
        };
        self.each_row(size, regular, cell, keep)
    }

    fn checked(&self, (rows, cols): Size) -> Result<Size> {
        if rows.min(cols) < 1 || rows.max(cols) > MAX_SIDE || rows > MAX_CELLS / cols {
            let limits = format!("sides from 1 to {MAX_SIDE} and at most {MAX_CELLS} cells");
            return Err(self.error(format!("expected {limits}, found {rows} by {cols}")));
        }
        Ok((rows, cols))
    }

    /// `regular` takes the start of a row at once, if it can, and says how many cells that was.
    /// `keep` gets each row, padded with defaults to a multiple of 8 cells.
    fn each_row<T: Clone + Default>(
        &mut self,
        (rows, cols): Size,
        regular: impl Fn(&mut Scanner, &mut [T]) -> Option<usize>,
        cell: impl Fn(&mut Self) -> Result<T>,
        mut keep: impl FnMut(&[T]),
    ) -> Result<()> {
        let mut row = vec![T::default(); cols.next_multiple_of(8)];
        for _ in 0..rows {
            self.scanner.token(0);
            let line = self.scanner.line;
            let starts_a_line = line > self.scanner.taken_line;
            let done = regular(&mut self.scanner, &mut row[..cols]).unwrap_or(0);
            for slot in &mut row[done..cols] {
                *slot = cell(self)?;
            }
            if !starts_a_line || self.scanner.line != line {
                self.warn(line, "the row's length disagrees with the header");
            }
            keep(&row);
        }
        Ok(())
    }
}

/// Takes all cells but the last, if each is `0` or `1` and one space.
fn regular_bits(scanner: &mut Scanner, row: &mut [u8]) -> Option<usize> {
    let count = row.len() - 1;
    let pairs = scanner.peek(2 * count).get(..2 * count)?.chunks_exact(2);
    let mut seen = 0;
    for (cell, pair) in row.iter_mut().zip(pairs) {
        let value = u16::from_le_bytes([pair[0], pair[1]]) ^ u16::from_le_bytes(*b"0 ");
        seen |= value;
        *cell = value as u8;
    }
    (seen <= 1).then(|| scanner.advance(2 * count)).map(|()| count)
}
