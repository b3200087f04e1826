//! Whether a grid's lines agree with its header.

use crate::Size;

#[derive(Default)]
pub struct Layout {
    size: Size,
    lines: usize,
    /// Whether each line so far is as long as the header says that the grid is high.
    fits_swapped: bool,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        Self { size, lines: 0, fits_swapped: size.0 != size.1 }
    }

    /// After so many cells, `count` lines start, a row apart. Says whether a row starts there too.
    #[inline]
    pub fn start_lines(&mut self, cells: usize, count: usize) -> bool {
        let ((rows, cols), earlier) = (self.size, self.lines);
        self.lines += count;
        self.fits_swapped &= count == 1 && cells == earlier.wrapping_mul(rows);
        cells == earlier.wrapping_mul(cols)
    }

    pub fn has_a_line_for_each_row(&self) -> bool {
        self.lines == self.size.0
    }

    /// The size that the lines fit, if it is the header's with the sides swapped.
    pub fn swapped(&self) -> Option<Size> {
        let (rows, cols) = self.size;
        (self.fits_swapped && self.lines == cols).then_some((cols, rows))
    }
}
