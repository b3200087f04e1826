//! Runs of member cells in a row, 64 cells at a time, and the union-find that joins them.

use crate::bitmask::packed;
use crate::Grid;

/// Up to 64 cells of a row, from the lowest bit.
#[derive(Clone, Debug)]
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

/// Cuts each row into runs of members that are `alike`. Gives the spans, and each run as its own
/// parent.
pub fn cut<T>(
    grid: &Grid<T>,
    is_member: impl Fn(&T) -> bool,
    alike: impl Fn(&T, &T) -> bool,
) -> (Vec<Span>, Vec<u32>) {
    assert!(grid.values.len() < u32::MAX as usize, "the grid has too many cells");
    let (mut spans, mut runs) = (Vec::with_capacity(grid.rows * grid.cols.div_ceil(64)), 0);
    for row in grid.values.chunks(grid.cols) {
        let mut carry = 0;
        for (values, col) in row.chunks(64).zip((0..).step_by(64)) {
            let members = packed(values.iter().map(&is_member));
            let unlike = packed(values.windows(2).map(|pair| !alike(&pair[0], &pair[1]))) << 1
                | u64::from(col > 0 && !alike(&row[col - 1], &values[0]));
            let follows = members << 1 | carry;
            let goes_on = members & follows & !unlike;
            let (starts, stops) = (members & !goes_on, follows & !goes_on);
            spans.push(Span { members, starts, stops, earlier: runs });
            runs += starts.count_ones();
            carry = members >> 63;
        }
    }
    (spans, (0..=runs).collect())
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
