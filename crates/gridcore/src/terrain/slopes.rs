//! Folds over downhill paths. A cell is ready once all its higher neighbours are done, so the
//! heights need no sorting.

use crate::{Cell, Grid, Neighbours};

impl<T: PartialOrd> Grid<T> {
    /// For each cell, one value for all the strictly downhill paths that end there. A path may
    /// start anywhere, and may be that cell alone.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Four};
    /// let heights = Grid::from_rows([[4, 3], [2, 1]]);
    /// let counts = heights.fold_downhill(Four, 1, |ways, _| ways, |a, b| a + b);
    /// let longest = heights.fold_downhill(Four, 0, |cells, _| cells + 1, i32::max);
    /// assert_eq!((counts.values(), longest.values()), (&[1, 2, 2, 5][..], &[1, 2, 2, 3][..]));
    /// ```
    ///
    /// A path's value starts as `empty`, and becomes `extend(value, cell)` at each of its cells,
    /// the first included. Where paths meet, `merge` joins their values before they are extended.
    /// A cell is extended once, after all its higher neighbours.
    ///
    /// # Complexity
    /// O(cells).
    pub fn fold_downhill<V: Clone>(
        &self,
        neighbours: Neighbours,
        empty: V,
        mut extend: impl FnMut(V, Cell) -> V,
        mut merge: impl FnMut(V, V) -> V,
    ) -> Grid<V> {
        let mut awaited = Grid::from_fn(self.size(), |cell| {
            self.neighbours(cell, neighbours).filter(|&other| self[cell] < self[other]).count()
                as u8
        });
        let mut ready: Vec<_> = awaited.find_all(|&higher| higher == 0).collect();
        let mut values = Grid::new(self.size(), empty);
        while let Some(cell) = ready.pop() {
            values[cell] = extend(values[cell].clone(), cell);
            for lower in self.neighbours(cell, neighbours).filter(|&other| self[other] < self[cell])
            {
                values[lower] = merge(values[lower].clone(), values[cell].clone());
                awaited[lower] -= 1;
                if awaited[lower] == 0 {
                    ready.push(lower);
                }
            }
        }
        values
    }
}
