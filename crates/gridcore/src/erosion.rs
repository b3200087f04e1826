//! Cells that wear away, all at once, under the caller's rule.

use crate::list::List;
use crate::{Grid, Neighbours};

/// Marks a cell that is due already, or gone: one byte then settles a visit.
const LISTED: u8 = 128;
/// Marks a cell on the border, whose neighbours are not at the usual offsets.
const BORDER: u8 = 64;
const ODD_ROW: u8 = 32;
const COUNT: u8 = 15;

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
    neighbours: Neighbours,
    gone: T,
    rule: F,
    /// The neighbours that are not gone, plus the marks.
    states: Vec<u8>,
    /// Of the neighbours in `states`, in even and in odd rows.
    offsets: [Vec<isize>; 2],
    /// In the first step, every cell is.
    has_begun: bool,
    due: List<u32>,
    changed: List<u32>,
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
    pub fn new(grid: Grid<T>, neighbours: Neighbours, gone: T, rule: F) -> Self {
        assert!(u32::try_from(grid.values.len()).is_ok(), "the grid has too many cells");
        let mut states = grid.count_neighbours(neighbours, |&value| value != gone).values;
        for (row, states) in states.chunks_mut(grid.cols).enumerate() {
            let is_border = row == 0 || row == grid.rows - 1;
            let marks = (u8::from(is_border) * BORDER) | (row as u8 % 2 * ODD_ROW);
            for state in states.iter_mut() {
                *state |= marks;
            }
            states[0] |= BORDER;
            states[grid.cols - 1] |= BORDER;
        }
        let offset = |&(down, right): &(isize, isize)| down * grid.cols as isize + right;
        let offsets = [0, 1].map(|row| neighbours.steps(row).iter().map(offset).collect());
        Self {
            grid,
            neighbours,
            gone,
            rule,
            states,
            offsets,
            has_begun: false,
            due: List::default(),
            changed: List::default(),
        }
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
        let (size, sides, gone) = (self.grid.size(), self.offsets[0].len(), self.gone);
        let (values, states) = (&mut self.grid.values[..], &mut self.states[..]);
        let (mut due, mut changed) =
            (std::mem::take(&mut self.due), std::mem::take(&mut self.changed));
        let rule = &self.rule;
        let mut wear = |at: usize| {
            let (before, state) = (values[at], states[at]);
            if before != gone {
                values[at] = rule(before, sides - usize::from(state & COUNT));
            }
            let has_changed = before != values[at];
            states[at] = state & !LISTED | (u8::from(has_changed | (before == gone)) * LISTED);
            changed.push_if(has_changed, at as u32);
        };
        if std::mem::replace(&mut self.has_begun, true) {
            for &at in due.take() {
                wear(at as usize);
            }
        } else {
            (0..size.0 * size.1).for_each(wear);
        }
        let count = changed.count;
        for at in changed.take().iter().map(|&at| at as usize) {
            if values[at] != gone {
                due.push_if(true, at as u32);
                continue;
            }
            let marks = states[at];
            let mut expose = |next: usize| {
                due.push_if(states[next] < LISTED, next as u32);
                states[next] = (states[next] - 1) | LISTED;
            };
            if marks & BORDER == 0 {
                for &offset in &self.offsets[usize::from(marks & ODD_ROW != 0)] {
                    expose(at.wrapping_add_signed(offset));
                }
            } else {
                for (row, col) in self.neighbours.within(size, (at / size.1, at % size.1)) {
                    expose(row * size.1 + col);
                }
            }
        }
        (self.due, self.changed) = (due, changed);
        (count > 0).then_some(count)
    }
}
