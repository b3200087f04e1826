//! The cells of one grid or string.

use super::expression::Value;
use std::ops::Range;

#[derive(Clone, PartialEq)]
pub struct Board {
    /// Layers, rows and columns.
    pub sides: [usize; 3],
    pub cells: Vec<Value>,
}

impl Board {
    pub fn row(cells: Vec<Value>) -> Self {
        Self { sides: [1, 1, cells.len()], cells }
    }

    pub fn is_on_border(&self, at: usize) -> bool {
        let [_, rows, cols] = self.sides;
        let (row, col) = (at / cols % rows, at % cols);
        row == 0 || col == 0 || row == rows - 1 || col == cols - 1
    }

    /// Drops layers, rows or columns.
    pub fn drop_slices(&mut self, axis: usize, dropped: Range<usize>) {
        let stride: usize = self.sides[axis + 1..].iter().product();
        let mut positions = (0..).map(|at| at / stride % self.sides[axis]);
        self.cells.retain(|_| positions.next().is_some_and(|it| !dropped.contains(&it)));
        self.sides[axis] -= dropped.len();
    }

    pub fn count(&self, value: Value) -> usize {
        self.cells.iter().filter(|&&cell| cell == value).count()
    }
}
