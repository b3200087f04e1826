use crate::{Grid, Input, Result, Size};
use std::ops::RangeInclusive;

impl Input {
    /// Use `numbers`.
    #[doc(hidden)]
    pub fn spaced_digits(&mut self, size: Size, range: RangeInclusive<i8>) -> Result<Grid<i8>> {
        self.numbers(size, range)
    }
}
