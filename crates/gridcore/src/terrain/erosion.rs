//! Cells that wear away, all at once, under the caller's rule.

use crate::{Grid, Neighbours};

// A cell's state is one byte, so that one load settles a visit.
/// The neighbours that are not gone.
const COUNT: u8 = 15;
/// These three say where the cell's neighbours are.
const LEFT_EDGE: u8 = 16;
const RIGHT_EDGE: u8 = 32;
const ODD_ROW: u8 = 64;
/// Marks a cell that is due already, or gone.
const LISTED: u8 = 128;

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
    /// With a margin at each end, for the neighbours above and below the grid.
    states: Vec<u8>,
    /// From a cell to its neighbours, for each place that a cell can have.
    offsets: [[isize; 8]; 8],
    /// It starts with the cells that the next step looks at.
    due: Vec<u32>,
    /// How many those are; `None` before the first step, which looks at all.
    due_count: Option<usize>,
    changed: Vec<u32>,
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
        let (cells, margin) = (grid.values.len(), grid.cols + 1);
        assert!(u32::try_from(cells).is_ok(), "{} cells are 2^32 or more", cells);
        let counts = grid.count_neighbours(neighbours, |&value| value != gone);
        let mut states = vec![LISTED; cells + 2 * margin];
        let rows = states[margin..].chunks_exact_mut(grid.cols).zip(counts.rows());
        for (row, (states, counts)) in rows.enumerate() {
            for (state, count) in states.iter_mut().zip(counts) {
                *state = count | (row as u8 % 2 * ODD_ROW);
            }
            states[0] |= LEFT_EDGE;
            states[grid.cols - 1] |= RIGHT_EDGE;
        }
        // A slot to spare lets a list be written to without a branch, which noise would mispredict.
        let [due, changed] = [(); 2].map(|()| vec![0; cells + 1]);
        let offsets =
            std::array::from_fn(|place| offsets(neighbours, grid.cols, place as u8 * LEFT_EDGE));
        Self { grid, neighbours, gone, rule, states, offsets, due, due_count: None, changed }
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

    /// Applies the rule to these cells, and lists those that it changes.
    fn wear(&mut self, cells: impl Iterator<Item = usize>) -> usize {
        let (margin, sides) = (self.grid.cols + 1, self.neighbours.steps(0).len());
        let (values, changed) = (&mut self.grid.values[..], &mut self.changed[..]);
        let states = &mut self.states[margin..][..values.len()];
        let (gone, mut count) = (self.gone, 0);
        for at in cells {
            let (before, state) = (values[at], states[at]);
            if before == gone {
                states[at] = state | LISTED;
                continue;
            }
            let after = (self.rule)(before, sides - usize::from(state & COUNT));
            values[at] = after;
            states[at] = state & !LISTED | (u8::from(after != before) * LISTED);
            changed[count] = at as u32;
            count += usize::from(after != before);
        }
        count
    }

    /// Lists the changed cells that remain, and the neighbours of those that are gone.
    fn expose<const SIDES: usize>(&mut self, changes: usize) -> usize {
        let (values, margin) = (&self.grid.values[..], self.grid.cols + 1);
        let (states, due) = (&mut self.states[..], &mut self.due[..]);
        let mut count = 0;
        for at in self.changed[..changes].iter().map(|&at| at as usize) {
            if values[at] != self.gone {
                due[count] = at as u32;
                count += 1;
                continue;
            }
            let place = (states[margin + at] & !LISTED) / LEFT_EDGE;
            for &offset in &self.offsets[usize::from(place)][..SIDES] {
                let next = at.wrapping_add_signed(offset);
                let state = &mut states[margin.wrapping_add(next)];
                due[count] = next as u32;
                count += usize::from(*state < LISTED);
                *state = state.wrapping_sub(1) | LISTED;
            }
        }
        count
    }
}

impl<T: Copy + PartialEq, F: Fn(T, usize) -> T> Iterator for Erosion<T, F> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let due = std::mem::take(&mut self.due);
        let changes = match self.due_count {
            Some(count) => self.wear(due[..count].iter().map(|&at| at as usize)),
            None => self.wear(0..self.grid.values.len()),
        };
        self.due = due;
        self.due_count = Some(match self.neighbours {
            Neighbours::Four => self.expose::<4>(changes),
            Neighbours::Hex => self.expose::<6>(changes),
            Neighbours::Eight => self.expose::<8>(changes),
        });
        (changes > 0).then_some(changes)
    }
}

/// From a cell with these marks to each neighbour. One beyond the left or right edge is given as
/// the cell itself: that is gone by then, so a visit to it does no harm.
fn offsets(neighbours: Neighbours, cols: usize, marks: u8) -> [isize; 8] {
    let mut offsets = [0; 8];
    let steps = neighbours.steps(usize::from(marks & ODD_ROW != 0));
    for (offset, &(down, right)) in offsets.iter_mut().zip(steps) {
        let is_beyond = right < 0 && marks & LEFT_EDGE != 0 || right > 0 && marks & RIGHT_EDGE != 0;
        if !is_beyond {
            *offset = down * cols as isize + right;
        }
    }
    offsets
}
