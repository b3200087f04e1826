//! Reads a judge's input, however it was saved, and says where it is wrong.

mod grids;
mod integers;
mod scanner;

use crate::{Cell, Size};
use scanner::Scanner;
use std::fmt::{self, Display};
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

const MAX_SIDE: usize = 1_000_000;
const MAX_CELLS: usize = 1 << 28;
const MAX_NUMBER_BYTES: usize = 400;

/// Bad input: the line, what was expected there and what was found.
///
/// ```
/// let error = gridcore::Input::new(&b"\n3 x"[..]).size().unwrap_err();
/// assert_eq!(error.to_string(), r#"line 2: expected a side from 1 to 1000000, found "x""#);
/// ```
#[derive(Debug)]
pub struct InputError(String);

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}

/// What reading gives.
///
/// ```
/// fn area(input: &mut gridcore::Input) -> gridcore::Result<usize> {
///     let (rows, cols) = input.size()?;
///     Ok(rows * cols)
/// }
/// assert_eq!(area(&mut gridcore::Input::new(&b"2 3"[..])).unwrap(), 6);
/// ```
pub type Result<T, E = InputError> = std::result::Result<T, E>;

/// A streaming reader of tokens and grids. Each method takes O(the bytes it reads).
///
/// Any line ending, a byte-order mark, blank lines, tabs, no-break spaces and a final Ctrl-Z are
/// all blanks. A grid has sides from 1 to a million and at most 2²⁸ cells, and its memory grows
/// only with the rows actually read.
///
/// ```
/// let mut input = gridcore::Input::new("\u{feff}1 2\r\n\r\n 0\t1".as_bytes());
/// let size = input.size()?;
/// assert_eq!(input.spaced_bits(size)?.count(), 1);
/// # Ok::<(), gridcore::InputError>(())
/// ```
pub struct Input {
    scanner: Scanner,
    warning: Option<String>,
}

impl Input {
    /// A reader of UTF-8 text from `source`, which needs no buffer of its own. O(1).
    ///
    /// ```
    /// let source = std::io::Cursor::new(String::from("4 5"));
    /// assert_eq!(gridcore::Input::new(source).size().unwrap(), (4, 5));
    /// ```
    pub fn new(source: impl Read + 'static) -> Self {
        Self { scanner: Scanner::new(Box::new(source)), warning: None }
    }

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
        let value = self.scanner.parse(MAX_CELLS, |_| true);
        value.ok_or_else(|| {
            self.expected(&format!("a value of type {}", std::any::type_name::<T>()))
        })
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
        !self.scanner.token(1).is_empty()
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
        let goes_on = self.scanner.token(2) != b"0";
        for _ in 0..if goes_on { 0 } else { count } {
            let zero = self.scanner.parse(MAX_NUMBER_BYTES, |&number: &u8| number == 0);
            zero.ok_or_else(|| self.expected("another 0 to end the cases"))?;
        }
        Ok(goes_on)
    }

    /// An error for a rule of the problem's own, at the line last read. O(1).
    ///
    /// ```
    /// let error = gridcore::Input::new(&b""[..]).reject("one S in the maze");
    /// assert_eq!(error.to_string(), "line 1: expected one S in the maze");
    /// ```
    pub fn reject(&self, expected: &str) -> InputError {
        self.error(format!("expected {expected}"))
    }

    /// Reads to the end of the input, and notes a [`warning`](Self::warning) if data is left.
    ///
    /// ```
    /// let mut input = gridcore::Input::new(&b"\nextra"[..]);
    /// input.finish();
    /// assert_eq!(input.warning(), Some("line 2: data is left over"));
    /// ```
    pub fn finish(&mut self) {
        if self.has_more() {
            self.warn(self.scanner.line, "data is left over");
        }
    }

    /// The first sloppiness that did not stop the reading, such as a swapped header. O(1).
    ///
    /// ```
    /// let mut input = gridcore::Input::new(&b"123\n456"[..]);
    /// input.digits((3, 2))?;
    /// assert!(input.warning().is_some());
    /// # Ok::<(), gridcore::InputError>(())
    /// ```
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    fn warn(&mut self, line: usize, what: &str) {
        self.warning.get_or_insert_with(|| format!("line {line}: {what}"));
    }

    fn bounded<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = self.scanner.parse(MAX_NUMBER_BYTES, |number| range.contains(number));
        let (least, most) = range.into_inner();
        number.ok_or_else(|| self.expected(&format!("{what} from {least} to {most}")))
    }

    fn expected(&mut self, what: &str) -> InputError {
        let found = self.scanner.describe_token();
        self.error(format!("expected {what}, found {found}"))
    }

    fn error(&self, message: String) -> InputError {
        InputError(format!("line {}: {message}", self.scanner.line))
    }
}
