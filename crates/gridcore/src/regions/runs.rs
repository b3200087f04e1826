//! Runs of member cells in a row, 64 cells at a time, and the union-find that joins them.

use crate::bitmask::packed;
use crate::Grid;

/// 64 cells in reading order, from the lowest bit. A span goes on past the end of a row, so a
/// narrow grid wastes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub members: u64,
    /// The first cell of each run.
    pub starts: u64,
    /// The cells just right of a run's last, in the same row.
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

    /// The last run to start before `bit`.
    #[inline]
    pub fn run_before(&self, bit: u32) -> u32 {
        self.earlier + (self.starts & ((1 << bit) - 1)).count_ones()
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

/// The cells that lie a row above those of span `at`.
#[inline(always)]
pub fn above(spans: &[Span], at: usize, cols: usize) -> Span {
    let back = |count: usize| at.checked_sub(count).map_or_else(Span::default, |at| spans[at]);
    let (high, low, shift) = (back(cols / 64), back(cols / 64 + 1), cols % 64);
    let shifted = |high: u64, low: u64| high << shift | low >> 1 >> (63 - shift);
    Span {
        members: shifted(high.members, low.members),
        starts: shifted(high.starts, low.starts),
        stops: shifted(high.stops, low.stops),
        earlier: high.earlier - shifted(0, low.starts).count_ones(),
    }
}

/// For each span in turn: its cells that start a row, and those in a row with an odd number.
pub fn row_masks(cols: usize) -> impl Iterator<Item = (u64, u64)> {
    let (mut next_row, mut is_odd) = (0, true);
    std::iter::repeat_with(move || {
        let (mut firsts, mut odd) = (0, if is_odd { u64::MAX } else { 0 });
        while next_row < 64 {
            firsts |= 1 << next_row;
            odd ^= u64::MAX << next_row;
            next_row += cols;
        }
        next_row -= 64;
        is_odd = odd >> 63 == 1;
        (firsts, odd)
    })
}

/// Cuts each row into runs of members. Gives the spans, and each run as its own parent.
///
/// `unlike_left` gives the cells of a span that do not join their left neighbour. It gets the
/// offset of the span's first cell, its values, and the cells that start a row.
#[track_caller]
pub fn cut<T>(
    grid: &Grid<T>,
    is_member: impl Fn(&T) -> bool,
    unlike_left: impl Fn(usize, &[T], u64) -> u64,
) -> (Vec<Span>, Vec<u32>) {
    let cells = grid.values.len();
    assert!(cells < u32::MAX as usize, "{} cells are 2^32 - 1 or more", cells);
    let (mut spans, mut runs, mut carry) = (Vec::with_capacity(cells.div_ceil(64)), 0, 0);
    for (values, (firsts, _)) in grid.values.chunks(64).zip(row_masks(grid.cols)) {
        let first = 64 * spans.len();
        let members = packed(values.iter().map(&is_member));
        let unlike = unlike_left(first, values, firsts);
        let follows = (members << 1 | carry) & !firsts;
        let goes_on = members & follows & !unlike;
        let (starts, stops) = (members & !goes_on, follows & !goes_on);
        spans.push(Span { members, starts, stops, earlier: runs });
        runs += starts.count_ones();
        carry = members >> 63;
    }
    (spans, (0..runs + 1).collect())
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
