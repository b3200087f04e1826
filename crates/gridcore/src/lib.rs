//! Flood fill, components, search, erosion and trapped water on grids, for online judges.
//!
//! Every position and size is `(row, column)`, counted from 0. Nothing recurses. The README has a
//! table from kind of problem to primitive.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bits;
mod components;
mod connect;
mod direction;
mod erosion;
mod everyday;
mod grid;
mod heap;
mod input;
mod list;
mod neighbours;
mod parts;
mod search;
mod solve;
mod water;
mod words;

pub use bits::{BitGrid, DigitGrid, Melting, Waves};
pub use components::Components;
pub use direction::Direction;
pub use erosion::Erosion;
pub use grid::{Cell, Grid, Size};
pub use input::{Input, InputError, Result};
pub use neighbours::Neighbours;
#[doc(hidden)]
pub use search::Numbered;
pub use search::{Carrying, Cost, Layers, Leaps, Move, Moves, Paths, Search, State};
pub use solve::{solve, solve_on_files, Output};
