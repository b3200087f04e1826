//! Shortest paths: [`Paths`] asks, a kernel runs, and [`Search`] keeps what it visited.

mod cost;
mod kernels;
mod list;
mod log;
mod moves;
mod paths;
mod state;

pub use cost::{Cost, Move};
pub(crate) use moves::Targets;
pub use moves::{Carrying, Layers, Leaps, Moves};
pub use paths::Paths;
pub use state::{Numbered, State};

use crate::{Cell, Grid};
use kernels::number;
use log::Log;
use std::sync::OnceLock;

/// The shortest ways from the nearest of some sources to each [`State`] that was visited.
///
/// It comes from [`Paths::to_all`] or [`Paths::until`], at 4 to 8 bytes a visit. The first
/// question about a particular state builds an index, in O(states) and 8 bytes a state.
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
    pub(crate) bounds: S,
    log: Log,
    /// For each state, its mark or 0, and its level.
    index: OnceLock<Vec<(u32, u32)>>,
    /// For each visit, its parent's mark.
    parents: OnceLock<Vec<u32>>,
    /// For each visit, the visit to its source.
    sources: OnceLock<Vec<u32>>,
}

impl<S: State> Search<S> {
    fn from_log(bounds: S, log: Log) -> Self {
        let (index, parents, sources) = Default::default();
        Self { bounds, log, index, parents, sources }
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
        self.find(state).map(|(_, level)| self.log.distance(level))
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
        self.log.level_ends.len().checked_sub(1).map_or(0, |level| self.log.distance(level))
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
    /// O(its length), after a first call of O(visits).
    pub fn path(&self, state: S) -> Option<Vec<S>> {
        let parents = self.parents.get_or_init(|| self.log.parents());
        let parent = |&visit: &usize| (parents[visit] as usize).checked_sub(1);
        let visits = std::iter::successors(Some(self.find(state)?.0), parent);
        let mut path: Vec<_> = visits.map(|visit| self.state(visit)).collect();
        path.reverse();
        Some(path)
    }

    /// The states in the order of their visits, so by distance.
    pub fn visits(&self) -> impl DoubleEndedIterator<Item = S> + ExactSizeIterator + '_ {
        (0..self.log.visits.len()).map(move |visit| self.state(visit))
    }

    /// The source at which the [`path`](Self::path) to `state` starts. Where the cost is a
    /// `bool`, it is the first given of the nearest sources.
    ///
    /// # Panics
    /// Beyond the bounds.
    ///
    /// # Complexity
    /// O(1) after a first call of O(visits).
    pub fn source(&self, state: S) -> Option<S> {
        let sources = self.sources.get_or_init(|| {
            let mut sources = self.log.parents();
            for visit in 0..sources.len() {
                let parent = sources[visit] as usize;
                sources[visit] = if parent == 0 { visit as u32 } else { sources[parent - 1] };
            }
            sources
        });
        Some(self.state(sources[self.find(state)?.0] as usize))
    }

    fn state(&self, visit: usize) -> S {
        S::from_number(self.log.number(visit), self.bounds)
    }

    /// The visit to a state, and its level.
    fn find(&self, state: S) -> Option<(usize, usize)> {
        let index = self.index.get_or_init(|| {
            let (mut index, mut level) = (vec![(0, 0); self.bounds.states()], 0);
            for visit in 0..self.log.visits.len() as u32 {
                level += u32::from(visit == self.log.level_ends[level as usize]);
                index[self.log.number(visit as usize)] = (visit + 1, level);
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
