//! Components that join as cells are added: union-find by size, with path halving.

use crate::grid::{area, offset};
use crate::{Cell, Neighbours, Size};
use std::cell::Cell as Shared;

/// The components of a set of cells that grows one cell at a time. For cells that are taken away,
/// add them in the reverse order.
///
/// ```
/// use gridcore::{GrowingComponents, Neighbours::Four};
/// let mut land = GrowingComponents::new((3, 3), Four);
/// land.extend([(0, 0), (0, 2)]);
/// assert_eq!((land.count(), land.are_joined((0, 0), (0, 2))), (2, false));
/// land.add((0, 1));
/// assert_eq!((land.count(), land.size_at((0, 0)), land.size_at((2, 2))), (1, 3, 0));
/// ```
///
/// # Panics
/// On a cell outside the grid.
///
/// # Complexity
/// Each call after `new` takes nearly O(1).
#[derive(Clone, Debug)]
pub struct GrowingComponents {
    size: Size,
    neighbours: Neighbours,
    /// A question shortens the paths too, so these change behind a shared reference.
    parents: Vec<Shared<u32>>,
    /// For a root, its component's cells. It is 0 just for a cell that was not added.
    sizes: Vec<u32>,
    count: usize,
}

impl GrowingComponents {
    /// Starts with no cell of a grid of `size`.
    ///
    /// # Panics
    /// If a side is 0, or on 2³² cells or more.
    #[track_caller]
    pub fn new(size: Size, neighbours: Neighbours) -> Self {
        let cells = area(size);
        assert!(u32::try_from(cells).is_ok(), "{} cells are 2^32 or more", cells);
        let parents = (0..cells as u32).map(Shared::new).collect();
        Self { size, neighbours, parents, sizes: vec![0; cells], count: 0 }
    }

    /// Adds `cell`, and joins it to its neighbours that were added. Says whether it was new.
    #[track_caller]
    pub fn add(&mut self, cell: Cell) -> bool {
        let mut root = offset(self.size, cell);
        if self.sizes[root] > 0 {
            return false;
        }
        self.sizes[root] = 1;
        self.count += 1;
        for neighbour in self.neighbours.within(self.size, cell) {
            let mut other = self.root(neighbour);
            if other != root && self.sizes[other] > 0 {
                if self.sizes[other] > self.sizes[root] {
                    std::mem::swap(&mut root, &mut other);
                }
                self.parents[other].set(root as u32);
                self.sizes[root] += self.sizes[other];
                self.count -= 1;
            }
        }
        true
    }

    /// How many components there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of cells in the component of `cell`, or 0 if that was not added.
    #[track_caller]
    pub fn size_at(&self, cell: Cell) -> usize {
        self.sizes[self.root(cell)] as usize
    }

    /// Whether both cells were added, and lie in one component.
    #[track_caller]
    pub fn are_joined(&self, one: Cell, other: Cell) -> bool {
        self.root(one) == self.root(other) && self.size_at(one) > 0
    }

    #[track_caller]
    fn root(&self, cell: Cell) -> usize {
        let mut at = offset(self.size, cell);
        while self.parents[at].get() as usize != at {
            let grandparent = self.parents[self.parents[at].get() as usize].get();
            self.parents[at].set(grandparent);
            at = grandparent as usize;
        }
        at
    }
}

/// Adds each of the cells.
impl Extend<Cell> for GrowingComponents {
    #[track_caller]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.add(cell);
        }
    }
}
