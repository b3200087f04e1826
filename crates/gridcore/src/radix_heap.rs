//! A queue for keys that never fall below the last one taken: a radix heap in base 64.
//!
//! An entry waits under the highest digit in which its key differs from the present level. So
//! neither a narrow band of keys, nor an outlier, nor ties can crowd one bucket for long, and
//! small steps land straight in a bucket of their own.

const BITS: usize = 6;
const PLACES: usize = 128_usize.div_ceil(BITS);

pub struct RadixHeap<K, V> {
    level: K,
    /// By place, then digit; lower buckets hold lower keys.
    buckets: Vec<Vec<(K, V)>>,
    occupied: [u64; PLACES],
}

/// Keeps the order of integers, and their differences.
pub fn unsigned<K: TryInto<i128>>(key: K) -> u128 {
    key.try_into().ok().expect("a value is 2^127 or more").abs_diff(i128::MIN)
}

impl<K: Copy + Ord + TryInto<i128>, V: Copy> RadixHeap<K, V> {
    /// For keys of at least `level`.
    pub fn above(level: K) -> Self {
        Self { level, buckets: Vec::new(), occupied: [0; PLACES] }
    }

    #[inline(always)]
    pub fn push(&mut self, key: K, value: V) {
        let wide = unsigned(key);
        let (place, digit) = match wide ^ unsigned(self.level) {
            0..=63 => (0, wide as usize % 64),
            difference => {
                let place = difference.ilog2() as usize / BITS;
                (place, (wide >> (place * BITS)) as usize % 64)
            }
        };
        if self.buckets.len() <= place << BITS {
            self.buckets.resize((place + 1) << BITS, Vec::new());
        }
        self.occupied[place] |= 1 << digit;
        self.buckets[place << BITS | digit].push((key, value));
    }

    /// Whether some entry is lower than `key` by a whole place, so that `key` cannot be next.
    #[inline(always)]
    pub fn is_far(&self, key: K) -> bool {
        let difference = unsigned(key) ^ unsigned(self.level);
        self.lowest_place().is_some_and(|place| difference >> (place * BITS) >= 64)
    }

    #[inline(always)]
    fn lowest_place(&self) -> Option<usize> {
        self.occupied.iter().position(|&digits| digits != 0)
    }

    /// Puts the lowest entries in `lowest`, in order, and gives the first key. They share that key
    /// unless they are at most `few`, which are sorted faster than spread. Entries that have ceased
    /// to matter are dropped on the way. Small buckets are reused; large ones give memory back.
    #[inline(always)]
    pub fn pop(
        &mut self,
        lowest: &mut Vec<(K, V)>,
        few: usize,
        matters: impl Fn(V) -> bool,
    ) -> Option<K> {
        loop {
            let place = self.lowest_place()?;
            let digit = self.occupied[place].trailing_zeros() as usize;
            self.occupied[place] ^= 1 << digit;
            lowest.clear();
            lowest.shrink_to(1024);
            std::mem::swap(lowest, &mut self.buckets[place << BITS | digit]);
            lowest.retain(|entry| matters(entry.1));
            let Some(level) = lowest.iter().map(|entry| entry.0).min() else { continue };
            self.level = level;
            if place == 0 {
                return Some(level);
            } else if lowest.len() <= few {
                lowest.sort_by_key(|entry| entry.0);
                return Some(level);
            }
            for &(key, value) in lowest.iter() {
                self.push(key, value);
            }
        }
    }

    /// [`pop`](Self::pop) for one key, and a caller whose own loops it would slow if inlined.
    #[inline(never)]
    pub fn pop_apart(
        &mut self,
        lowest: &mut Vec<(K, V)>,
        matters: impl Fn(V) -> bool,
    ) -> Option<K> {
        self.pop(lowest, 1, matters)
    }
}
