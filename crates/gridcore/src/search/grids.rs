//! Searches whose moves are to neighbours.

use super::{Move, Search};
use crate::neighbours::moved;
use crate::{Cell, Grid, Neighbours, Size};

impl<T> Grid<T> {
    /// Floods from `sources`, where `cost(from, to)` gives a [`Move`] or a `bool`, in O(cells).
    /// Panics if a source is outside the grid.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Eight};
    /// let heights = Grid::from_vec((2, 3), vec![5, 9, 1, 9, 3, 4]);
    /// let downhill = heights.search(Eight, [(0, 0)], |from, to| heights[to] < heights[from]);
    /// assert_eq!((downhill.reached(), downhill.distance((0, 2))), (3, Some(2)));
    /// ```
    #[inline(always)]
    pub fn search<Cost: Into<Move>>(
        &self,
        neighbours: Neighbours,
        sources: impl IntoIterator<Item = Cell>,
        cost: impl Fn(Cell, Cell) -> Cost,
    ) -> Search<Cell> {
        let (size, cost) = (self.size(), &cost);
        let moves = |from| neighbours.within(size, from).map(move |to| (to, cost(from, to)));
        Search::new(size, sources, moves)
    }

    /// Searches while carrying a number below `loads`, such as the keys held or the walls broken.
    /// `enter((from, load), to)` gives the load after a step, if it can be made. O(cells · loads).
    /// Panics on a cell outside the grid or a load too great.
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
    #[inline(always)]
    pub fn search_carrying(
        &self,
        neighbours: Neighbours,
        loads: usize,
        sources: impl IntoIterator<Item = (Cell, usize)>,
        enter: impl Fn((Cell, usize), Cell) -> Option<usize>,
    ) -> Search<(Cell, usize)> {
        let (size, enter) = (self.size(), &enter);
        Search::new((size, loads), sources, |from: (Cell, usize)| {
            let around = neighbours.within(size, from.0);
            around.filter_map(move |to| Some(((to, enter(from, to)?), Move::Step)))
        })
    }
}

impl Search<Cell> {
    /// Searches a board of `size` by `leaps` of so many rows down and columns right, such as a
    /// knight's. `cost(from, to)` gives a [`Move`] or a `bool`. O(cells · leaps). Panics if a source
    /// is off the board.
    ///
    /// ```
    /// let knight = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    /// let search = gridcore::Search::by_leaps((8, 8), &knight, [(0, 0)], |_, _| true);
    /// assert_eq!(search.distance((7, 7)), Some(6));
    /// ```
    pub fn by_leaps<Cost: Into<Move>>(
        size: Size,
        leaps: &[(isize, isize)],
        sources: impl IntoIterator<Item = Cell>,
        cost: impl Fn(Cell, Cell) -> Cost,
    ) -> Self {
        let cost = &cost;
        Self::new(size, sources, |from| {
            let targets = leaps.iter().filter_map(move |&leap| moved(size, from, leap));
            targets.map(move |to| (to, cost(from, to)))
        })
    }
}

impl Search<(Cell, usize)> {
    /// The least distance to `cell` with any load, in O(loads). Panics outside the grid.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Four};
    /// let search = Grid::new((1, 3), 0).search_carrying(Four, 2, [((0, 0), 0)], |_, _| Some(1));
    /// assert_eq!(search.distance_with_any_load((0, 2)), Some(2));
    /// ```
    pub fn distance_with_any_load(&self, cell: Cell) -> Option<usize> {
        (0..self.bounds.1).filter_map(|load| self.distance((cell, load))).min()
    }
}

impl Search<(usize, Cell)> {
    /// Searches a stack of `layers` grids of one `size`. A `(layer, cell)` touches its neighbours
    /// in the layer, and the same cell above and below. `cost(from, to)` gives a [`Move`] or a
    /// `bool`. O(layers · cells). Panics if a source is outside the stack.
    ///
    /// ```
    /// use gridcore::{Neighbours::Four, Search};
    /// let search = Search::through_layers((3, (2, 2)), Four, [(0, (0, 0))], |_, _| true);
    /// assert_eq!(search.distance((2, (1, 1))), Some(4));
    /// ```
    #[inline(always)]
    pub fn through_layers<Cost: Into<Move>>(
        (layers, size): (usize, Size),
        neighbours: Neighbours,
        sources: impl IntoIterator<Item = (usize, Cell)>,
        cost: impl Fn((usize, Cell), (usize, Cell)) -> Cost,
    ) -> Self {
        let cost = &cost;
        Self::new((layers, size), sources, |(layer, cell): (usize, Cell)| {
            let beside = neighbours.within(size, cell).map(move |to| (layer, to));
            let stacked = (0..2).map(move |up| ((layer + 2 * up).wrapping_sub(1), cell));
            let all = beside.chain(stacked.filter(move |to| to.0 < layers));
            all.map(move |to| (to, cost((layer, cell), to)))
        })
    }
}
