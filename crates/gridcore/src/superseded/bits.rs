use crate::{BitGrid, Cell, DigitGrid, Grid, Size};

impl BitGrid {
    /// Use `new` or `from_cells`.
    #[doc(hidden)]
    #[track_caller]
    pub fn from_fn(size: Size, wanted: impl FnMut(Cell) -> bool) -> Self {
        Self::new(&Grid::from_fn(size, wanted), |&is_in| is_in)
    }

    /// Use `bits[cell]`.
    #[doc(hidden)]
    #[inline]
    #[track_caller]
    pub fn has(&self, cell: Cell) -> bool {
        self[cell]
    }

    /// Use `to_grid`.
    #[doc(hidden)]
    pub fn to_digits(&self) -> DigitGrid {
        DigitGrid::new(&self.to_grid().map(|&is_in| is_in.into()))
    }
}

impl DigitGrid {
    /// Use `Input::digits`, or `Grid::trapped_water`.
    #[doc(hidden)]
    #[track_caller]
    pub fn new(grid: &Grid<u8>) -> Self {
        let greatest = grid.values.iter().fold(0, |greatest, &value| value.max(greatest));
        assert!(greatest <= 9, "a digit is at most 9, not {}", greatest);
        Self {
            planes: (0..4).map(|bit| BitGrid::new(grid, |digit| digit >> bit & 1 == 1)).collect(),
        }
    }

    /// Use `Input::bytes` for digits that you need one by one.
    #[doc(hidden)]
    pub fn to_grid(&self) -> Grid<u8> {
        let digit =
            |cell| self.planes.iter().rfold(0, |high, plane| 2 * high + u8::from(plane[cell]));
        Grid::from_fn(self.planes[0].size(), digit)
    }

    /// Use `BitGrid::new`.
    #[doc(hidden)]
    pub fn to_bits(&self, mut wanted: impl FnMut(u8) -> bool) -> BitGrid {
        BitGrid::new(&self.to_grid(), |&digit| wanted(digit))
    }
}
