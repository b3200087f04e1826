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
#[cfg(not(bundle_rs))]
#[doc(hidden)]
pub mod picture;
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

/// Prints a picture on stderr, with a path or a cell over it if one is given.
///
/// It takes a [`Grid`] or a `Vec<Vec<_>>`, a [`BitGrid`], a [`DigitGrid`], the distances of a
/// [`Search`], the labels of [`Components`], or what [`Waves`] have reached. Without debug
/// assertions, where `JUDGE_QUIET` is set, and in a submission, it does nothing and does not
/// evaluate its arguments.
///
/// ```
/// use gridcore::{draw, Grid, Neighbours::Four, Paths};
/// let maze = Grid::from_vec((2, 2), vec!['.', '#', '.', '.']);
/// let search = Paths::new(maze.size(), Four, [(0, 0)], |_, to| maze[to] == '.').to_all();
/// draw!(search);
/// draw!(maze, search.path((1, 1)));
/// ```
///
/// # Panics
/// If the path leaves the picture.
#[cfg(not(bundle_rs))]
#[macro_export]
macro_rules! draw {
    ($picture:expr $(,)?) => {
        $crate::draw!($picture, [(0, 0); 0])
    };
    ($picture:expr, $path:expr $(,)?) => {
        if cfg!(debug_assertions) && $crate::picture::is_wanted() {
            let label = concat!("line ", line!(), ", ", stringify!($picture));
            $crate::picture::print(label, &$picture, &$path);
        }
    };
}

/// A submission draws nothing.
#[cfg(bundle_rs)]
#[macro_export]
macro_rules! draw {
    ($($_:tt)*) => {
        ()
    };
}
