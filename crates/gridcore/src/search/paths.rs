//! Asks for a search.

use super::cost::Greatest;
use super::kernels::{number, Observer};
use super::log::Log;
use super::{Cost, Moves, Search, State};

/// The cheapest paths from some sources. Nothing is searched until one of its questions is asked.
///
/// ```
/// use gridcore::{Grid, Neighbours::Four, Paths};
/// let tolls = Grid::from_rows([[1, 9, 1], [4, 4, 4]]);
/// let paths = Paths::new(tolls.size(), Four, [(0, 0)], |_, to| Some(tolls[to]));
/// assert_eq!(paths.distance_to((0, 2)), Some(10));
/// assert_eq!(paths.by_greatest_step().distance_to((0, 2)), Some(4));
/// assert_eq!(paths.nearest(|cell| tolls[cell] > 1), Some(((1, 0), 4)));
/// assert_eq!(paths.to_all().path((1, 1)), Some(vec![(0, 0), (1, 0), (1, 1)]));
/// ```
///
/// # Complexity
/// Costs of 0 and 1 take O(states + moves) and a byte a state. Any others take O(moves · log cost)
/// at worst, and 8 bytes a state.
#[derive(Clone, Copy)]
#[must_use = "nothing is searched until a question is asked"]
pub struct Paths<S, M, I, F> {
    bounds: S,
    moves: M,
    sources: I,
    cost: F,
}

impl<S, M, I, C, F> Paths<S, M, I, F>
where
    S: State,
    M: Moves<S>,
    I: IntoIterator<Item = S>,
    C: Cost,
    F: FnMut(S, S) -> C,
{
    /// Paths among the [`State`]s within `bounds`, by these [`Moves`], from the nearest of
    /// `sources`, where `cost(from, to)` gives a [`Cost`].
    ///
    /// # Panics
    /// Once asked, on a state beyond the bounds, on 2³² − 1 states or more, and on a cost that is
    /// negative or overflows.
    #[inline(always)]
    pub fn new(bounds: S, moves: M, sources: I, cost: F) -> Self {
        Self { bounds, moves, sources, cost }
    }

    /// A path then costs as much as its dearest move, not as all of them together.
    #[inline(always)]
    pub fn by_greatest_step(self) -> Paths<S, M, I, impl FnMut(S, S) -> Greatest<C>> {
        let mut cost = self.cost;
        Paths::new(self.bounds, self.moves, self.sources, move |from, to| Greatest(cost(from, to)))
    }

    /// The distance to `goal`. It searches no further.
    #[inline(always)]
    pub fn distance_to(self, goal: S) -> Option<usize> {
        let (bounds, goal) = (self.bounds, number(goal, self.bounds));
        Some(self.nearest(|state| state.to_number(bounds) == Some(goal))?.1)
    }

    /// The nearest state that is wanted, with its distance. Of several, it is the least: for
    /// cells, the first in reading order. It searches no further.
    #[inline(always)]
    pub fn nearest(self, wanted: impl FnMut(S) -> bool) -> Option<(S, usize)> {
        let seeker = self.seek(wanted, ());
        Some((seeker.found?.1, seeker.distance))
    }

    /// The [`nearest`](Self::nearest) state that is wanted, with the paths to all that is as near.
    ///
    /// ```
    /// use gridcore::{Direction, Neighbours::Four, Paths};
    /// let paths = Paths::new((9, 9), Four, [(0, 0)], |_, _| true);
    /// let (goal, search) = paths.until(|(_, col)| col == 2).unwrap();
    /// assert_eq!(Direction::letters(&search.path(goal).unwrap()), "RR");
    /// ```
    #[inline(always)]
    pub fn until(self, wanted: impl FnMut(S) -> bool) -> Option<(S, Search<S>)> {
        let (bounds, then) = (self.bounds, Log::new(self.bounds.states()));
        let seeker = self.seek(wanted, then);
        Some((seeker.found?.1, Search::from_log(bounds, seeker.then)))
    }

    /// The paths to all that can be reached.
    #[inline(always)]
    pub fn to_all(self) -> Search<S> {
        let mut log = Log::new(self.bounds.states());
        C::search(self.bounds, self.moves, self.sources, self.cost, &mut log);
        Search::from_log(self.bounds, log)
    }

    #[inline(always)]
    fn seek<W: FnMut(S) -> bool, O: Observer<S>>(self, wanted: W, then: O) -> Seeker<S, W, O> {
        let mut seeker = Seeker { wanted, found: None, distance: 0, then };
        C::search(self.bounds, self.moves, self.sources, self.cost, &mut seeker);
        seeker
    }
}

/// Stops after the first level that has a wanted state, and passes all on to another observer.
struct Seeker<S, W, O> {
    wanted: W,
    /// With its number.
    found: Option<(u32, S)>,
    distance: usize,
    then: O,
}

impl<S: State, W: FnMut(S) -> bool, O: Observer<S>> Observer<S> for Seeker<S, W, O> {
    #[inline]
    fn visit(&mut self, state: S, number: u32, parent: u32) -> u32 {
        if (self.wanted)(state) && !self.found.is_some_and(|found| found.0 < number) {
            self.found = Some((number, state));
        }
        self.then.visit(state, number, parent)
    }

    #[inline]
    fn end_level(&mut self, distance: usize) -> bool {
        self.distance = distance;
        self.then.end_level(distance) && self.found.is_none()
    }
}

impl<S> Observer<S> for () {
    #[inline]
    fn visit(&mut self, _: S, _: u32, _: u32) -> u32 {
        0
    }

    #[inline]
    fn end_level(&mut self, _: usize) -> bool {
        true
    }
}
