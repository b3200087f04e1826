//! One line on a terminal that says how far the work is.

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_millis(100);
const WIDTH: usize = 60;

/// The line is cleared when this is dropped.
pub struct Progress {
    last_shown: Instant,
    is_shown: bool,
}

impl Progress {
    pub fn start() -> Self {
        Self { last_shown: Instant::now(), is_shown: false }
    }

    pub fn show(&mut self, line: std::fmt::Arguments) {
        if self.last_shown.elapsed() > PERIOD && stderr().is_terminal() {
            problems::console::tell(format_args!("{:WIDTH$}\r", line.to_string()));
            *self = Self { last_shown: Instant::now(), is_shown: true };
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            problems::console::tell(format_args!("{:WIDTH$}\r", ""));
        }
    }
}
