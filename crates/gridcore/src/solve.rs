//! The frame of a solution: stdin in, stdout out, and bad input reported.

use crate::{Input, Result};
use itertools::Itertools;
use std::fmt::Display;
use std::io::{stdin, stdout, IsTerminal, Write};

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
    let mut input = Input::new(stdin());
    let mut output = Output::default();
    if let Err(error) = solution(&mut input, &mut output) {
        fail(error);
    }
    if let Err(error) = stdout().write_all(output.text.as_bytes()) {
        fail(error);
    }
    // Looking for data left over would keep someone who types the input waiting.
    if !stdin().is_terminal() {
        input.finish();
    }
    if let Some(warning) = input.warning() {
        eprintln!("warning: {warning}");
    }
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

    /// All that was added, in O(1).
    ///
    /// ```
    /// assert_eq!(gridcore::Output::default().as_str(), "");
    /// ```
    pub fn as_str(&self) -> &str {
        &self.text
    }
}
