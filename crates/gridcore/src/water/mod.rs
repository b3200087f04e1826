//! Water on any integer heights: the priority flood of Barnes, Lehman and Mulla (2014), where
//! uphill cells settle without queueing, after Zhou, Sun and Fu (2016).

mod shore;

use crate::Grid;
use shore::{widened, Shore};

impl<T: Copy + Ord + TryInto<i128>> Grid<T> {
    /// The level of each cell after rain: the least, over all paths by sides to the border, of the
    /// path's highest cell. O(cells · log cells) at worst, and nearly O(cells) on most heights.
    /// Panics on 2³² cells or more, or a height of 2¹²⁷ or more.
    ///
    /// ```
    /// let heights = gridcore::Grid::from_vec((3, 3), vec![1, 5, 1, 6, -2, 7, 1, 8, 1]);
    /// assert_eq!(heights.water_levels()[(1, 1)], 5);
    /// ```
    pub fn water_levels(&self) -> Self {
        let (mut levels, cols) = (self.values.clone(), self.cols);
        assert!(levels.len() < u32::MAX as usize, "the grid has too many cells");
        let mut shore = Shore::new(&levels);
        // Shifted by a row, so that each cell has four entries around it. Those beyond the left
        // and right edges are other border cells, which are settled from the start.
        let mut unsettled = vec![false; levels.len() + 2 * cols];
        unsettled[cols..][..levels.len()].fill(true);
        for (row, col) in crate::grid::border(self.size()) {
            unsettled[(row + 1) * cols + col] = false;
            shore.push(self[(row, col)], (row * cols + col) as u32);
        }
        let around = |at: u32| [0, cols - 1, cols + 1, 2 * cols].map(|step| at as usize + step);
        let (mut pool, mut slope) = (Queue::new(levels.len()), Queue::new(levels.len()));
        let matters = |unsettled: &[bool], at| {
            around(at).iter().fold(false, |any, &next| any | unsettled[next])
        };
        while let Some((level, outlet)) = shore.pop(|at| matters(&unsettled, at)) {
            pool.push_if(true, outlet);
            while let Some(at) = pool.pop() {
                levels[at as usize] = level;
                for next in around(at) {
                    let is_new = std::mem::take(&mut unsettled[next]);
                    let next = next.wrapping_sub(cols);
                    let is_under = levels.get(next).is_some_and(|&height| height <= level);
                    pool.push_if(is_new & is_under, next as u32);
                    slope.push_if(is_new & !is_under, next as u32);
                }
            }
            // Whatever lies uphill of a settled cell drains through it, and stays dry.
            while let Some(at) = slope.pop() {
                let (height, mut holds_back) = (levels[at as usize], false);
                for next in around(at) {
                    let (is_new, is_uphill) = (unsettled[next], levels[next - cols] >= height);
                    slope.push_if(is_new & is_uphill, (next - cols) as u32);
                    unsettled[next] = is_new & !is_uphill;
                    holds_back |= is_new & !is_uphill;
                }
                if holds_back {
                    shore.push(height, at);
                }
            }
        }
        Self::from_vec(self.size(), levels)
    }

    /// The sum of [level](Self::water_levels) minus height, at the same cost. Panics if that is
    /// over 64 bits.
    ///
    /// ```
    /// let heights = gridcore::Grid::from_vec((3, 3), vec![1, 5, 1, 6, -2, 7, 1, 8, 1]);
    /// assert_eq!(heights.trapped_water(), 7);
    /// ```
    pub fn trapped_water(&self) -> u64 {
        let depth = |(&level, &height): (&T, &T)| widened(level).abs_diff(widened(height));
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

/// First in, first out, and pushed to without a branch, which noise would mispredict.
struct Queue {
    cells: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Queue {
    fn new(most: usize) -> Self {
        Self { cells: vec![0; most + 1], head: 0, tail: 0 }
    }

    #[inline]
    fn push_if(&mut self, is_wanted: bool, at: u32) {
        self.cells[self.tail] = at;
        self.tail += usize::from(is_wanted);
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        if self.head == self.tail {
            (self.head, self.tail) = (0, 0);
            return None;
        }
        self.head += 1;
        Some(self.cells[self.head - 1])
    }
}
