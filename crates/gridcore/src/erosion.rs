//! Cells that wear away, all at once, under the caller's rule.

use crate::{Grid, Neighbours};

/// Marks a cell that is due already, or gone: one byte then settles a visit.
const LISTED: u8 = 128;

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
    /// The neighbours that are not gone, plus `LISTED`.
    states: Vec<u8>,
    due: Vec<u32>,
    changed: Vec<u32>,
}

impl<T: Copy + PartialEq, F: Fn(T, usize) -> T> Erosion<T, F> {
    /// Starts on `grid`, where the value `gone` marks a cell that is gone for good, in O(cells).
    /// Panics on 2³² cells or more.
    ///
    /// ```
    /// use gridcore::{Erosion, Grid, Neighbours::Eight};
    /// let rule = |sand, sea| if sea >= 5 { '.' } else { sand };
    /// assert_eq!(Erosion::new(Grid::new((3, 3), '#'), Eight, '.', rule).count(), 3);
    /// ```
    pub fn new(grid: Grid<T>, neighbours: Neighbours, gone: T, rule: F) -> Self {
        let count = u32::try_from(grid.values.len()).expect("the grid has too many cells");
        let mut states = grid.count_neighbours(neighbours, |&value| value != gone).values;
        states.iter_mut().for_each(|state| *state |= LISTED);
        let due = (0..count).filter(|&at| grid.values[at as usize] != gone).collect();
        Self { grid, neighbours, gone, rule, states, due, changed: Vec::new() }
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
        let Self { grid, neighbours, gone, rule, states, due, changed } = self;
        let (sides, cols) = (neighbours.steps(0).len(), grid.cols);
        changed.clear();
        for at in due.drain(..) {
            let (value, state) = (&mut grid.values[at as usize], &mut states[at as usize]);
            let after = rule(*value, sides - usize::from(*state & !LISTED));
            if std::mem::replace(value, after) == after {
                *state &= !LISTED;
            } else {
                changed.push(at);
            }
        }
        for &at in changed.iter() {
            if grid.values[at as usize] != *gone {
                due.push(at);
                continue;
            }
            for (row, col) in
                neighbours.within(grid.size(), (at as usize / cols, at as usize % cols))
            {
                let state = &mut states[row * cols + col];
                if *state < LISTED {
                    due.push((row * cols + col) as u32);
                }
                *state = (*state - 1) | LISTED;
            }
        }
        Some(changed.len()).filter(|&count| count > 0)
    }
}
