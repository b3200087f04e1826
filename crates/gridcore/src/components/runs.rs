//! Runs of member cells in a row, 64 cells at a time, and the union-find that joins them.

/// Up to 64 cells of a row, from the lowest bit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub members: u64,
    /// The first cell of each run.
    pub starts: u64,
    /// The cells just right of a run's last.
    pub stops: u64,
    /// The runs that start earlier. They are numbered from 1.
    pub earlier: u32,
}

impl Span {
    /// The last run to start at `bit` or before.
    #[inline]
    pub fn run_at(&self, bit: u32) -> u32 {
        self.earlier + (self.starts << (63 - bit)).count_ones()
    }

    /// For each cell: 0 if it is no member, 1 in the run that came in from the left, and one more
    /// in each later run.
    #[inline]
    pub fn ranks(&self) -> [u8; 64] {
        const ONES: u64 = u64::MAX / 255;
        // Each of eight bits becomes a byte of 0 or 1.
        let spread = |bits: u8| {
            ((((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + ONES * 127) >> 7) & ONES
        };
        let (mut ranks, mut last) = ([0; 64], 1);
        let eights = self.starts.to_le_bytes().map(spread);
        for ((ranks, starts), &members) in
            ranks.chunks_exact_mut(8).zip(eights).zip(&self.members.to_le_bytes())
        {
            let sums = (starts + last).wrapping_mul(ONES);
            ranks.copy_from_slice(&(sums & (spread(members) * 255)).to_le_bytes());
            last = sums >> 56;
        }
        ranks
    }
}

/// A bit for each of up to 64 answers.
#[inline]
pub fn packed(answers: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; 64];
    bytes.iter_mut().zip(answers).for_each(|(byte, answer)| *byte = u8::from(answer));
    bytes.chunks_exact(8).rev().fold(0, |word, eight| {
        // The product gathers the low bit of each byte in its top byte.
        let eight = u64::from_le_bytes(eight.try_into().unwrap());
        word << 8 | eight.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The positions of a word's ones.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = word.trailing_zeros();
        word &= word.checked_sub(1)?;
        Some(bit)
    })
}

/// Rem's union with splicing. A parent is never later than its child.
#[inline]
pub fn join(parents: &mut [u32], mut a: u32, mut b: u32) {
    loop {
        let (above_a, above_b) = (parents[a as usize], parents[b as usize]);
        let (later, above) = if above_a > above_b { (a, above_a) } else { (b, above_b) };
        let lower = above_a.min(above_b);
        parents[later as usize] = lower;
        if above == lower || above == later {
            return;
        }
        (a, b) = (above, lower);
    }
}
