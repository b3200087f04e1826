use crate::{Cell, Grid, Layers, Leaps, Move, Moves, Neighbours, Paths, Search, Size, State};

impl<S: State> Search<S> {
    /// Use `Paths::from_moves`.
    #[doc(hidden)]
    #[track_caller]
    #[inline(always)]
    pub fn new<Moves: IntoIterator<Item = (S, Cost)>, Cost: Into<Move>>(
        bounds: S,
        sources: impl IntoIterator<Item = S>,
        mut moves: impl FnMut(S) -> Moves,
    ) -> Self {
        let moves = |from| moves(from).into_iter().map(|(to, cost)| (to, cost.into()));
        Paths::from_moves(sources, moves).within(bounds).to_all()
    }

    #[inline(always)]
    #[track_caller]
    fn by<Cost: Into<Move>>(
        bounds: S,
        moves: impl Moves<S>,
        sources: impl IntoIterator<Item = S>,
        cost: impl Fn(S, S) -> Cost,
    ) -> Self {
        Paths::new(bounds, moves, sources, |from, to| cost(from, to).into()).to_all()
    }

    /// Use `visits().len()`.
    #[doc(hidden)]
    pub fn reached(&self) -> usize {
        self.visits().len()
    }
}

impl<T> Grid<T> {
    /// Use `Paths::new`.
    #[doc(hidden)]
    #[track_caller]
    #[inline(always)]
    pub fn search<Cost: Into<Move>>(
        &self,
        neighbours: Neighbours,
        sources: impl IntoIterator<Item = Cell>,
        cost: impl Fn(Cell, Cell) -> Cost,
    ) -> Search<Cell> {
        Search::by(self.size(), neighbours, sources, cost)
    }

    /// Use `Paths::new` with `Neighbours::carrying`.
    #[doc(hidden)]
    #[track_caller]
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
    /// Use `Paths::new` with `Leaps`.
    #[doc(hidden)]
    #[track_caller]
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
    /// Use `Paths::distance_to_any`.
    #[doc(hidden)]
    #[track_caller]
    pub fn distance_with_any_load(&self, cell: Cell) -> Option<usize> {
        let (_, loads) = self.numbering.0;
        (0..loads).filter_map(|load| self.distance((cell, load))).min()
    }
}

impl Search<(usize, Cell)> {
    /// Use `Paths::new` with `Layers`.
    #[doc(hidden)]
    #[track_caller]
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
