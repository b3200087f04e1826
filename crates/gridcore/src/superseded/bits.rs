use crate::{BitGrid, Cell, DigitGrid};

impl BitGrid {
    /// Use `bits[cell]`.
    #[doc(hidden)]
    #[inline]
    #[track_caller]
    pub fn has(&self, cell: Cell) -> bool {
        self[cell]
    }

    /// Use `DigitGrid::new`.
    #[doc(hidden)]
    pub fn to_digits(&self) -> DigitGrid {
        DigitGrid::new(&self.to_grid().map(|&is_in| is_in.into()))
    }
}

impl DigitGrid {
    /// Use `BitGrid::new`.
    #[doc(hidden)]
    pub fn to_bits(&self, mut wanted: impl FnMut(u8) -> bool) -> BitGrid {
        BitGrid::new(&self.to_grid(), |&digit| wanted(digit))
    }
}
