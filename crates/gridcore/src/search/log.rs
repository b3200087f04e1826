//! The visits of a search, in 4 bytes each where it can: fresh pages are a third of its time.
//!
//! Breadth first, a visit's parent is that of the visit before, or one soon after it. That *stride*
//! fits in the bits that a state's number leaves free. Any other parent is listed apart, as a jump.
//!
//! ```text
//!    parents   0 1 1 2 4 3      strides   0 1 0 1 2 full      jumps   3
//! ```

use super::kernels::Observer;

/// A visit's mark is its index plus 1.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// A state's number, above a stride. Appending is quicker than writing all over a table.
    pub visits: Vec<u32>,
    stride_bits: u32,
    /// The parents of the visits whose stride has all its bits set.
    jumps: Vec<u32>,
    last_parent: u32,
    /// The last mark of each level.
    pub level_ends: Vec<u32>,
    /// Of the last levels. Those before them have their own index as their distance.
    distances: Vec<usize>,
}

impl<S> Observer<S> for Log {
    fn visit(&mut self, _: S, number: u32, parent: u32) -> u32 {
        let full = (1 << self.stride_bits) - 1;
        let stride = parent.wrapping_sub(self.last_parent).min(full);
        if stride == full {
            self.jumps.push(parent);
        }
        self.last_parent = parent;
        self.visits.push(number << self.stride_bits | stride);
        self.visits.len() as u32
    }

    fn end_level(&mut self, distance: usize) -> bool {
        let end = self.visits.len() as u32;
        if end > *self.level_ends.last().unwrap_or(&0) {
            if distance != self.level_ends.len() {
                self.distances.push(distance);
            }
            self.level_ends.push(end);
        }
        true
    }
}

impl Log {
    pub fn new(states: usize) -> Self {
        let visits = Vec::with_capacity(states.min(1 << 22));
        Self { visits, stride_bits: (states as u32 | 1).leading_zeros(), ..Self::default() }
    }

    pub fn number(&self, visit: usize) -> usize {
        (self.visits[visit] >> self.stride_bits) as usize
    }

    /// For each visit, its parent's mark.
    pub fn parents(&self) -> Vec<u32> {
        let (full, mut jumps, mut parent) = ((1 << self.stride_bits) - 1, self.jumps.iter(), 0);
        let next = |stride| {
            parent = if stride == full { *jumps.next().unwrap() } else { parent + stride };
            parent
        };
        self.visits.iter().map(|visit| visit & full).map(next).collect()
    }

    pub fn distance(&self, level: usize) -> usize {
        let plain = self.level_ends.len() - self.distances.len();
        level.checked_sub(plain).map_or(level, |at| self.distances[at])
    }
}
