//! A grid from text, and as text.

use crate::Grid;
use std::fmt::{self, Display};

impl Grid<char> {
    /// A grid with a row for each string.
    ///
    /// ```
    /// let grid = gridcore::Grid::from_lines(["#.", ".S"]);
    /// assert_eq!(grid.transposed().to_lines(), ["#.", ".S"]);
    /// ```
    ///
    /// # Panics
    /// If there is no cell or the strings differ in length.
    #[track_caller]
    pub fn from_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::from_rows(lines.into_iter().map(|line| Vec::from_iter(line.as_ref().chars())))
    }

    /// A string for each row.
    pub fn to_lines(&self) -> Vec<String> {
        self.rows().map(|row| row.iter().collect()).collect()
    }
}

impl<T> Grid<T> {
    /// The rows as lines with a space between values, and no final newline.
    ///
    /// ```
    /// assert_eq!(gridcore::Grid::from_vec((2, 2), vec![1, 20, 3, 4]).spaced(), "1 20\n3 4");
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn spaced(&self) -> String
    where
        T: Display,
    {
        use itertools::Itertools;
        self.rows().map(|row| row.iter().join(" ")).join("\n")
    }
}

/// The rows as lines with nothing between values, and no final newline. A width applies to each
/// value.
///
/// ```
/// let grid = gridcore::Grid::from_vec((2, 2), vec![1, 2, 3, 4]);
/// assert_eq!(format!("{grid} {grid:2}"), "12\n34  1 2\n 3 4");
/// ```
///
/// # Complexity
/// O(cells).
impl<T: Display> Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (at, row) in self.rows().enumerate() {
            f.write_str(if at > 0 { "\n" } else { "" })?;
            row.iter().try_for_each(|value| value.fmt(f))?;
        }
        Ok(())
    }
}
