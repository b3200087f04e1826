//! When two cells first connect, as cells open.

use crate::{Cell, Grid, Neighbours};
use std::collections::BTreeMap;

impl<T> Grid<T> {
    /// The earliest time at which open cells join `from` to `to`, both ends included, where a cell
    /// opens at `opens_at(cell)`, or never. It floods from one end, always where the wait is
    /// shortest: O(cells · log distinct times). Panics if an end is outside the grid.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Four};
    /// let days = Grid::from_vec((2, 3), vec![0, 9, 0, 2, 5, 1]);
    /// assert_eq!(days.earliest_connection(Four, (0, 0), (0, 2), |cell| Some(days[cell])), Some(5));
    /// ```
    pub fn earliest_connection<Time: Copy + Ord>(
        &self,
        neighbours: Neighbours,
        from: Cell,
        to: Cell,
        mut opens_at: impl FnMut(Cell) -> Option<Time>,
    ) -> Option<Time> {
        let mut seen = vec![false; self.values.len()];
        let goal = self.offset(to);
        seen[self.offset(from)] = true;
        let mut waiting = BTreeMap::from([(opens_at(from)?, vec![from])]);
        loop {
            let (now, mut open) = waiting.pop_first()?;
            while let Some(cell) = open.pop() {
                if self.offset(cell) == goal {
                    return Some(now);
                }
                for next in neighbours.within(self.size(), cell) {
                    if !std::mem::replace(&mut seen[self.offset(next)], true) {
                        match opens_at(next) {
                            Some(time) if time > now => waiting.entry(time).or_default().push(next),
                            Some(_) => open.push(next),
                            None => {}
                        }
                    }
                }
            }
        }
    }
}
