use crate::Grid;

impl Grid<char> {
    /// Use `from_lines`.
    #[doc(hidden)]
    #[track_caller]
    pub fn from_text(text: &str) -> Self {
        Self::from_lines(text.lines())
    }
}

impl<T> Grid<T> {
    /// Use `column`, or `transposed().rows()`.
    #[doc(hidden)]
    pub fn columns(
        &self,
    ) -> impl Iterator<Item = impl DoubleEndedIterator<Item = &T> + Clone + '_> + Clone + '_ {
        (0..self.cols).map(move |col| self.column(col))
    }
}
