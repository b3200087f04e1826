//! The frame of a solution: stdin in, stdout out, and bad input reported.

use crate::{Input, Result};
use itertools::Itertools;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{stdin, stdout, Write};

/// Runs a solution on stdin, then prints all of its output at once.
///
/// If the solution returns an error, that is one line on stderr, stdout stays empty and the exit
/// code is 1. Sloppy input that still gave an answer gets a warning on stderr. Adds O(output).
///
/// ```
/// gridcore::solve(|_input, output| {
///     output.line(6 * 7);
///     Ok(())
/// });
/// ```
pub fn solve(solution: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    let (mut input, mut output) = (Input::new(stdin()), Output::default());
    solution(&mut input, &mut output).unwrap_or_else(|error| fail(error));
    stdout().write_all(output.text.as_bytes()).unwrap_or_else(|error| fail(error));
    #[cfg(not(lean))]
    {
        // Looking for data left over would keep a typist or an interactor waiting.
        if !std::io::IsTerminal::is_terminal(&stdin()) && !output.has_flushed {
            input.finish();
        }
        input.report_sloppiness();
    }
}

/// As [`solve`], for a problem that is judged on files. `None` stands for stdin or stdout.
///
/// ```no_run
/// gridcore::solve_on_files("input.txt", "output.txt", |input, output| {
///     output.line(2 * input.read::<i32>()?);
///     Ok(())
/// });
/// ```
pub fn solve_on_files<'a>(
    input_file: impl Into<Option<&'a str>>,
    output_file: impl Into<Option<&'a str>>,
    solution: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) {
    let mut input = match input_file.into() {
        Some(name) => {
            Input::new(File::open(name).unwrap_or_else(|why| fail(format!("{name}: {why}"))))
        }
        None => Input::new(stdin()),
    };
    let mut output = Output::default();
    solution(&mut input, &mut output).unwrap_or_else(|error| fail(error));
    match output_file.into() {
        Some(name) => {
            fs::write(name, output.text).unwrap_or_else(|why| fail(format!("{name}: {why}")))
        }
        None => output.flush(),
    }
    #[cfg(not(lean))]
    input.report_sloppiness();
}

fn fail(error: impl Display) -> ! {
    eprintln!("error: {error}");
    std::process::exit(1)
}

/// The answer so far, which [`solve`] prints when the solution succeeds. It is held in memory.
///
/// ```
/// let mut output = gridcore::Output::default();
/// output.line("Case #1: 4");
/// assert_eq!(output.as_str(), "Case #1: 4\n");
/// ```
#[derive(Default)]
pub struct Output {
    text: String,
    #[cfg(not(lean))]
    has_flushed: bool,
}

impl Output {
    /// Adds `value` and a newline, in O(its length).
    ///
    /// ```
    /// let mut output = gridcore::Output::default();
    /// output.line(4);
    /// output.line(-1);
    /// assert_eq!(output.as_str(), "4\n-1\n");
    /// ```
    pub fn line(&mut self, value: impl Display) {
        self.text += &format!("{value}\n");
    }

    /// Adds `values` with a space between them, and a newline, in O(their length).
    ///
    /// ```
    /// let mut output = gridcore::Output::default();
    /// output.spaced([3, 1, 2]);
    /// assert_eq!(output.as_str(), "3 1 2\n");
    /// ```
    pub fn spaced(&mut self, values: impl IntoIterator<Item = impl Display>) {
        self.line(values.into_iter().join(" "));
    }

    /// Prints all that was added to stdout now, as an interactive problem needs before it reads
    /// a reply.
    ///
    /// ```
    /// let mut output = gridcore::Output::default();
    /// output.line("? 1 2");
    /// output.flush();
    /// assert_eq!(output.as_str(), "");
    /// ```
    pub fn flush(&mut self) {
        let written = stdout().write_all(std::mem::take(&mut self.text).as_bytes());
        written.and_then(|()| stdout().flush()).unwrap_or_else(|error| fail(error));
        #[cfg(not(lean))]
        {
            self.has_flushed = true;
        }
    }

    /// All that was added and not flushed, in O(1).
    ///
    /// ```
    /// assert_eq!(gridcore::Output::default().as_str(), "");
    /// ```
    pub fn as_str(&self) -> &str {
        &self.text
    }
}
