//! When two cells first connect, as cells open.

use crate::{Cell, Components, Grid, Neighbours};

impl<T: Copy + Ord + TryInto<i128> + TryFrom<i128>> Grid<T> {
    /// On a grid of the integer times at which cells open, the earliest at which open cells join
    /// `from` to `to`, both ends included. Give a cell that never opens the type's `MAX`.
    ///
    /// ```
    /// use gridcore::{Grid, Neighbours::Four};
    /// let days = Grid::from_vec((2, 3), vec![0, 9, 0, 2, 5, 1]);
    /// assert_eq!(days.earliest_connection(Four, (0, 0), (0, 2)), 5);
    /// ```
    ///
    /// # Panics
    /// If an end is outside the grid, or on a time of 2¹²⁷ or more.
    ///
    /// # Complexity
    /// It bisects the time with [`Components`]: O(cells · log range), 64 cells at a time.
    #[track_caller]
    pub fn earliest_connection(&self, neighbours: Neighbours, from: Cell, to: Cell) -> T {
        let wide = |time: T| time.try_into().ok().expect("a time is 2^127 or more");
        let narrow = |time: i128| T::try_from(time).ok().expect("it lies between two times");
        let first = self[from].max(self[to]);
        let last = self.values.iter().fold(first, |last, &time| last.max(time));
        let (mut early, mut late) = (wide(first), wide(last));
        while early < late {
            let middle = early + (late.abs_diff(early) / 2) as i128;
            let now = narrow(middle);
            let open = Components::new(self, neighbours, |&time| time <= now);
            if open.label(from) == open.label(to) {
                late = middle;
            } else {
                early = middle + 1;
            }
        }
        narrow(early)
    }
}
