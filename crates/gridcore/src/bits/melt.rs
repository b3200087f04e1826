//! A shape that melts where outside air touches it.

use super::{BitGrid, Flood, Tile};

/// Melts a shape hour by hour, and yields the number of cells that each hour takes.
///
/// In an hour, all cells with enough sides on outside air melt at once. Outside air surrounds the
/// grid; enclosed air joins it in the hour after it is opened. The iterator ends at the first hour
/// that would change nothing.
///
/// ```
/// use gridcore::{BitGrid, Grid, Melting};
/// let block = BitGrid::new(&Grid::new((3, 3), true), |&cheese| cheese);
/// assert_eq!(Melting::new(block, 2).collect::<Vec<_>>(), [4, 4, 1]);
/// ```
///
/// # Complexity
/// All hours together take O(cells), as only tiles beside a change are looked at.
#[derive(Clone)]
pub struct Melting {
    shape: BitGrid,
    sides: usize,
    air: Flood,
    /// The first `waiting` are the tiles that air touched in the last hour, each once.
    touched: Vec<usize>,
    waiting: usize,
    is_touched: Vec<bool>,
    melted: Vec<(usize, Tile)>,
}

impl Melting {
    /// Starts to melt `shape`, whose cells need `sides` on outside air.
    ///
    /// ```
    /// use gridcore::{BitGrid, Grid, Melting};
    /// let block = BitGrid::new(&Grid::new((4, 4), true), |&cheese| cheese);
    /// assert_eq!(Melting::new(block, 1).count(), 2);
    /// ```
    ///
    /// # Panics
    /// Unless `sides` is from 1 to 4.
    ///
    /// # Complexity
    /// O(cells).
    #[track_caller]
    pub fn new(shape: BitGrid, sides: usize) -> Self {
        assert!((1..=4).contains(&sides), "a cell has 1 to 4 sides, not {}", sides);
        let mut air = Flood::new(&shape);
        air.spread(&shape);
        let touched = (shape.stride..shape.tiles.len()).collect();
        let (waiting, is_touched) = (shape.inner().len(), vec![false; shape.tiles.len()]);
        Self { shape, sides, air, touched, waiting, is_touched, melted: Vec::new() }
    }

    /// What has not melted yet. With 3 or 4 sides, some may never melt.
    ///
    /// ```
    /// use gridcore::{BitGrid, Grid, Melting};
    /// let block = BitGrid::new(&Grid::new((2, 2), true), |&cheese| cheese);
    /// let mut melting = Melting::new(block, 3);
    /// assert_eq!((melting.next(), melting.remaining().count()), (None, 4));
    /// ```
    ///
    /// # Complexity
    /// O(1).
    pub fn remaining(&self) -> &BitGrid {
        &self.shape
    }
}

impl Iterator for Melting {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let Self { shape, sides, air, touched, waiting, is_touched, melted } = self;
        for &at in &touched[..*waiting] {
            is_touched[at] = false;
            let cells = shape.tiles[at] & Tile::at_least(*sides, air.dry.exposed(at));
            if cells.any() {
                melted.push((at, cells));
            }
        }
        let (mut count, mut listed) = (0, 0);
        for (at, cells) in melted.drain(..) {
            count += cells.count();
            shape.tiles[at] = shape.tiles[at] & !cells;
            air.pour(shape, at, cells, |tile, met| {
                // Written without a branch, which noise would mispredict.
                touched[listed] = tile;
                listed += usize::from(met.any() & !is_touched[tile]);
                is_touched[tile] |= met.any();
            });
        }
        *waiting = listed;
        (count > 0).then_some(count)
    }
}
