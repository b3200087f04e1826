//! Breadth-first search, 64 cells at a time.
//!
//! The front is a list of tiles, each with its cells of the present wave. A step shifts those four
//! ways. What stays in the tile or spills into a neighbour is gathered there, if it is still open:
//!
//! ```text
//!    . . o .|. .        . o x o|. .
//!    . . . o|. .   →    . . o x|o .       o the front, x passed
//! ```

use super::{BitGrid, Tile};
use crate::Cell;

/// A search from many sources through a fixed set of cells, by sides and at a cost of 1 a step.
///
/// Wave 0 is the sources. As an iterator it yields the number of cells in each later wave.
///
/// ```
/// use gridcore::{BitGrid, Input, Waves};
/// let floor = Input::new(&b"..#.\n#..#"[..]).bits((2, 4), "#.").unwrap();
/// let mut waves = Waves::from_cell(&floor, (0, 0));
/// assert_eq!(waves.next(), Some(1));
/// assert!(waves.front().eq([(0, 1)]));
/// assert_eq!(waves.distance_to((1, 2)), Some(3));
/// assert_eq!((waves.next(), waves.reached().count(), waves.count_unreached()), (None, 4, 1));
/// ```
///
/// # Complexity
/// All waves together take O(cells), and far less where they are broad.
#[derive(Clone)]
pub struct Waves {
    /// With layers, their tiles follow one another.
    pub(crate) reached: BitGrid,
    /// The tiles in a layer; 0 without layers.
    layer: usize,
    /// For each tile: the cells that a wave may still enter, and where it last stood in a front.
    pub(crate) tiles: Vec<(Tile, usize)>,
    pub(crate) front: Vec<(usize, Tile)>,
    /// Room for the next front.
    spare: Vec<(usize, Tile)>,
    pub(crate) distance: usize,
}

impl Waves {
    /// Starts at `sources`, which need not be `open`.
    ///
    /// # Panics
    /// If their sizes differ.
    ///
    /// # Complexity
    /// O(cells / 64).
    #[track_caller]
    pub fn new(open: &BitGrid, sources: &BitGrid) -> Self {
        open.assert_same_size(sources);
        let mut waves = Self::unstarted(open);
        for (at, &cells) in sources.tiles.iter().enumerate().filter(|it| it.1.any()) {
            waves.start_at(at, cells);
        }
        waves
    }

    /// Starts at one cell, which need not be `open`.
    ///
    /// # Panics
    /// Outside the grid.
    ///
    /// # Complexity
    /// O(cells / 64).
    #[track_caller]
    pub fn from_cell(open: &BitGrid, source: Cell) -> Self {
        let mut waves = Self::unstarted(open);
        let (at, single) = open.locate(source);
        waves.start_at(at, single);
        waves
    }

    /// As [`new`](Self::new) in a stack of grids, where a cell also touches the one above it and
    /// the one below.
    ///
    /// ```
    /// use gridcore::{BitGrid, Waves};
    /// let sources = [BitGrid::from_cells((1, 2), [(0, 0)]), BitGrid::from_cells((1, 2), [])];
    /// let mut waves = Waves::through_layers(&[!&sources[1], !&sources[1]], &sources);
    /// assert_eq!((waves.nth(1), waves.front_in_layers().next()), (Some(1), Some((1, (0, 1)))));
    /// ```
    ///
    /// # Panics
    /// If there is no layer, or the counts or sizes differ.
    #[track_caller]
    pub fn through_layers(open: &[BitGrid], sources: &[BitGrid]) -> Self {
        let counts = (open.len(), sources.len());
        assert!(counts.0 > 0 && counts.0 == counts.1, "the counts of layers are {:?}", counts);
        for layer in open.iter().chain(sources) {
            layer.assert_same_size(&open[0]);
        }
        let stacked = |layers: &[BitGrid]| {
            let tiles = layers.iter().flat_map(|layer| &layer.tiles).copied().collect();
            BitGrid { tiles, ..open[0] }
        };
        Self { layer: open[0].tiles.len(), ..Self::new(&stacked(open), &stacked(sources)) }
    }

    /// The number of the present wave.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// The cells of the present wave, in no particular order. Past the last wave, that one's.
    pub fn front(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.front_in_layers().map(|(_, cell)| cell)
    }

    /// As [`front`](Self::front), each with its layer.
    pub fn front_in_layers(&self) -> impl Iterator<Item = (usize, Cell)> + Clone + '_ {
        let layer = self.tiles_per_layer();
        self.front.iter().flat_map(move |&(at, cells)| {
            self.reached.cells_of(at % layer, cells).map(move |cell| (at / layer, cell))
        })
    }

    /// Whether a wave has come to `cell`, of the first layer.
    ///
    /// # Panics
    /// Outside the grid.
    #[track_caller]
    pub fn has_reached(&self, cell: Cell) -> bool {
        self.reached[cell]
    }

    /// Goes on until `cell` is reached, and gives the number of the wave there.
    ///
    /// # Panics
    /// Outside the grid, or if an earlier wave has passed it.
    #[track_caller]
    pub fn distance_to(&mut self, cell: Cell) -> Option<usize> {
        self.distance_in_layers((0, cell))
    }

    /// Goes on until a wave has a cell of `goals`, in the first layer, and gives its number.
    ///
    /// # Panics
    /// If the sizes differ.
    #[track_caller]
    pub fn distance_to_any(&mut self, goals: &BitGrid) -> Option<usize> {
        goals.assert_same_size(&self.reached);
        let is_met = |&(at, cells): &(usize, Tile)| {
            goals.tiles.get(at).is_some_and(|&goals| (goals & cells).any())
        };
        while !self.front.iter().any(is_met) {
            self.next()?;
        }
        Some(self.distance)
    }

    /// As [`distance_to`](Self::distance_to), for a cell of any layer.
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

    /// The cells of all waves so far, in the first layer.
    ///
    /// # Complexity
    /// O(cells / 64).
    pub fn reached(&self) -> BitGrid {
        self.reached_layers().swap_remove(0)
    }

    /// The cells of all waves so far, layer by layer.
    ///
    /// # Complexity
    /// O(cells / 64).
    pub fn reached_layers(&self) -> Vec<BitGrid> {
        let layers = self.reached.tiles.chunks(self.tiles_per_layer());
        layers.map(|tiles| BitGrid { tiles: tiles.into(), ..self.reached }).collect()
    }

    /// How many open cells no wave has come to.
    ///
    /// # Complexity
    /// O(cells / 64).
    pub fn count_unreached(&self) -> usize {
        self.tiles.iter().map(|tile| tile.0.count()).sum()
    }

    fn tiles_per_layer(&self) -> usize {
        if self.layer > 0 {
            self.layer
        } else {
            self.tiles.len()
        }
    }

    fn unstarted(open: &BitGrid) -> Self {
        let tiles = open.tiles.iter().map(|&open| (open, 0)).collect();
        let reached = BitGrid { tiles: vec![Tile::EMPTY; open.tiles.len()], ..*open };
        Self { reached, layer: 0, tiles, front: vec![], spare: vec![], distance: 0 }
    }

    fn start_at(&mut self, at: usize, cells: Tile) {
        self.tiles[at].0 = self.tiles[at].0 & !cells;
        self.reached.tiles[at] = cells;
        self.front.push((at, cells));
    }
}

impl Iterator for Waves {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let (tiles, next) = (&mut self.tiles[..], &mut self.spare);
        let reached = &mut self.reached.tiles[..tiles.len()];
        next.clear();
        for &(at, cells) in &self.front {
            let mut meet = |to: usize, met: Tile| {
                let Some((open, place)) = tiles.get_mut(to) else { return };
                let new = met & *open;
                // Most spills meet nothing, but a test within the tile mispredicts at dead ends.
                if to == at || new.any() {
                    (*open, reached[to]) = (*open & !new, reached[to] | new);
                    gather(next, place, to, new);
                }
            };
            step(self.reached.stride, at, cells, &mut meet);
            if self.layer > 0 {
                meet(at.wrapping_sub(self.layer), cells);
                meet(at + self.layer, cells);
            }
        }
        if next.is_empty() {
            return None;
        }
        std::mem::swap(&mut self.front, next);
        self.distance += 1;
        Some(self.front.iter().map(|it| it.1.count()).sum())
    }
}

/// Shows `meet` each tile that a step from these cells of tile `at` may enter, and where.
#[inline(always)]
pub(crate) fn step(stride: usize, at: usize, cells: Tile, mut meet: impl FnMut(usize, Tile)) {
    let [up, down, left, right] = cells.steps();
    meet(at, up | down | left | right);
    let [up, down, left, right] = cells.spills();
    meet(at - stride, up);
    meet(at + stride, down);
    meet(at - 1, left);
    meet(at + 1, right);
}

/// Adds cells of tile `at` to a front: to its entry at `place`, or to a new one. A place that is
/// left over from an earlier front fails the test, so none needs clearing. An empty entry is
/// taken back, without a branch.
#[inline(always)]
pub(crate) fn gather(front: &mut Vec<(usize, Tile)>, place: &mut usize, at: usize, cells: Tile) {
    match front.get_mut(*place) {
        Some(entry) if entry.0 == at => entry.1 = entry.1 | cells,
        _ => {
            *place = front.len();
            front.push((at, cells));
            front.truncate(*place + cells.any() as usize);
        }
    }
}
