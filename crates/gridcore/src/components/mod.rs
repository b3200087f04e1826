//! Connected components: runs of cells, joined by union-find.

mod runs;

use crate::{Cell, Grid, Neighbours, Size};
use runs::{join, ones, packed, Span};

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
    size: Size,
    spans: Vec<Span>,
    /// By run; the first entry is of no run.
    labels: Vec<u32>,
    count: usize,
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

    /// Groups the members that touch, in nearly O(cells). Panics on 2³² − 1 cells or more.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let heights = Grid::from_vec((1, 4), vec![7, 8, 0, 9]);
    /// assert_eq!(Components::new(&heights, Four, |&height| height > 5).sizes(), [2, 1]);
    /// ```
    pub fn new<T>(grid: &Grid<T>, neighbours: Neighbours, is_member: impl Fn(&T) -> bool) -> Self {
        Self::group(grid, neighbours, is_member, |_, _| true)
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

    fn group<T>(
        grid: &Grid<T>,
        neighbours: Neighbours,
        is_member: impl Fn(&T) -> bool,
        alike: impl Fn(&T, &T) -> bool,
    ) -> Self {
        assert!(grid.values.len() < Self::NONE as usize, "the grid has too many cells");
        let (cols, across) = (grid.cols, grid.cols.div_ceil(64));
        let (mut spans, mut parents) = (Vec::<Span>::with_capacity(grid.rows * across), vec![0]);
        for row in 0..grid.rows {
            let (mut carry, steps) = (0, neighbours.steps(row));
            let (up_left, up_right) = (steps.contains(&(-1, -1)), steps.contains(&(-1, 1)));
            for col in (0..cols).step_by(64) {
                let first = row * cols + col;
                let values = &grid.values[first..][..64.min(cols - col)];
                let members = packed(values.iter().map(&is_member));
                let unlike = packed(values.windows(2).map(|pair| !alike(&pair[0], &pair[1]))) << 1
                    | u64::from(col > 0 && !alike(&grid.values[first - 1], &values[0]));
                let follows = members << 1 | carry;
                let goes_on = members & follows & !unlike;
                let (starts, stops) = (members & !goes_on, follows & !goes_on);
                let here = Span { members, starts, stops, earlier: parents.len() as u32 - 1 };
                parents.extend(here.earlier + 1..here.run_at(63) + 1);
                if row > 0 {
                    // Two runs first meet where one starts: over the other, or past its corner.
                    let up = spans[spans.len() - across];
                    let mut meet = |bits: u64, back: usize, up_back: usize| {
                        for bit in ones(bits) {
                            let at = first + bit as usize;
                            if alike(&grid.values[at - back], &grid.values[at - cols - up_back]) {
                                let run = |span: &Span, back: usize| {
                                    span.run_at(bit) - (span.starts >> bit & back as u64) as u32
                                };
                                join(&mut parents, run(&here, back), run(&up, up_back));
                            }
                        }
                    };
                    meet(members & up.members & (starts | up.starts), 0, 0);
                    meet(if up_left { starts & up.stops } else { 0 }, 0, 1);
                    meet(if up_right { stops & up.starts } else { 0 }, 1, 0);
                }
                spans.push(here);
                carry = members >> 63;
            }
        }
        let (mut labels, mut count) = (parents, 0);
        for run in 1..labels.len() {
            let parent = labels[run] as usize;
            labels[run] = count;
            labels[run] = labels[parent];
            count += u32::from(parent == run);
        }
        Self { size: grid.size(), spans, labels, count: count as usize }
    }

    /// How many components there are, in O(1).
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Hex};
    /// assert_eq!(Components::new(&Grid::new((9, 9), true), Hex, |&member| member).count(), 1);
    /// ```
    pub fn count(&self) -> usize {
        self.count
    }

    /// The component of `cell`, if it is a member, in O(1). Panics outside the grid.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let rooms = Components::new(&Grid::from_vec((1, 3), vec![1, 0, 1]), Four, |&n| n == 1);
    /// assert_eq!([0, 1, 2].map(|col| rooms.label((0, col))), [Some(0), None, Some(1)]);
    /// ```
    pub fn label(&self, cell: Cell) -> Option<usize> {
        let (row, col) = crate::grid::inside(self.size, cell);
        let (span, bit) = (&self.spans[row * self.size.1.div_ceil(64) + col / 64], col as u32 % 64);
        (span.members >> bit & 1 == 1).then(|| self.labels[span.run_at(bit) as usize] as usize)
    }

    /// Each cell's component, or [`NONE`](Self::NONE), in O(cells).
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let rooms = Components::new(&Grid::from_vec((1, 3), vec![1, 0, 1]), Four, |&n| n == 1);
    /// assert_eq!(rooms.labels().values(), [0, Components::NONE, 1]);
    /// ```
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

    /// The cells in each component, by label, in O(cells).
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// assert_eq!(Components::new(&Grid::new((2, 3), 1), Four, |&n| n == 1).sizes(), [6]);
    /// ```
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        for span in &self.spans {
            ones(span.members)
                .for_each(|bit| sizes[self.labels[span.run_at(bit) as usize] as usize] += 1);
        }
        sizes
    }

    /// Whether each component has a cell on the border, by label, in O(components + the border).
    /// Of the cells off a shape, the components that do not are its holes.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Four};
    /// let water = Grid::from_fn((3, 3), |cell| cell == (0, 0) || cell == (1, 1));
    /// assert_eq!(Components::new(&water, Four, |&wet| wet).on_border(), [true, false]);
    /// ```
    pub fn on_border(&self) -> Vec<bool> {
        let mut touches = vec![false; self.count];
        let labels = crate::grid::border(self.size).filter_map(|cell| self.label(cell));
        labels.for_each(|label| touches[label] = true);
        touches
    }

    /// The members that connect to the border, in O(cells). Of the cells off a shape, these are its
    /// outside. With four neighbours, [`BitGrid::outside`](crate::BitGrid::outside) is faster.
    ///
    /// ```
    /// use gridcore::{Components, Grid, Neighbours::Eight};
    /// let water = Grid::from_fn((3, 3), |cell| cell == (0, 0) || cell == (1, 1));
    /// assert!(Components::new(&water, Eight, |&wet| wet).outside()[(1, 1)]);
    /// ```
    pub fn outside(&self) -> Grid<bool> {
        let touches = self.on_border();
        Grid::from_fn(self.size, |cell| self.label(cell).is_some_and(|label| touches[label]))
    }
}
