//! Flood fill, melting and trapped water on grids, for online judges.
//!
//! Every position and size is `(row, column)`, counted from 0. Nothing recurses.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bits;
mod grid;
mod input;
mod solve;

pub use bits::{BitGrid, DigitGrid, Melting};
pub use grid::{Cell, Grid, Size};
pub use input::{Input, InputError, Result};
pub use solve::{solve, Output};
