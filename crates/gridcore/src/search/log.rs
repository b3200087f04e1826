//! The visits of a search, in order.

use super::kernels::Observer;

/// A visit's mark is its index plus 1.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// For each visit, its state's number.
    pub numbers: Vec<usize>,
    /// For each visit, the mark of the one that led to it.
    pub parents: Vec<u32>,
    /// For each level, its first visit.
    pub level_starts: Vec<u32>,
    /// For each level, its distance.
    pub distances: Vec<usize>,
}

impl<S> Observer<S> for Log {
    type Mark = u32;

    #[inline(always)]
    fn visit(&mut self, _: &S, number: usize, distance: usize, parent: u32) -> u32 {
        let visit = self.numbers.len();
        if self.distances.last() != Some(&distance) {
            self.distances.push(distance);
            self.level_starts.push(visit as u32);
        }
        self.numbers.push(number);
        self.parents.push(parent);
        u32::try_from(visit + 1).expect("a search keeps fewer than 2^32 states")
    }

    #[inline(always)]
    fn has_enough(&self, _: u128) -> bool {
        false
    }
}
