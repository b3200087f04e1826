use crate::bits::waves::{gather, step};
use crate::{BitGrid, Grid, Waves};

impl Waves {
    /// Use `Search::distances`.
    #[doc(hidden)]
    pub fn distances(mut self) -> Grid<Option<u32>> {
        let mut distances = Grid::new(self.reached.size(), None);
        loop {
            for (_, cell) in self.front_in_layers().filter(|it| it.0 == 0) {
                distances[cell] = Some(self.distance as u32);
            }
            if self.next().is_none() {
                return distances;
            }
        }
    }

    /// Use `Paths` with `Neighbours::carrying`.
    #[doc(hidden)]
    pub fn enter_from(&mut self, other: &Self, doors: &BitGrid) {
        doors.assert_same_size(&self.reached);
        doors.assert_same_size(&other.reached);
        // Either may have run out while the other goes on.
        if self.distance < other.distance {
            self.distance = other.distance;
            self.front.clear();
        } else if self.distance > other.distance {
            return;
        }
        for &(at, cells) in &other.front {
            step(doors.stride, at, cells, |to, met| {
                let met = met & doors.tiles[to];
                if met.any() {
                    self.tiles[to].0 = self.tiles[to].0 | met & !self.reached.tiles[to];
                }
            });
            gather(&mut self.front, &mut self.tiles[at].1, at, cells);
        }
    }

    /// Use `count_unreached`.
    #[doc(hidden)]
    pub fn unreached(&self) -> usize {
        self.count_unreached()
    }
}
