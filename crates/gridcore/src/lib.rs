//! Flood fill, components, search, erosion and trapped water on grids, for online judges.
//!
//! Every position and size is `(row, column)`, counted from 0. Nothing recurses. The README has a
//! table from kind of problem to primitive.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bits;
mod components;
mod connect;
mod erosion;
mod everyday;
mod grid;
mod input;
mod neighbours;
mod search;
mod solve;
mod water;

pub use bits::{BitGrid, DigitGrid, Melting};
pub use components::Components;
pub use erosion::Erosion;
pub use grid::{Cell, Grid, Size};
pub use input::{Input, InputError, Result};
pub use neighbours::Neighbours;
pub use search::{Move, Search, State};
pub use solve::{solve, Output};
