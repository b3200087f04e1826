//! Cells that wear away, all at once, under the caller's rule.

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
        // A slot to spare lets a list be written to without a branch, which noise would mispredict.
        let [due, changed] = [(); 2].map(|()| vec![0; states.len() + 1]);
        Self { grid, neighbours, gone, rule, states, due, due_count: None, changed }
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
        let (values, sides) = (&mut self.grid.values[..], self.neighbours.steps(0).len());
        let (states, changed) = (&mut self.states[..values.len()], &mut self.changed[..]);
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
        let (size, values) = (self.grid.size(), &self.grid.values[..]);
        let offset = |(down, right): (isize, isize)| down * size.1 as isize + right;
        let offsets: [[isize; SIDES]; 2] =
            [0, 1].map(|row| std::array::from_fn(|side| offset(self.neighbours.steps(row)[side])));
        let (states, due) = (&mut self.states[..values.len()], &mut self.due[..]);
        let mut count = 0;
        for at in self.changed[..changes].iter().map(|&at| at as usize) {
            if values[at] != self.gone {
                due[count] = at as u32;
                count += 1;
                continue;
            }
            let marks = states[at];
            let mut expose = |next: usize| {
                let state = states[next];
                states[next] = (state - 1) | LISTED;
                due[count] = next as u32;
                count += usize::from(state < LISTED);
            };
            if marks & BORDER == 0 {
                for &offset in &offsets[usize::from(marks & ODD_ROW != 0)] {
                    expose(at.wrapping_add_signed(offset));
                }
            } else {
                for (row, col) in self.neighbours.within(size, (at / size.1, at % size.1)) {
                    expose(row * size.1 + col);
                }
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
            None => self.wear(0..self.states.len()),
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
