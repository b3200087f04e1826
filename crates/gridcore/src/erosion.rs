//! Cells that wear away, all at once, under the caller's rule.

use crate::{Grid, Neighbours};

/// Wears a grid down step by step, and yields the number of cells that each step changes.
///
/// In a step, each cell that is not *gone* becomes `rule(value, its gone neighbours)`, all at once.
/// Enclosed cells and the space around the grid count as gone too; for outside air alone there is
/// [`Melting`](crate::Melting). The iterator ends at the first step that would change nothing.
///
/// The rule must depend on its arguments alone: after the first step, it sees only cells that
/// changed or lost a neighbour. All steps together take O(cells + changes).
///
/// ```
/// use gridcore::{Erosion, Grid, Neighbours::Four};
/// let ice = Grid::from_vec((1, 3), vec![3_usize, 9, 3]);
/// let melting = Erosion::new(ice, Four, 0, |height, water| height.saturating_sub(water));
/// assert_eq!(melting.collect::<Vec<_>>(), [3, 1, 1]);
/// ```
pub struct Erosion<T, F> {
    grid: Grid<T>,
    neighbours: Neighbours,
    gone: T,
    rule: F,
    standing_neighbours: Vec<u8>,
    due: Vec<usize>,
    is_due: Vec<bool>,
    changed: Vec<usize>,
}

impl<T: Copy + PartialEq, F: Fn(T, usize) -> T> Erosion<T, F> {
    /// Starts on `grid`, where the value `gone` marks a cell that is gone for good, in O(cells).
    ///
    /// ```
    /// use gridcore::{Erosion, Grid, Neighbours::Eight};
    /// let rule = |sand, sea| if sea >= 5 { '.' } else { sand };
    /// assert_eq!(Erosion::new(Grid::new((3, 3), '#'), Eight, '.', rule).count(), 3);
    /// ```
    pub fn new(grid: Grid<T>, neighbours: Neighbours, gone: T, rule: F) -> Self {
        let standing_neighbours = grid.count_neighbours(neighbours, |&value| value != gone).values;
        let due = (0..grid.values.len()).filter(|&at| grid.values[at] != gone).collect();
        let is_due = vec![false; grid.values.len()];
        Self { grid, neighbours, gone, rule, standing_neighbours, due, is_due, changed: Vec::new() }
    }

    /// The grid after the steps so far, in O(1).
    ///
    /// ```
    /// use gridcore::{Erosion, Grid, Neighbours::Four};
    /// let mut ice = Erosion::new(Grid::new((1, 1), 9), Four, 0, |height, water| height - water);
    /// ice.next();
    /// assert_eq!(ice.remaining().values(), [5]);
    /// ```
    pub fn remaining(&self) -> &Grid<T> {
        &self.grid
    }
}

impl<T: Copy + PartialEq, F: Fn(T, usize) -> T> Iterator for Erosion<T, F> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let Self { grid, neighbours, gone, rule, standing_neighbours, due, is_due, changed } = self;
        let (sides, cols) = (neighbours.steps(0).len(), grid.cols);
        changed.clear();
        for at in due.drain(..) {
            is_due[at] = false;
            let value = rule(grid.values[at], sides - usize::from(standing_neighbours[at]));
            if std::mem::replace(&mut grid.values[at], value) != value {
                changed.push(at);
            }
        }
        let mut make_due = |at: usize| {
            if grid.values[at] != *gone && !std::mem::replace(&mut is_due[at], true) {
                due.push(at);
            }
        };
        for &at in changed.iter() {
            make_due(at);
            if grid.values[at] == *gone {
                for (row, col) in neighbours.within(grid.size(), (at / cols, at % cols)) {
                    standing_neighbours[row * cols + col] -= 1;
                    make_due(row * cols + col);
                }
            }
        }
        Some(changed.len()).filter(|&count| count > 0)
    }
}
