//! The cells that hold water back, lowest first: coarse buckets, and a heap for the open one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKET_BITS: u32 = 12;

pub struct Shore<T> {
    lowest: i128,
    shift: u32,
    buckets: Vec<Vec<(T, u32)>>,
    open: usize,
    heap: BinaryHeap<Reverse<(T, u32)>>,
}

pub fn widened<T: TryInto<i128>>(height: T) -> i128 {
    height.try_into().ok().expect("a height is over 2^127")
}

impl<T: Copy + Ord + TryInto<i128>> Shore<T> {
    /// The buckets span just these heights: from zero, a narrow high band would share one.
    pub fn new(heights: &[T]) -> Self {
        let ends = |(low, high): (T, T), &height: &T| (low.min(height), high.max(height));
        let (low, high) = heights.iter().fold((heights[0], heights[0]), ends);
        let (lowest, span) = (widened(low), widened(high).abs_diff(widened(low)));
        let bits = BUCKET_BITS.min(heights.len().ilog2()).max(1);
        let shift = (u128::BITS - span.leading_zeros()).saturating_sub(bits);
        let buckets = vec![Vec::new(); (span >> shift) as usize + 1];
        Self { lowest, shift, buckets, open: 0, heap: BinaryHeap::new() }
    }

    pub fn push(&mut self, height: T, at: u32) {
        match (widened(height).abs_diff(self.lowest) >> self.shift) as usize {
            bucket if bucket > self.open => self.buckets[bucket].push((height, at)),
            _ => self.heap.push(Reverse((height, at))),
        }
    }

    /// The lowest cell. Most have ceased to matter when their bucket opens, and skip the heap.
    pub fn pop(&mut self, matters: impl Fn(u32) -> bool) -> Option<(T, u32)> {
        while self.heap.is_empty() {
            self.open += 1;
            let cells = std::mem::take(self.buckets.get_mut(self.open)?);
            self.heap.extend(cells.into_iter().filter(|&(_, at)| matters(at)).map(Reverse));
        }
        self.heap.pop().map(|lowest| lowest.0)
    }
}
