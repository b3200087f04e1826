//! The frame of a solution: stdin in, stdout out, and bad input reported.

use crate::{Input, Result};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{stdin, stdout, Write};

/// Runs a solution on stdin, then prints all of its output at once.
///
/// If the solution returns an error, that is one line on stderr, stdout stays empty and the exit
/// code is 1. Sloppy input that still gave an answer gets a warning on stderr, though data left
/// over is not awaited from a terminal or after a flush.
///
/// ```
/// gridcore::solve(|_input, output| {
///     output.line(6 * 7);
///     Ok(())
/// });
/// ```
pub fn solve(solution: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    let (mut input, mut output) = (Input::new(stdin()), Output::default());
    #[cfg(lean)]
    solution(&mut input, &mut output).unwrap();
    #[cfg(lean)]
    stdout().write_all(output.text.as_bytes()).unwrap();
    #[cfg(not(lean))]
    {
        or_exit(solution(&mut input, &mut output));
        or_exit(stdout().write_all(output.text.as_bytes()));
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
        Some(name) => Input::new(or_exit(File::open(name).map_err(|why| format!("{name}: {why}")))),
        None => Input::new(stdin()),
    };
    let mut output = Output::default();
    or_exit(solution(&mut input, &mut output));
    match output_file.into() {
        Some(name) => or_exit(fs::write(name, output.text).map_err(|why| format!("{name}: {why}"))),
        None => output.flush(),
    }
    #[cfg(not(lean))]
    input.report_sloppiness();
}

#[cfg(not(lean))]
fn or_exit<T>(result: Result<T, impl Display>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(1)
    })
}

#[cfg(lean)]
fn or_exit<T>(result: Result<T, impl std::fmt::Debug>) -> T {
    result.unwrap()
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
    /// Adds `value` and a newline.
    ///
    /// ```
    /// let mut output = gridcore::Output::default();
    /// output.line(4);
    /// output.line(-1);
    /// assert_eq!(output.as_str(), "4\n-1\n");
    /// ```
    ///
    /// # Complexity
    /// O(its length).
    pub fn line(&mut self, value: impl Display) {
        self.text += &format!("{value}\n");
    }

    /// Adds `values` with a space between them, and a newline.
    ///
    /// ```
    /// let mut output = gridcore::Output::default();
    /// output.spaced([3, 1, 2]);
    /// assert_eq!(output.as_str(), "3 1 2\n");
    /// ```
    ///
    /// # Complexity
    /// O(their length).
    pub fn spaced(&mut self, values: impl IntoIterator<Item = impl Display>) {
        use itertools::Itertools;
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
        or_exit(written.and_then(|()| stdout().flush()));
        #[cfg(not(lean))]
        {
            self.has_flushed = true;
        }
    }

    /// All that was added and not flushed.
    ///
    /// ```
    /// assert_eq!(gridcore::Output::default().as_str(), "");
    /// ```
    ///
    /// # Complexity
    /// O(1).
    pub fn as_str(&self) -> &str {
        &self.text
    }
}
