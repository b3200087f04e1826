//! Reads headers, numbers and words.

use super::{Input, InputError, Result, MAX_CELLS, MAX_NUMBER_BYTES, MAX_SIDE};
use crate::{Cell, Size};
use std::any::type_name;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Input {
    /// Reads the header `rows cols`.
    ///
    /// ```
    /// assert_eq!(gridcore::Input::new(&b"8 9"[..]).size().unwrap(), (8, 9));
    /// assert!(gridcore::Input::new(&b"0 9"[..]).size().is_err());
    /// ```
    pub fn size(&mut self) -> Result<Size> {
        Ok((self.bounded("a side", 1..=MAX_SIDE)?, self.bounded("a side", 1..=MAX_SIDE)?))
    }

    /// Reads the header `cols rows`, and gives `(rows, cols)` as ever.
    ///
    /// ```
    /// assert_eq!(gridcore::Input::new(&b"8 9"[..]).size_cols_first().unwrap(), (9, 8));
    /// ```
    pub fn size_cols_first(&mut self) -> Result<Size> {
        self.size().map(|(cols, rows)| (rows, cols))
    }

    /// Reads the header of a square, which is its side.
    ///
    /// ```
    /// assert_eq!(gridcore::Input::new(&b"8"[..]).square_size().unwrap(), (8, 8));
    /// ```
    pub fn square_size(&mut self) -> Result<Size> {
        self.bounded("a side", 1..=MAX_SIDE).map(|side| (side, side))
    }

    /// Reads one token as any type that parses: a number, a `char`, a `String`.
    ///
    /// ```
    /// let mut input = gridcore::Input::new(&b"2.5 left 300"[..]);
    /// assert_eq!((input.read::<f64>()?, input.read::<String>()?), (2.5, "left".into()));
    /// assert!(input.read::<u8>().is_err());
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn read<T: FromStr>(&mut self) -> Result<T> {
        let value = self.parse(MAX_CELLS, |_| true);
        value.ok_or_else(|| self.expected(format_args!("a value of type {}", type_name::<T>())))
    }

    /// Reads one number, which must be in `range`: a count of cases, say.
    ///
    /// ```
    /// let mut input = gridcore::Input::new(&b"3 101"[..]);
    /// assert_eq!(input.number(1..=100).unwrap(), 3);
    /// assert!(input.number(1..=100).is_err());
    /// ```
    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        self.bounded("a number", range)
    }

    /// Reads a query's `row col`, counted from 1, and gives that cell of a grid of `size`.
    ///
    /// ```
    /// assert_eq!(gridcore::Input::new(&b"1 3"[..]).cell_from_one((2, 3)).unwrap(), (0, 2));
    /// ```
    pub fn cell_from_one(&mut self, (rows, cols): Size) -> Result<Cell> {
        Ok((self.bounded("a row", 1..=rows)? - 1, self.bounded("a column", 1..=cols)? - 1))
    }

    /// Reads a query's `row col`, counted from 0, in a grid of `size`.
    ///
    /// ```
    /// assert_eq!(gridcore::Input::new(&b"1 2"[..]).cell_from_zero((2, 3)).unwrap(), (1, 2));
    /// ```
    pub fn cell_from_zero(&mut self, (rows, cols): Size) -> Result<Cell> {
        Ok((self.bounded("a row", 0..=rows - 1)?, self.bounded("a column", 0..=cols - 1)?))
    }

    /// Whether a token is left, for cases that end with the file.
    ///
    /// ```
    /// let (mut input, mut sizes) = (gridcore::Input::new(&b"1 2\n3 4\n\n"[..]), Vec::new());
    /// while input.has_more() {
    ///     sizes.push(input.size()?);
    /// }
    /// assert_eq!(sizes, [(1, 2), (3, 4)]);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn has_more(&mut self) -> bool {
        !self.token(1).is_empty()
    }

    /// Whether the input goes on, for cases that end with `count` zeros, such as `0 0`. If the next
    /// token is 0, it reads them all.
    ///
    /// ```
    /// let (mut input, mut sizes) = (gridcore::Input::new(&b"1 2\n0 0"[..]), Vec::new());
    /// while input.until_zeros(2)? {
    ///     sizes.push(input.size_cols_first()?);
    /// }
    /// assert_eq!(sizes, [(2, 1)]);
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn until_zeros(&mut self, count: usize) -> Result<bool> {
        if self.token(2) != b"0" {
            return Ok(true);
        }
        for _ in 0..count {
            let zero = self.parse(MAX_NUMBER_BYTES, |&number: &u8| number == 0);
            zero.ok_or_else(|| self.expected("another 0 to end the cases"))?;
        }
        Ok(false)
    }

    /// An error for a rule of the problem's own, at the line last read.
    ///
    /// ```
    /// let error = gridcore::Input::new(&b""[..]).reject("one S in the maze");
    /// assert_eq!(error.to_string(), "line 1: expected one S in the maze");
    /// ```
    ///
    /// # Complexity
    /// O(1).
    pub fn reject(&self, expected: &str) -> InputError {
        self.error(format!("expected {expected}"))
    }
}
