//! Water on any integer heights: the priority flood of Barnes, Lehman and Mulla (2014), where
//! uphill cells settle without queueing, after Zhou, Sun and Fu (2016).
//!
//! A cell is *settled* once its level is known, as the border's is from the start. The *shore* is
//! the settled cells beside unsettled ones. Water can leave only over it, so its lowest cell is an
//! outlet. What lies behind that and no higher is a *pool* at its level. What lies uphill of a
//! settled cell drains through it: that *slope* stays dry, and joins the shore only where it holds
//! something back.
//!
//! ```text
//!              #            The outlet at 3 fills the pool behind it.
//!          # # # ~ ~ #      The slope is climbed with no queue; its top joins the shore.
//!    # ~ ~ # # # # ~ #      The pool on the right waits for its own outlet, at 4.
//!    # ~ # # # # # # #
//!    # # # # # # # # #
//!    3 1 2 4 4 5 3 2 4
//! ```

use crate::radix_heap::{unsigned, RadixHeap};
use crate::Grid;

/// Cells taken from a stack at a time: enough to overlap their cache misses, and few enough to
/// stay in one neighbourhood.
const BATCH: usize = 64;

impl<T: Copy + Ord + TryInto<i128>> Grid<T> {
    /// The level of each cell after rain: the least, over all paths by sides to the border, of the
    /// path's highest cell.
    ///
    /// ```
    /// let heights = gridcore::Grid::from_vec((3, 3), vec![1, 5, 1, 6, -2, 7, 1, 8, 1]);
    /// assert_eq!(heights.water_levels()[(1, 1)], 5);
    /// ```
    ///
    /// # Panics
    /// On 2³² cells or more, or a height of 2¹²⁷ or more.
    ///
    /// # Complexity
    /// O(cells · log range) at worst, and nearly O(cells) on most heights.
    pub fn water_levels(&self) -> Self {
        let (mut levels, cols) = (self.values.clone(), self.cols);
        assert!(levels.len() < u32::MAX as usize, "the grid has too many cells");
        let lowest = self.border().map(|cell| self[cell]).fold(levels[0], T::min);
        let (mut shore, mut outlets) = (RadixHeap::above(lowest), Vec::new());
        // Shifted by a row, so that each cell has four entries around it. Those beyond the left
        // and right edges are other border cells, which are settled from the start.
        let mut unsettled = vec![false; levels.len() + 2 * cols];
        unsettled[cols..][..levels.len()].fill(true);
        for (row, col) in crate::grid::border(self.size()) {
            unsettled[(row + 1) * cols + col] = false;
            shore.push(self[(row, col)], (row * cols + col) as u32);
        }
        let around = |at: u32| [0, cols - 1, cols + 1, 2 * cols].map(|step| at as usize + step);
        let matters = |unsettled: &[bool], at| {
            around(at).iter().fold(false, |any, &next| any | unsettled[next])
        };
        let (mut pool, mut slope) = (Vec::new(), Vec::new());
        let [mut met, mut wet, mut dry] =
            [(); 3].map(|()| Batch { cells: [0; 4 * BATCH], count: 0 });
        while let Some(level) = shore.pop_lowest(&mut outlets, |&at| matters(&unsettled, at)) {
            pool.extend(outlets.iter().map(|&(_, at)| at));
            while !pool.is_empty() {
                for at in pool.drain(pool.len().saturating_sub(BATCH)..) {
                    for next in around(at) {
                        met.push_if(
                            std::mem::take(&mut unsettled[next]),
                            next.wrapping_sub(cols) as u32,
                        );
                    }
                }
                for &at in met.take() {
                    let height = &mut levels[at as usize];
                    wet.push_if(*height <= level, at);
                    dry.push_if(*height > level, at);
                    *height = level.max(*height);
                }
                pool.extend(wet.take());
                slope.extend(dry.take());
            }
            // Whatever lies uphill of a settled cell drains through it, and stays dry. Level ground
            // is left for a flood, which crosses a pitted plateau more cheaply.
            while !slope.is_empty() {
                for at in slope.drain(slope.len().saturating_sub(BATCH)..) {
                    let (height, mut holds_back) = (levels[at as usize], false);
                    for next in around(at) {
                        let (is_new, is_uphill) = (unsettled[next], levels[next - cols] > height);
                        met.push_if(is_new & is_uphill, (next - cols) as u32);
                        unsettled[next] = is_new & !is_uphill;
                        holds_back |= is_new & !is_uphill;
                    }
                    dry.push_if(holds_back, at);
                }
                slope.extend(met.take());
                for &at in dry.take().iter() {
                    shore.push(levels[at as usize], at);
                }
            }
        }
        Self::from_vec(self.size(), levels)
    }

    /// The sum of [level](Self::water_levels) minus height, at the same cost.
    ///
    /// ```
    /// let heights = gridcore::Grid::from_vec((3, 3), vec![1, 5, 1, 6, -2, 7, 1, 8, 1]);
    /// assert_eq!(heights.trapped_water(), 7);
    /// ```
    ///
    /// # Panics
    /// If that is over 64 bits.
    pub fn trapped_water(&self) -> u64 {
        let depth = |(&level, &height): (&T, &T)| unsigned(level) - unsigned(height);
        let total = self
            .water_levels()
            .values
            .iter()
            .zip(&self.values)
            .map(depth)
            .fold(0, u128::saturating_add);
        total.try_into().expect("the water is over 64 bits")
    }
}

/// A short list that is pushed to without a branch, which noise would mispredict.
struct Batch {
    cells: [u32; 4 * BATCH],
    count: usize,
}

impl Batch {
    #[inline]
    fn push_if(&mut self, is_wanted: bool, at: u32) {
        self.cells[self.count % (4 * BATCH)] = at;
        self.count += usize::from(is_wanted);
    }

    #[inline]
    fn take(&mut self) -> &[u32] {
        &self.cells[..std::mem::take(&mut self.count)]
    }
}
