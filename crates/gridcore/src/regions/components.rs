//! Connected components: runs of cells, joined by union-find.
//!
//! Each row is cut into runs of member cells, numbered in reading order. A run is joined to each
//! run that it touches in the row above. Two runs first meet where one of them starts, so only
//! those places are looked at, and shifts find them 64 cells at a time:
//!
//! ```text
//!    1 1 . 2 2 2 . .      3 meets 1 where 3 starts, and 2 where 2 starts.
//!    . 3 3 3 . . . 4      So 1, 2 and 3 are component 0, and 4 is component 1.
//! ```

use super::runs::{above, cut, join, row_masks, Span};
use crate::bitmask::{ones, packed};
use crate::{Cell, Grid, Neighbours, Size};

/// The connected groups of a grid's member cells, labelled from 0 in order of their first cell.
///
/// ```
/// use gridcore::{Components, Grid, Neighbours::{Eight, Four}};
/// let map = Grid::from_vec((2, 2), vec!['#', '.', '.', '#']);
/// assert_eq!(Components::new(&map, Four, |&cell| cell == '#').count(), 2);
/// assert_eq!(Components::new(&map, Eight, |&cell| cell == '#').count(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Components {
    pub(super) size: Size,
    pub(super) neighbours: Neighbours,
    pub(super) spans: Vec<Span>,
    /// By run; the first entry is of no run.
    pub(super) labels: Vec<u32>,
    pub(super) count: usize,
    /// Whether members that share a side are always in one component.
    pub(super) sides_join: bool,
}

impl Components {
    /// What [`labels`](Self::labels) gives a cell that is no member.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let nothing = Components::new(&Grid::new((1, 1), false), Four, |&member| member);
    /// assert_eq!(nothing.labels()[(0, 0)], Components::NONE);
    /// ```
    pub const NONE: u32 = u32::MAX;

    /// Groups the members that touch.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let heights = Grid::from_vec((1, 4), vec![7, 8, 0, 9]);
    /// assert_eq!(Components::new(&heights, Four, |&height| height > 5).sizes(), [2, 1]);
    /// ```
    ///
    /// # Panics
    /// On 2³² − 1 cells or more.
    ///
    /// # Complexity
    /// Nearly O(cells).
    #[track_caller]
    pub fn new<T>(grid: &Grid<T>, neighbours: Neighbours, is_member: impl Fn(&T) -> bool) -> Self {
        Self { sides_join: true, ..Self::group(grid, neighbours, is_member, |_, _| true) }
    }

    /// As [`new`](Self::new), but members join only if they are equal, as regions of one colour.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let picture = Grid::from_vec((1, 4), vec!['R', 'R', 'G', 'R']);
    /// assert_eq!(Components::of_equal(&picture, Four, |_| true).sizes(), [2, 1, 1]);
    /// ```
    #[track_caller]
    pub fn of_equal<T: PartialEq>(
        grid: &Grid<T>,
        neighbours: Neighbours,
        is_member: impl Fn(&T) -> bool,
    ) -> Self {
        Self::group(grid, neighbours, is_member, T::eq)
    }

    /// Groups all cells, where two neighbours join if `joins` says so. It is asked about each pair
    /// once, the earlier cell first, and need not be transitive.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let heights = Grid::from_rows([[1_u8, 2, 3, 7]]);
    /// assert_eq!(Components::by_rule(&heights, Four, |a, b| a.abs_diff(*b) < 2).sizes(), [3, 1]);
    /// ```
    ///
    /// # Panics
    /// On 2³² − 1 cells or more.
    ///
    /// # Complexity
    /// Nearly O(cells).
    #[track_caller]
    pub fn by_rule<T>(
        grid: &Grid<T>,
        neighbours: Neighbours,
        joins: impl Fn(&T, &T) -> bool,
    ) -> Self {
        let unlike_left = |first: usize, values: &[T], firsts: u64| {
            let is_apart = |(bit, value): (usize, &T)| {
                firsts >> bit & 1 == 1 || !joins(&grid.values[first + bit - 1], value)
            };
            packed(values.iter().enumerate().map(is_apart))
        };
        let (spans, mut parents) = cut(grid, |_| true, unlike_left);
        let run_of = |cell: Cell| {
            let at = grid.offset(cell);
            spans[at / 64].run_at(at as u32 % 64)
        };
        for cell in grid.cells() {
            for upper in grid.neighbours(cell, neighbours).take_while(|&(row, _)| row < cell.0) {
                if joins(&grid[upper], &grid[cell]) {
                    join(&mut parents, run_of(upper), run_of(cell));
                }
            }
        }
        Self::numbered(grid.size(), neighbours, spans, parents)
    }

    /// `alike` is transitive, and may be asked about any two values.
    #[track_caller]
    fn group<T>(
        grid: &Grid<T>,
        neighbours: Neighbours,
        is_member: impl Fn(&T) -> bool,
        alike: impl Fn(&T, &T) -> bool,
    ) -> Self {
        let unlike_left = |first: usize, values: &[T], _| {
            let within = packed(values.windows(2).map(|pair| !alike(&pair[0], &pair[1])));
            within << 1 | u64::from(first > 0 && !alike(&grid.values[first - 1], &values[0]))
        };
        let (spans, mut parents) = cut(grid, is_member, unlike_left);
        let (values, cols) = (&grid.values, grid.cols);
        for ((at, here), (_, odd_rows)) in spans.iter().enumerate().zip(row_masks(cols)) {
            let up = above(&spans, at, cols);
            let offset = |bit: u32| 64 * at + bit as usize;
            let sides = here.members & up.members & (here.starts | up.starts);
            if here.starts == up.starts {
                // As between upright walls: the runs pair off in order, and the lower ones are not
                // joined to any yet.
                for (bit, nth) in ones(sides).zip(1..) {
                    if alike(&values[offset(bit)], &values[offset(bit) - cols]) {
                        parents[(here.earlier + nth) as usize] =
                            parents[(up.earlier + nth) as usize];
                    }
                }
            } else {
                for bit in ones(sides) {
                    if alike(&values[offset(bit)], &values[offset(bit) - cols]) {
                        join(&mut parents, here.run_at(bit), up.run_at(bit));
                    }
                }
            }
            // Past a corner, one run starts in the column just after the other's last.
            let (touch_up_left, touch_up_right) = match neighbours {
                Neighbours::Four => continue,
                Neighbours::Eight => (u64::MAX, u64::MAX),
                Neighbours::Hex => (odd_rows, !odd_rows),
            };
            for bit in ones(here.starts & up.stops & touch_up_left) {
                if alike(&values[offset(bit)], &values[offset(bit) - cols - 1]) {
                    join(&mut parents, here.run_at(bit), up.run_before(bit));
                }
            }
            for bit in ones(here.stops & up.starts & touch_up_right) {
                if alike(&values[offset(bit) - 1], &values[offset(bit) - cols]) {
                    join(&mut parents, here.run_before(bit), up.run_at(bit));
                }
            }
        }
        Self::numbered(grid.size(), neighbours, spans, parents)
    }

    /// Turns each run's parent into its label, in place. A parent comes first, so it has its own
    /// label by then.
    fn numbered(
        size: Size,
        neighbours: Neighbours,
        spans: Vec<Span>,
        mut labels: Vec<u32>,
    ) -> Self {
        let mut count = 0;
        for run in 1..labels.len() {
            let parent = labels[run] as usize;
            let (is_root, inherited) = (parent == run, labels[parent]);
            labels[run] = if is_root { count } else { inherited };
            count += u32::from(is_root);
        }
        Self { size, neighbours, spans, labels, count: count as usize, sides_join: false }
    }

    /// How many components there are.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Hex};
    /// assert_eq!(Components::new(&Grid::new((9, 9), true), Hex, |&member| member).count(), 1);
    /// ```
    ///
    /// # Complexity
    /// O(1).
    pub fn count(&self) -> usize {
        self.count
    }

    /// The component of `cell`, if it is a member.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let rooms = Components::new(&Grid::from_vec((1, 3), vec![1, 0, 1]), Four, |&n| n == 1);
    /// assert_eq!([0, 1, 2].map(|col| rooms.label((0, col))), [Some(0), None, Some(1)]);
    /// ```
    ///
    /// # Panics
    /// Outside the grid.
    ///
    /// # Complexity
    /// O(1).
    #[inline]
    #[track_caller]
    pub fn label(&self, cell: Cell) -> Option<usize> {
        let at = crate::grid::offset(self.size, cell);
        let (span, bit) = (&self.spans[at / 64], at as u32 % 64);
        (span.members >> bit & 1 == 1).then(|| self.labels[span.run_at(bit) as usize] as usize)
    }

    /// Each cell's component, or [`NONE`](Self::NONE).
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let rooms = Components::new(&Grid::from_vec((1, 3), vec![1, 0, 1]), Four, |&n| n == 1);
    /// assert_eq!(rooms.labels().values(), [0, Components::NONE, 1]);
    /// ```
    ///
    /// # Complexity
    /// O(cells).
    pub fn labels(&self) -> Grid<u32> {
        let cells = self.size.0 * self.size.1;
        let (mut labels, mut palette) = (Vec::with_capacity(cells), [Self::NONE; 256]);
        for span in &self.spans {
            let runs = span.earlier as usize..=span.run_at(63) as usize;
            let width = 64.min(cells - labels.len());
            if span.members == 0 || span.members == u64::MAX && span.starts == 0 {
                let label = if span.members == 0 { Self::NONE } else { self.labels[*runs.start()] };
                labels.resize(labels.len() + width, label);
            } else {
                let own = &self.labels[runs];
                palette[1..=own.len()].copy_from_slice(own);
                labels.extend(span.ranks()[..width].iter().map(|&rank| palette[usize::from(rank)]));
            }
        }
        Grid::from_vec(self.size, labels)
    }
}
