//! The one flood fill on tiles. It can go on after walls fall.

use super::{BitGrid, Tile};
use std::collections::VecDeque;

#[derive(Clone)]
pub struct Flood {
    /// The cells not reached, walls included. The space around the grid counts as reached.
    pub dry: BitGrid,
    pending: VecDeque<(usize, Tile)>,
}

impl Flood {
    pub fn new(walls: &BitGrid) -> Self {
        Self { dry: walls.filled(), pending: VecDeque::new() }
    }

    /// Floods on from every cell reached so far.
    pub fn spread(&mut self, walls: &BitGrid) {
        for at in walls.inner() {
            let open = self.dry.tiles[at] & !walls.tiles[at];
            if open.any() {
                let seeds = open & Tile::at_least(1, self.dry.exposed(at));
                if seeds.any() {
                    self.pour(walls, at, seeds, |_, _| {});
                }
            }
        }
    }

    /// Floods from `seeds` in tile `at`, and shows `touch` the dry cells that it may have met.
    pub fn pour(
        &mut self,
        walls: &BitGrid,
        at: usize,
        seeds: Tile,
        mut touch: impl FnMut(usize, Tile),
    ) {
        let dry = &mut self.dry.tiles[..walls.tiles.len()];
        let mut task = Some((at, seeds));
        while let Some((at, seeds)) = task {
            let wet = seeds.grow(dry[at] & !walls.tiles[at]);
            dry[at] = dry[at] & !wet;
            touch(at, dry[at]);
            for (&next, spill) in walls.around(at).iter().zip(wet.spills()) {
                let spill = spill & dry[next];
                touch(next, spill);
                if (spill & !walls.tiles[next]).any() {
                    self.pending.push_back((next, spill));
                }
            }
            task = self.pending.pop_front();
        }
    }
}
