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

use super::runs::{cut, join, Span};
use crate::bitmask::ones;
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
    pub fn by_rule<T>(
        grid: &Grid<T>,
        neighbours: Neighbours,
        joins: impl Fn(&T, &T) -> bool,
    ) -> Self {
        let (spans, mut parents) = cut(grid, |_| true, &joins);
        let run_of = |(row, col): Cell| {
            spans[row * grid.cols.div_ceil(64) + col / 64].run_at(col as u32 % 64)
        };
        for row in 1..grid.rows {
            for col in 0..grid.cols {
                for above in neighbours.within(grid.size(), (row, col)).take_while(|it| it.0 < row)
                {
                    if joins(&grid[above], &grid[(row, col)]) {
                        join(&mut parents, run_of(above), run_of((row, col)));
                    }
                }
            }
        }
        Self::numbered(grid.size(), spans, parents)
    }

    /// `alike` is transitive. Runs meet on a side or past a corner, where one of the two cells is
    /// a column back. Where two spans have the same starts, as between upright walls, their runs
    /// pair off in order, and the lower ones are not joined to any yet.
    fn group<T>(
        grid: &Grid<T>,
        neighbours: Neighbours,
        is_member: impl Fn(&T) -> bool,
        alike: impl Fn(&T, &T) -> bool,
    ) -> Self {
        let (spans, mut parents) = cut(grid, is_member, &alike);
        let alike = |a: usize, b: usize| alike(&grid.values[a], &grid.values[b]);
        let (cols, across) = (grid.cols, grid.cols.div_ceil(64));
        for (row, pair) in (1..).zip(spans.windows(2 * across).step_by(across)) {
            let corners = [-1, 1]
                .map(|right| u64::MAX * u64::from(neighbours.steps(row).contains(&(-1, right))));
            for ((up, here), first) in
                pair.iter().zip(&pair[across..]).zip((row * cols..).step_by(64))
            {
                let mut sides = here.members & up.members & (here.starts | up.starts);
                if here.starts == up.starts {
                    for (bit, nth) in ones(std::mem::take(&mut sides)).zip(1..) {
                        let at = first + bit as usize;
                        if alike(at, at - cols) {
                            parents[(here.earlier + nth) as usize] =
                                parents[(up.earlier + nth) as usize];
                        }
                    }
                }
                for (meetings, back, up_back) in [
                    (sides, 0, 0),
                    (here.starts & up.stops & corners[0], 0, 1),
                    (here.stops & up.starts & corners[1], 1, 0),
                ] {
                    for bit in ones(meetings) {
                        let at = first + bit as usize;
                        if alike(at - back, at - cols - up_back) {
                            let run = |span: &Span, back| {
                                span.run_at(bit) - (span.starts >> bit & back as u64) as u32
                            };
                            join(&mut parents, run(here, back), run(up, up_back));
                        }
                    }
                }
            }
        }
        Self::numbered(grid.size(), spans, parents)
    }

    /// Turns each run's parent into its label, in place. A parent comes first, so it has its own
    /// label by then.
    fn numbered(size: Size, spans: Vec<Span>, mut labels: Vec<u32>) -> Self {
        let mut count = 0;
        for run in 1..labels.len() {
            let parent = labels[run] as usize;
            let (is_root, inherited) = (parent == run, labels[parent]);
            labels[run] = if is_root { count } else { inherited };
            count += u32::from(is_root);
        }
        Self { size, spans, labels, count: count as usize, sides_join: false }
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
    pub fn label(&self, cell: Cell) -> Option<usize> {
        let (row, col) = crate::grid::inside(self.size, cell);
        let (span, bit) = (&self.spans[row * self.size.1.div_ceil(64) + col / 64], col as u32 % 64);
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
        let (rows, cols) = self.size;
        let (mut labels, mut palette) = (Vec::with_capacity(rows * cols), [Self::NONE; 256]);
        for (span, col) in self.spans.iter().zip((0..cols).step_by(64).cycle()) {
            let (runs, width) =
                (span.earlier as usize..=span.run_at(63) as usize, 64.min(cols - col));
            if span.starts == 0 && span.stops == 0 {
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
