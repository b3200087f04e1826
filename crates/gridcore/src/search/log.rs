//! The visits of a search, in order.

use super::kernels::Observer;

/// A visit's mark is its index plus 1.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The low halves of the states' numbers.
    numbers: Vec<u32>,
    /// Their high halves, up to the last that is not 0. Most searches have none.
    high_halves: Vec<u32>,
    /// For each visit, the mark of the one that led to it.
    pub parents: Vec<u32>,
    /// For each level, its first visit.
    pub level_starts: Vec<u32>,
    /// For each level, its distance.
    pub distances: Vec<usize>,
}

impl Log {
    pub fn number(&self, visit: usize) -> usize {
        let high = self.high_halves.get(visit).map_or(0, |&high| u64::from(high));
        (high << 32 | u64::from(self.numbers[visit])) as usize
    }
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
        if number > u32::MAX as usize {
            self.high_halves.resize(visit, 0);
            self.high_halves.push((number as u64 >> 32) as u32);
        }
        self.numbers.push(number as u32);
        self.parents.push(parent);
        u32::try_from(visit + 1).expect("a search keeps fewer than 2^32 states")
    }

    #[inline(always)]
    fn has_enough(&self, _: u128) -> bool {
        false
    }
}
