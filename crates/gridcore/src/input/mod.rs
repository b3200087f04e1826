//! Reads a judge's input, however it was saved, and says where it is wrong.

mod grids;
mod scanner;

use crate::Size;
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

    /// Reads to the end of the input, and notes a [`warning`](Self::warning) if data is left.
    ///
    /// ```
    /// let mut input = gridcore::Input::new(&b"\nextra"[..]);
    /// input.finish();
    /// assert_eq!(input.warning(), Some("line 2: data is left over"));
    /// ```
    pub fn finish(&mut self) {
        if !self.scanner.token(1).is_empty() {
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
