use crate::bits::waves::{gather, step};
use crate::{BitGrid, Cell, Grid, Waves};

impl Waves {
    /// Use `new` with `BitGrid::from_cells`.
    #[doc(hidden)]
    #[track_caller]
    pub fn from_cell(open: &BitGrid, source: Cell) -> Self {
        Self::new(open, &BitGrid::from_cells(open.size(), [source]))
    }

    /// Use `reached`.
    #[doc(hidden)]
    #[track_caller]
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.reached[cell]
    }

    /// Use `distance_to_any`, or `Paths`.
    #[doc(hidden)]
    #[track_caller]
    pub fn distance_to(&mut self, cell: Cell) -> Option<usize> {
        self.distance_in_layers((0, cell))
    }

    /// Use `Paths` with `Layers`.
    #[doc(hidden)]
    #[track_caller]
    pub fn distance_in_layers(&mut self, (layer, cell): (usize, Cell)) -> Option<usize> {
        let (at, single) = self.reached.locate(cell);
        let layers = self.tiles.len() / self.tiles_per_layer();
        assert!(layer < layers, "layer {} is outside the stack of {}", layer, layers);
        let at = at + layer * self.tiles_per_layer();
        while !(self.reached.tiles[at] & single).any() {
            self.next()?;
        }
        let is_in_front = self.front.iter().any(|wave| wave.0 == at && (wave.1 & single).any());
        assert!(is_in_front, "an earlier wave has passed {:?}", cell);
        Some(self.distance)
    }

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
