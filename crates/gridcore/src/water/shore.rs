//! The cells that hold water back, lowest first: a radix heap in base 64.
//!
//! A cell waits under the highest digit in which its height differs from the present level. So
//! neither a narrow band of heights, nor an outlier, nor ties can crowd one bucket for long.

const BITS: usize = 6;
const PLACES: usize = 128_usize.div_ceil(BITS);

pub struct Shore<T> {
    level: u128,
    /// By place, then digit; lower buckets hold lower cells.
    buckets: Vec<Vec<(T, u32)>>,
    occupied: [u64; PLACES],
}

/// Keeps the order of heights, and their differences.
pub fn unsigned<T: TryInto<i128>>(height: T) -> u128 {
    height.try_into().ok().expect("a height is 2^127 or more").abs_diff(i128::MIN)
}

impl<T: Copy + TryInto<i128>> Shore<T> {
    pub fn new() -> Self {
        Self { level: 0, buckets: vec![Vec::new(); PLACES << BITS], occupied: [0; PLACES] }
    }

    /// The height must not be below that of the last cells taken.
    #[inline]
    pub fn push(&mut self, height: T, at: u32) {
        let key = unsigned(height);
        let place = ((key ^ self.level) | 1).ilog2() as usize / BITS;
        let digit = (key >> (place * BITS)) as usize % 64;
        self.occupied[place] |= 1 << digit;
        self.buckets[place << BITS | digit].push((height, at));
    }

    /// Takes the lowest height with all of its cells. Most have ceased to matter by then.
    pub fn pop(&mut self, matters: impl Fn(u32) -> bool) -> Option<(T, Vec<(T, u32)>)> {
        loop {
            let place = self.occupied.iter().position(|&digits| digits != 0)?;
            let digit = self.occupied[place].trailing_zeros() as usize;
            self.occupied[place] ^= 1 << digit;
            let mut cells = std::mem::take(&mut self.buckets[place << BITS | digit]);
            cells.retain(|&(_, at)| matters(at));
            let Some(lowest) = cells.iter().map(|cell| unsigned(cell.0)).min() else { continue };
            self.level = lowest;
            cells.retain(|&(height, at)| {
                unsigned(height) == lowest || {
                    self.push(height, at);
                    false
                }
            });
            return Some((cells[0].0, cells));
        }
    }
}
