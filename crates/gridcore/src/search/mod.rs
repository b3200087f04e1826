//! Shortest paths: [`Paths`] asks, a kernel runs, and [`Search`] keeps what it visited.

mod cost;
mod kernels;
mod moves;
mod paths;
mod shorthands;
mod state;

pub use cost::{Cost, Move};
pub use moves::{Carrying, Layers, Leaps, Moves};
pub use paths::Paths;
pub use state::{Numbered, State};

use crate::{Cell, Grid};
use kernels::{number, Observer};
use std::sync::OnceLock;

/// The shortest ways from the nearest of some sources to each [`State`] that was visited.
///
/// It comes from [`Paths::to_all`] or [`Paths::until`], at 8 bytes a visit. The first question
/// about a particular state builds an index, in O(states) and 8 bytes a state.
///
/// ```
/// use gridcore::{Grid, Neighbours::Four, Paths};
/// let maze = Grid::from_text(".#\n..");
/// let search = Paths::new(maze.size(), Four, [(0, 0)], |_, to| maze[to] == '.').to_all();
/// assert_eq!((search.distance((1, 1)), search.distance((0, 1))), (Some(2), None));
/// assert!(search.visits().eq([(0, 0), (1, 0), (1, 1)]));
/// assert_eq!(search.source((1, 1)), Some((0, 0)));
/// assert_eq!(search.distances().row(0), [Some(0), None]);
/// ```
#[derive(Clone, Debug)]
pub struct Search<S> {
    bounds: S,
    /// A state's number, and its parent's mark. Appending these is quicker than writing all over
    /// a table. A visit's mark is its index plus 1.
    visits: Vec<(u32, u32)>,
    /// The last mark of each level.
    level_ends: Vec<u32>,
    /// Of the last levels. Those before them have their own index as their distance.
    distances: Vec<usize>,
    /// For each state, its mark or 0, and its level.
    index: OnceLock<Vec<(u32, u32)>>,
    /// For each visit, the number of its source.
    sources: OnceLock<Vec<u32>>,
}

impl<S: State> Observer<S> for Search<S> {
    #[inline]
    fn visit(&mut self, _: S, number: u32, parent: u32) -> u32 {
        self.visits.push((number, parent));
        self.visits.len() as u32
    }

    #[inline]
    fn end_level(&mut self, distance: usize) -> bool {
        let end = self.visits.len() as u32;
        if end > self.level_ends.last().copied().unwrap_or(0) {
            if distance != self.level_ends.len() {
                self.distances.push(distance);
            }
            self.level_ends.push(end);
        }
        true
    }
}

impl<S: State> Search<S> {
    fn empty(bounds: S) -> Self {
        let visits = Vec::with_capacity(bounds.states().min(1 << 22));
        let (level_ends, distances, index, sources) = Default::default();
        Self { bounds, visits, level_ends, distances, index, sources }
    }

    /// The least cost from a source to `state`.
    ///
    /// ```
    /// let search = gridcore::Search::new(3, [1], |from| [(from + 1, from < 2)]);
    /// assert_eq!([0, 1, 2].map(|state| search.distance(state)), [None, Some(0), Some(1)]);
    /// ```
    ///
    /// # Panics
    /// Beyond the bounds.
    ///
    /// # Complexity
    /// O(1).
    pub fn distance(&self, state: S) -> Option<usize> {
        self.find(state).map(|(_, level)| self.distance_of(level))
    }

    /// How many states were reached, the sources included.
    ///
    /// ```
    /// assert_eq!(gridcore::Search::new(9, [1], |from| [(from + 1, from < 2)]).reached(), 2);
    /// ```
    ///
    /// # Complexity
    /// O(1).
    pub fn reached(&self) -> usize {
        self.visits.len()
    }

    /// The greatest distance to a state that was reached, or 0 if none was.
    ///
    /// ```
    /// assert_eq!(gridcore::Search::new(9, [1], |from| [(from + 1, from < 5)]).farthest(), 4);
    /// ```
    ///
    /// # Complexity
    /// O(1).
    pub fn farthest(&self) -> usize {
        self.level_ends.len().checked_sub(1).map_or(0, |level| self.distance_of(level))
    }

    /// A cheapest path from a source to `state`, with both ends.
    ///
    /// ```
    /// let search = gridcore::Search::new(9, [1], |from| [(from + 2, from < 5)]);
    /// assert_eq!((search.path(5), search.path(4)), (Some(vec![1, 3, 5]), None));
    /// ```
    ///
    /// # Panics
    /// Beyond the bounds.
    ///
    /// # Complexity
    /// O(its length).
    pub fn path(&self, state: S) -> Option<Vec<S>> {
        let parent = |&visit: &usize| (self.visits[visit].1 as usize).checked_sub(1);
        let visits = std::iter::successors(Some(self.find(state)?.0), parent);
        let mut path: Vec<_> = visits.map(|visit| self.state(self.visits[visit].0)).collect();
        path.reverse();
        Some(path)
    }

    /// The states in the order of their visits, so by distance.
    pub fn visits(&self) -> impl DoubleEndedIterator<Item = S> + '_ {
        self.visits.iter().map(move |visit| self.state(visit.0))
    }

    /// The source at which the [`path`](Self::path) to `state` starts.
    ///
    /// # Panics
    /// Beyond the bounds.
    ///
    /// # Complexity
    /// O(1) after a first call of O(visits).
    pub fn source(&self, state: S) -> Option<S> {
        let sources = self.sources.get_or_init(|| {
            let mut sources = Vec::with_capacity(self.visits.len());
            for &(number, parent) in &self.visits {
                sources.push(if parent == 0 { number } else { sources[parent as usize - 1] });
            }
            sources
        });
        Some(self.state(sources[self.find(state)?.0]))
    }

    fn state(&self, number: u32) -> S {
        S::from_number(number as usize, self.bounds)
    }

    fn distance_of(&self, level: usize) -> usize {
        let plain = self.level_ends.len() - self.distances.len();
        level.checked_sub(plain).map_or(level, |at| self.distances[at])
    }

    /// The visit to a state, and its level.
    fn find(&self, state: S) -> Option<(usize, usize)> {
        let index = self.index.get_or_init(|| {
            let (mut index, mut level) = (vec![(0, 0); self.bounds.states()], 0);
            for (mark, visit) in (1..).zip(&self.visits) {
                level += u32::from(mark > self.level_ends[level as usize]);
                index[visit.0 as usize] = (mark, level);
            }
            index
        });
        let (mark, level) = index[number(state, self.bounds)];
        Some(((mark as usize).checked_sub(1)?, level as usize))
    }
}

impl Search<Cell> {
    /// The distance to each cell.
    ///
    /// # Complexity
    /// O(cells).
    pub fn distances(&self) -> Grid<Option<usize>> {
        Grid::from_fn(self.bounds, |cell| self.distance(cell))
    }
}
