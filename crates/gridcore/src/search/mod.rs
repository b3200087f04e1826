//! The one breadth-first search.

mod grids;
mod state;

pub use state::State;

const UNREACHED: u32 = u32::MAX;
const OUT_OF_BOUNDS: &str = "a state is outside the bounds of the search";

/// What a move costs. `true` converts to `Step`, and `false` to `Blocked`.
///
/// ```
/// use gridcore::{Grid, Move, Neighbours::Four};
/// let maze = Grid::from_vec((1, 4), vec!['.', '#', '.', '#']);
/// let cost = |_, to| if maze[to] == '#' { Move::Step } else { Move::Free };
/// assert_eq!(maze.search(Four, [(0, 0)], cost).distance((0, 3)), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// It cannot be made.
    Blocked,
    /// It costs 0.
    Free,
    /// It costs 1.
    Step,
}

impl From<bool> for Move {
    #[inline]
    fn from(is_allowed: bool) -> Self {
        if is_allowed {
            Self::Step
        } else {
            Self::Blocked
        }
    }
}

/// The shortest ways from the nearest of some sources to every [`State`], at 8 bytes a state.
///
/// On grids, start one with [`Grid::search`](crate::Grid::search),
/// [`Grid::search_carrying`](crate::Grid::search_carrying) or [`Search::through_layers`].
///
/// ```
/// use gridcore::{Grid, Neighbours::Four};
/// let maze = Grid::from_vec((2, 2), vec!['.', '#', '.', '.']);
/// let search = maze.search(Four, [(0, 0)], |_, to| maze[to] == '.');
/// assert_eq!((search.distance((1, 1)), search.distance((0, 1))), (Some(2), None));
/// ```
#[derive(Clone, Debug)]
pub struct Search<S> {
    bounds: S,
    distances: Vec<u32>,
    /// Counted from 1; a source has none.
    parents: Vec<u32>,
}

impl<S: State> Search<S> {
    /// Searches from `sources`, where `moves(from)` gives each next state with its [`Move`] or a
    /// `bool`. O(states + moves). Panics on a state beyond `bounds`, or on 2³² − 1 states or more.
    ///
    /// ```
    /// let moves = |from: usize| [(from + 1, from < 99), (from * 2, from < 50)];
    /// assert_eq!(gridcore::Search::new(100, [1], moves).path(6), Some(vec![1, 2, 3, 6]));
    /// ```
    // Inlined, the loop over a known kind of neighbours unrolls.
    #[inline(always)]
    pub fn new<Moves: IntoIterator<Item = (S, Cost)>, Cost: Into<Move>>(
        bounds: S,
        sources: impl IntoIterator<Item = S>,
        mut moves: impl FnMut(S) -> Moves,
    ) -> Self {
        assert!(bounds.states() < UNREACHED as usize, "a search has too many states");
        let mut distances = vec![UNREACHED; bounds.states()];
        let mut parents = vec![0; bounds.states()];
        // The states at this distance, and those one further.
        let (mut distance, mut near, mut far) = (0, Vec::new(), Vec::new());
        for source in sources {
            let at = source.to_number(bounds).expect(OUT_OF_BOUNDS);
            if std::mem::take(&mut distances[at]) != 0 {
                near.push(at as u32);
            }
        }
        while !near.is_empty() {
            while let Some(from) = near.pop() {
                if distances[from as usize] < distance {
                    continue;
                }
                for (to, cost) in moves(S::from_number(from as usize, bounds)) {
                    let reached = match cost.into() {
                        Move::Blocked => UNREACHED,
                        Move::Free => distance,
                        Move::Step => distance + 1,
                    };
                    // One test covers walls and places seen, as each would mispredict on noise.
                    let at = to.to_number(bounds);
                    if reached < at.map_or(UNREACHED, |at| distances[at]) {
                        let at = at.expect(OUT_OF_BOUNDS);
                        (distances[at], parents[at]) = (reached, from + 1);
                        if reached == distance { &mut near } else { &mut far }.push(at as u32);
                    }
                }
            }
            std::mem::swap(&mut near, &mut far);
            distance += 1;
        }
        Self { bounds, distances, parents }
    }

    /// The least cost from a source to `state`, in O(1). Panics beyond the bounds.
    ///
    /// ```
    /// let search = gridcore::Search::new(3, [1], |from| [(from + 1, from < 2)]);
    /// assert_eq!([0, 1, 2].map(|state| search.distance(state)), [None, Some(0), Some(1)]);
    /// ```
    pub fn distance(&self, state: S) -> Option<usize> {
        let distance = self.distances[state.to_number(self.bounds).expect(OUT_OF_BOUNDS)];
        (distance != UNREACHED).then_some(distance as usize)
    }

    /// How many states were reached, the sources included, in O(states).
    ///
    /// ```
    /// assert_eq!(gridcore::Search::new(9, [1], |from| [(from + 1, from < 2)]).reached(), 2);
    /// ```
    pub fn reached(&self) -> usize {
        self.distances.iter().filter(|&&distance| distance != UNREACHED).count()
    }

    /// The greatest distance to a state that was reached, or 0 if none was, in O(states).
    ///
    /// ```
    /// assert_eq!(gridcore::Search::new(9, [1], |from| [(from + 1, from < 5)]).farthest(), 4);
    /// ```
    pub fn farthest(&self) -> usize {
        let reached = self.distances.iter().filter(|&&distance| distance != UNREACHED);
        reached.max().map_or(0, |&distance| distance as usize)
    }

    /// A cheapest path from a source to `state`, with both ends, in O(its length). Panics beyond
    /// the bounds.
    ///
    /// ```
    /// let search = gridcore::Search::new(9, [1], |from| [(from + 2, from < 5)]);
    /// assert_eq!((search.path(5), search.path(4)), (Some(vec![1, 3, 5]), None));
    /// ```
    pub fn path(&self, state: S) -> Option<Vec<S>> {
        self.distance(state)?;
        let parent = |&at: &usize| (self.parents[at] as usize).checked_sub(1);
        let numbers = std::iter::successors(state.to_number(self.bounds), parent);
        let mut path: Vec<_> = numbers.map(|at| S::from_number(at, self.bounds)).collect();
        path.reverse();
        Some(path)
    }
}
