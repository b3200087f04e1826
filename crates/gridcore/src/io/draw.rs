//! The `draw!` macro.

/// Prints a picture on stderr, with a path or a cell over it if one is given.
///
/// It takes a [`Grid`](crate::Grid) or a `Vec<Vec<_>>`, a [`BitGrid`](crate::BitGrid), a [`DigitGrid`](crate::DigitGrid), the distances of a
/// [`Search`](crate::Search), the labels of [`Components`](crate::Components), or what [`Waves`](crate::Waves) have reached. Without debug
/// assertions, where `JUDGE_QUIET` is set, and in a submission, it does nothing and does not
/// evaluate its arguments.
///
/// Where a search's states carry more than a cell, each cell shows its least distance. A state's
/// cell is the first `(row, col)` in it, or else its first two numbers.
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
