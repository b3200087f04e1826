//! All that no judge needs: line numbers, unusual blanks, limits, warnings and hints.
//!
//! `bundle --lean` sets the cfg `lean`, which leaves the few lines at the end in their place.

#[cfg(not(lean))]
pub use full::Log;

#[cfg(not(lean))]
mod full {
    use crate::input::{Input, InputError, Result, MAX_CELLS, MAX_SIDE};
    use crate::Size;
    use std::fmt::Display;
    use std::io::{ErrorKind, Read};

    const WIDE_BLANKS: [&str; 5] = ["\u{a0}", "\u{feff}", "\u{200b}", "\u{202f}", "\u{3000}"];
    const CTRL_Z: u8 = 26;

    #[derive(Default)]
    pub struct Log {
        /// The line ends passed.
        breaks: usize,
        /// The line of the last byte taken; 0 before the first.
        taken_line: usize,
        /// How many lines something was taken from.
        used_lines: usize,
        read_error: Option<String>,
        warning: Option<String>,
        hint: Option<String>,
    }

    /// A grid being read.
    pub struct Rows {
        size: Size,
        done: usize,
        lines_before: usize,
        fits_swapped: bool,
    }

    impl Log {
        #[inline]
        pub fn take(&mut self) {
            self.used_lines += usize::from(self.taken_line <= self.breaks);
            self.taken_line = self.breaks + 1;
        }

        fn warn(&mut self, line: usize, what: &str) {
            self.warning.get_or_insert_with(|| format!("line {line}: {what}"));
        }
    }

    impl Input {
        /// Reads to the end of the input, and notes a [`warning`](Self::warning) if data is left.
        ///
        /// ```
        /// let mut input = gridcore::Input::new(&b"\nextra"[..]);
        /// input.finish();
        /// assert_eq!(input.warning(), Some("line 2: data is left over"));
        /// ```
        pub fn finish(&mut self) {
            if self.has_more() {
                self.log.warn(self.log.breaks + 1, "data is left over");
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
            self.log.warning.as_deref()
        }

        /// The likely cause of the [`warning`](Self::warning), which [`solve`](crate::solve) prints
        /// with it.
        ///
        /// ```
        /// let mut input = gridcore::Input::new(&b"123\n456"[..]);
        /// input.digits((3, 2))?;
        /// assert_eq!(input.hint(), Some("the rows fit 2 by 3: are rows and cols swapped?"));
        /// # Ok::<(), gridcore::InputError>(())
        /// ```
        pub fn hint(&self) -> Option<&str> {
            self.log.hint.as_deref()
        }

        /// Fills the buffer from `at` on, and says with how many bytes; 0 is the end.
        pub(crate) fn read_from(&mut self, at: usize) -> usize {
            loop {
                match Read::read(&mut self.source, &mut self.buffer[at..]) {
                    Ok(count) => return count,
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Err(error) => {
                        self.log.read_error = Some(format!("a read error: {error}"));
                        return 0;
                    }
                }
            }
        }

        /// The length of the blank `at` bytes ahead; 0 if it is none.
        pub(crate) fn blank(&mut self, at: usize) -> usize {
            match self.peek(at + 1).get(at) {
                Some(b' ' | b'\t'..=b'\r') => 1,
                Some(&CTRL_Z) => {
                    self.peek(at + 4)[at + 1..].iter().all(|&next| next <= b' ').into()
                }
                Some(128..) => {
                    let rest = &self.peek(at + 3)[at..];
                    let mut blanks = WIDE_BLANKS.iter();
                    blanks.find(|it| rest.starts_with(it.as_bytes())).map_or(0, |it| it.len())
                }
                _ => 0,
            }
        }

        /// Passes a blank of this length.
        pub(crate) fn skip(&mut self, length: usize) {
            let byte = self.buffer[self.start];
            if byte == b'\n' || byte == b'\r' && self.peek(2).get(1) != Some(&b'\n') {
                self.log.breaks += 1;
            }
            self.start += length;
        }

        /// Skips blanks, and shows the next token, cut to `limit` bytes. It is empty at the end.
        pub(crate) fn token(&mut self, limit: usize) -> &[u8] {
            while let length @ 1.. = self.blank(0) {
                self.skip(length);
            }
            let mut length = 0;
            while length < limit && self.blank(length) == 0 && self.peek(0).len() > length {
                length += 1;
            }
            &self.peek(0)[..length]
        }

        pub(crate) fn check_size(&self, (rows, cols): Size) -> Result<()> {
            if rows.min(cols) < 1 || rows.max(cols) > MAX_SIDE || rows > MAX_CELLS / cols {
                let limits = format!("sides from 1 to {MAX_SIDE} and at most {MAX_CELLS} cells");
                return Err(self.error(format!("expected {limits}, found {rows} by {cols}")));
            }
            Ok(())
        }

        pub(crate) fn begin_rows(&self, (rows, cols): Size) -> Result<Rows> {
            self.check_size((rows, cols))?;
            let lines_before = self.log.used_lines;
            Ok(Rows { size: (rows, cols), done: 0, lines_before, fits_swapped: rows != cols })
        }

        /// After each row, which should have taken one new line.
        pub(crate) fn end_row(&mut self, grid: &mut Rows) {
            let ((rows, cols), lines) = (grid.size, self.log.used_lines - grid.lines_before);
            grid.done += 1;
            if lines != grid.done {
                self.log.warn(self.log.taken_line, "the row's length disagrees with the header");
            }
            grid.fits_swapped &= lines == (grid.done * cols).div_ceil(rows);
            if grid.fits_swapped && grid.done == rows {
                self.log.hint =
                    Some(format!("the rows fit {cols} by {rows}: are rows and cols swapped?"));
            }
        }

        pub(crate) fn expected(&mut self, what: impl Display) -> InputError {
            let found = match self.token(24) {
                [] => self.log.read_error.clone().unwrap_or("the end of the input".into()),
                [255, 254, ..] | [254, 255, ..] | [_, 0, ..] | [0, ..] => {
                    "UTF-16 or binary data; save the input as UTF-8".into()
                }
                token => format!("{:?}", String::from_utf8_lossy(token)),
            };
            self.error(format!("expected {what}, found {found}"))
        }

        pub(crate) fn error(&self, message: String) -> InputError {
            InputError(format!("line {}: {message}{}", self.log.breaks + 1, self.hint_clause()))
        }

        pub(crate) fn report_sloppiness(&self) {
            if let Some(warning) = self.warning() {
                eprintln!("warning: {warning}{}", self.hint_clause());
            }
        }

        fn hint_clause(&self) -> String {
            self.hint().map_or(String::new(), |hint| format!("; {hint}"))
        }
    }
}

#[cfg(lean)]
impl super::Input {
    /// A lean reader notes nothing.
    pub fn finish(&mut self) {}

    /// A lean reader has none.
    pub fn warning(&self) -> Option<&str> {
        None
    }

    /// A lean reader has none.
    pub fn hint(&self) -> Option<&str> {
        None
    }

    pub(super) fn read_from(&mut self, at: usize) -> usize {
        self.source.read(&mut self.buffer[at..]).unwrap()
    }

    pub(super) fn blank(&mut self, at: usize) -> usize {
        matches!(self.peek(at + 1).get(at), Some(0..=b' ')).into()
    }

    pub(super) fn skip(&mut self, length: usize) {
        self.start += length;
    }

    pub(super) fn token(&mut self, limit: usize) -> &[u8] {
        while let [0..=b' ', ..] = self.peek(1) {
            self.start += 1;
        }
        let length = (0..limit).take_while(|&at| self.peek(at + 1).get(at) > Some(&b' ')).count();
        &self.peek(0)[..length]
    }

    pub(super) fn check_size(&self, _: crate::Size) -> super::Result<()> {
        Ok(())
    }

    pub(super) fn expected(&self, what: impl std::fmt::Display) -> super::InputError {
        super::InputError(format!("expected {what}"))
    }

    pub(super) fn error(&self, message: String) -> super::InputError {
        super::InputError(message)
    }
}
