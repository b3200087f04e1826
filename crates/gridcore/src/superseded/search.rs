//! Shorthands for [`Paths::to_all`](crate::Paths::to_all) with costs of 0 and 1.

use crate::search::Targets;
use crate::{Cell, Grid, Neighbours, Size};
use crate::{Layers, Leaps, Move, Moves, Paths, Search, State};
use std::cell::Cell as Shared;

/// Hands the cost that comes with each next state on to the kernel's second closure.
struct Weighted<'a, F>(F, &'a Shared<Move>);

impl<S, C: Into<Move>, I: IntoIterator<Item = (S, C)>, F: FnMut(S) -> I> Targets<S>
    for Weighted<'_, F>
{
    #[inline(always)]
    fn each(&mut self, _: S, from: S, mut visit: impl FnMut(S)) {
        // A blocked move may lead beyond the bounds.
        for (to, cost) in self.0(from) {
            self.1.set(cost.into());
            if self.1.get() != Move::Blocked {
                visit(to);
            }
        }
    }
}

impl<S: State> Search<S> {
    /// Searches from `sources`, where `moves(from)` gives each next state with its [`Move`] or a
    /// `bool`.
    ///
    /// ```
    /// let moves = |from: usize| [(from + 1, from < 99), (from * 2, from < 50)];
    /// assert_eq!(gridcore::Search::new(100, [1], moves).path(6), Some(vec![1, 2, 3, 6]));
    /// ```
    ///
    /// # Panics
    /// On a state beyond `bounds`, or on 2³² − 1 states or more.
    ///
    /// # Complexity
    /// O(states + moves).
    #[inline(always)]
    pub fn new<Moves: IntoIterator<Item = (S, Cost)>, Cost: Into<Move>>(
        bounds: S,
        sources: impl IntoIterator<Item = S>,
        moves: impl FnMut(S) -> Moves,
    ) -> Self {
        let cost = Shared::new(Move::Blocked);
        Self::by(bounds, Weighted(moves, &cost), sources, |_, _| cost.get())
    }

    #[inline(always)]
    fn by<Cost: Into<Move>>(
        bounds: S,
        moves: impl Moves<S>,
        sources: impl IntoIterator<Item = S>,
        cost: impl Fn(S, S) -> Cost,
    ) -> Self {
        Paths::new(bounds, moves, sources, |from, to| cost(from, to).into()).to_all()
    }
}

impl<T> Grid<T> {
    /// Floods from `sources`, where `cost(from, to)` gives a [`Move`] or a `bool`.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Eight};
    /// let heights = Grid::from_vec((2, 3), vec![5, 9, 1, 9, 3, 4]);
    /// let downhill = heights.search(Eight, [(0, 0)], |from, to| heights[to] < heights[from]);
    /// assert_eq!((downhill.reached(), downhill.distance((0, 2))), (3, Some(2)));
    /// ```
    ///
    /// # Panics
    /// If a source is outside the grid.
    ///
    /// # Complexity
    /// O(cells).
    #[inline(always)]
    pub fn search<Cost: Into<Move>>(
        &self,
        neighbours: Neighbours,
        sources: impl IntoIterator<Item = Cell>,
        cost: impl Fn(Cell, Cell) -> Cost,
    ) -> Search<Cell> {
        Search::by(self.size(), neighbours, sources, cost)
    }

    /// Searches while carrying a number below `loads`, such as the keys held or the walls broken.
    /// `enter((from, load), to)` gives the load after a step, if it can be made.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Four};
    /// let maze = Grid::from_vec((1, 4), vec!['k', '.', 'D', '.']);
    /// let search = maze.search_carrying(Four, 2, [((0, 1), 0)], |(_, keys), to| match maze[to] {
    ///     'k' => Some(1),
    ///     'D' if keys == 0 => None,
    ///     _ => Some(keys),
    /// });
    /// assert_eq!(search.distance(((0, 3), 1)), Some(4));
    /// ```
    ///
    /// # Panics
    /// On a cell outside the grid or a load too great.
    ///
    /// # Complexity
    /// O(cells · loads).
    #[inline(always)]
    pub fn search_carrying(
        &self,
        neighbours: Neighbours,
        loads: usize,
        sources: impl IntoIterator<Item = (Cell, usize)>,
        enter: impl Fn((Cell, usize), Cell) -> Option<usize>,
    ) -> Search<(Cell, usize)> {
        Search::by((self.size(), loads), neighbours.carrying(enter), sources, |_, _| true)
    }
}

impl Search<Cell> {
    /// Searches a board of `size` by `leaps` of so many rows down and columns right, such as a
    /// knight's. `cost(from, to)` gives a [`Move`] or a `bool`.
    ///
    /// ```
    /// let knight = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    /// let search = gridcore::Search::by_leaps((8, 8), &knight, [(0, 0)], |_, _| true);
    /// assert_eq!(search.distance((7, 7)), Some(6));
    /// ```
    ///
    /// # Panics
    /// If a source is off the board.
    ///
    /// # Complexity
    /// O(cells · leaps).
    pub fn by_leaps<Cost: Into<Move>>(
        size: Size,
        leaps: &[(isize, isize)],
        sources: impl IntoIterator<Item = Cell>,
        cost: impl Fn(Cell, Cell) -> Cost,
    ) -> Self {
        Self::by(size, Leaps(leaps), sources, cost)
    }
}

impl Search<(Cell, usize)> {
    /// The least distance to `cell` with any load.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Four};
    /// let search = Grid::new((1, 3), 0).search_carrying(Four, 2, [((0, 0), 0)], |_, _| Some(1));
    /// assert_eq!(search.distance_with_any_load((0, 2)), Some(2));
    /// ```
    ///
    /// # Panics
    /// Outside the grid.
    ///
    /// # Complexity
    /// O(loads).
    pub fn distance_with_any_load(&self, cell: Cell) -> Option<usize> {
        (0..self.bounds.1).filter_map(|load| self.distance((cell, load))).min()
    }
}

impl Search<(usize, Cell)> {
    /// Searches a stack of `layers` grids of one `size`. A `(layer, cell)` touches its neighbours
    /// in the layer, and the same cell above and below. `cost(from, to)` gives a [`Move`] or a
    /// `bool`.
    ///
    /// ```
    /// use gridcore::{Neighbours::Four, Search};
    /// let search = Search::through_layers((3, (2, 2)), Four, [(0, (0, 0))], |_, _| true);
    /// assert_eq!(search.distance((2, (1, 1))), Some(4));
    /// ```
    ///
    /// # Panics
    /// If a source is outside the stack.
    ///
    /// # Complexity
    /// O(layers · cells).
    #[inline(always)]
    pub fn through_layers<Cost: Into<Move>>(
        (layers, size): (usize, Size),
        neighbours: Neighbours,
        sources: impl IntoIterator<Item = (usize, Cell)>,
        cost: impl Fn((usize, Cell), (usize, Cell)) -> Cost,
    ) -> Self {
        Self::by((layers, size), Layers(neighbours), sources, cost)
    }
}
