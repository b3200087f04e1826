//! Cells that wear away, all at once, under the caller's rule.

use super::exposure::Exposure;
use crate::{Grid, Neighbours};

/// Wears a grid down step by step, and yields the number of cells that each step changes.
///
/// In a step, each cell that is not *gone* becomes `rule(value, its gone neighbours)`, all at once.
/// Enclosed cells and the space around the grid count as gone too; for outside air alone there is
/// [`Melting`](crate::Melting). The iterator ends at the first step that would change nothing.
///
/// The rule must depend on its arguments alone: after the first step, it sees only cells that
/// changed or lost a neighbour.
///
/// ```
/// use gridcore::{Erosion, Grid, Neighbours::Four};
/// let ice = Grid::from_vec((1, 3), vec![3_usize, 9, 3]);
/// let melting = Erosion::new(ice, Four, 0, |height, water| height.saturating_sub(water));
/// assert_eq!(melting.collect::<Vec<_>>(), [3, 1, 1]);
/// ```
///
/// # Complexity
/// All steps together take O(cells + changes).
pub struct Erosion<T, F> {
    grid: Grid<T>,
    gone: T,
    rule: F,
    exposure: Exposure,
    /// The offsets of the cells that the next step looks at.
    due: Vec<u32>,
    /// Room for the offsets of the cells that a step takes away.
    lost: Vec<u32>,
}

impl<T: Copy + PartialEq, F: Fn(T, usize) -> T> Erosion<T, F> {
    /// Starts on `grid`, where the value `gone` marks a cell that is gone for good.
    ///
    /// ```
    /// use gridcore::{Erosion, Grid, Neighbours::Eight};
    /// let rule = |sand, sea| if sea >= 5 { '.' } else { sand };
    /// assert_eq!(Erosion::new(Grid::new((3, 3), '#'), Eight, '.', rule).count(), 3);
    /// ```
    ///
    /// # Panics
    /// On 2³² cells or more.
    ///
    /// # Complexity
    /// O(cells).
    #[track_caller]
    pub fn new(grid: Grid<T>, neighbours: Neighbours, gone: T, rule: F) -> Self {
        let cells = grid.values.len();
        assert!(u32::try_from(cells).is_ok(), "{} cells are 2^32 or more", cells);
        let mut exposure = Exposure::new(&grid, neighbours, gone);
        let will_change = |value, sides| value != gone && rule(value, sides) != value;
        let due = exposure.list_all(&grid.values, will_change);
        Self { grid, gone, rule, exposure, due, lost: Vec::new() }
    }

    /// The grid after the steps so far.
    ///
    /// ```
    /// use gridcore::{Erosion, Grid, Neighbours::Four};
    /// let mut ice = Erosion::new(Grid::new((1, 1), 9), Four, 0, |height, water| height - water);
    /// ice.next();
    /// assert_eq!(ice.remaining().values(), [5]);
    /// ```
    ///
    /// # Complexity
    /// O(1).
    pub fn remaining(&self) -> &Grid<T> {
        &self.grid
    }
}

impl<T: Copy + PartialEq, F: Fn(T, usize) -> T> Iterator for Erosion<T, F> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let (values, due, gone) = (&mut self.grid.values[..], &mut self.due[..], self.gone);
        self.lost.resize(due.len(), 0);
        let (lost, mut losses, mut worn) = (&mut self.lost[..], 0, 0);
        for next in 0..due.len() {
            let at = due[next];
            let before = values[at as usize];
            let after = (self.rule)(before, self.exposure.gone_neighbours(at));
            values[at as usize] = after;
            self.exposure.set_listed(at, after != before);
            // Both lists are written without a branch, which noise would mispredict.
            (lost[losses], due[worn]) = (at, at);
            losses += usize::from(after == gone);
            worn += usize::from((after != gone) & (after != before));
        }
        self.due.truncate(worn);
        self.exposure.lose(&self.lost[..losses], &mut self.due);
        Some(losses + worn).filter(|&changes| changes > 0)
    }
}
