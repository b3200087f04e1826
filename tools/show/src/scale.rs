//! Scales a grid down so that what is thin stays visible.
//!
//! A square block of cells becomes one. Most blocks show their commonest kind, but a wall one cell
//! thick is never that, and nor is the leak in it. So each cell first gets a rank from the runs
//! that it is in, and a block shows the kind of its highest rank. If two kinds share that, the
//! block is mixed.
//!
//! ```text
//! ...... ...... ......
//! ###### ##.### ######   →   # ~ #
//! ...... ...... ......
//! ```

use gridcore::{Cell, Grid};

/// Cells of one kind look alike.
pub type Kind = u32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// Part of something wider than a block.
    Broad,
    Speck,
    /// Thin one way and long the other, or a break in a long run.
    Line,
    /// Of a kind that must show, and in no line.
    Vital,
}

pub enum Block {
    /// It looks as this cell does.
    Like(Cell),
    /// A cell of each kind, the highest in rank first.
    Mixed(Vec<Cell>),
}

/// One kind in a block.
struct Share {
    kind: Kind,
    count: usize,
    rank: Rank,
    cell: Cell,
}

pub fn blocks(kinds: &Grid<Kind>, step: usize, vital: Option<Kind>) -> Grid<Block> {
    let ((rows, cols), runs) = (kinds.size(), Runs::of(kinds, step));
    let mut shares: Vec<Share> = Vec::new();
    Grid::from_fn((rows.div_ceil(step), cols.div_ceil(step)), |(top, left)| {
        shares.clear();
        let (start, end) = (left * step, cols.min((left + 1) * step));
        for row in top * step..rows.min((top + 1) * step) {
            let mut col = start;
            for run in kinds.row(row)[start..end].chunk_by(|a, b| a == b) {
                let (kind, count) = (run[0], run.len());
                let rank = rank_of(&runs.flags[row * cols + col..][..count]);
                let rank =
                    if Some(kind) == vital && rank < Rank::Line { Rank::Vital } else { rank };
                match shares.iter_mut().find(|share| share.kind == kind) {
                    Some(share) => {
                        (share.count, share.rank) = (share.count + count, share.rank.max(rank))
                    }
                    None => shares.push(Share { kind, count, rank, cell: (row, col) }),
                }
                col += count;
            }
        }
        shares.sort_by_key(|share| std::cmp::Reverse((share.rank, share.count)));
        match &shares[..] {
            // In noise, the commonest kind makes lines by chance.
            [first, second, ..]
                if second.rank != Rank::Broad
                    && (first.rank == second.rank || 2 * first.count > step * step) =>
            {
                Block::Mixed(shares.iter().map(|share| share.cell).collect())
            }
            _ => Block::Like(shares[0].cell),
        }
    })
}

/// The highest among cells with these flags.
fn rank_of(flags: &[u8]) -> Rank {
    let rank = |&flags: &u8| match flags {
        _ if flags & BREAK != 0 || flags == SHORT | LONG => Rank::Line,
        SHORT => Rank::Speck,
        _ => Rank::Broad,
    };
    flags.iter().map(rank).max().unwrap_or(Rank::Broad)
}

const SHORT: u8 = 1;
const LONG: u8 = 2;
const BREAK: u8 = 4;

/// For each cell, flags for the runs of its kind that it is in.
struct Runs {
    flags: Vec<u8>,
    step: usize,
}

impl Runs {
    fn of(kinds: &Grid<Kind>, step: usize) -> Self {
        let ((rows, cols), kinds) = (kinds.size(), kinds.values());
        let mut runs = Self { flags: vec![0; kinds.len()], step };
        for row in 0..rows {
            runs.scan(kinds, row * cols, 1, cols, true);
        }
        for col in 0..cols {
            runs.scan(kinds, col, cols, rows, true);
            runs.scan(kinds, col, cols + 1, rows.min(cols - col), false);
            runs.scan(kinds, col, cols - 1, rows.min(col + 1), false);
        }
        for row in 1..rows {
            let length = cols.min(rows - row);
            runs.scan(kinds, row * cols, cols + 1, length, false);
            runs.scan(kinds, row * cols + cols - 1, cols - 1, length, false);
        }
        runs
    }

    /// Along one row, column or diagonal. Every corner is short on a diagonal, so there only
    /// breaks count.
    fn scan(
        &mut self,
        kinds: &[Kind],
        first: usize,
        stride: usize,
        length: usize,
        is_straight: bool,
    ) {
        let (step, long) = (self.step, 2 * self.step + 4);
        let kind = |at: usize| kinds[first + at * stride];
        let mut flag = |run: std::ops::Range<usize>, flag: u8| {
            for at in run {
                self.flags[first + at * stride] |= flag;
            }
        };
        let run_end = |start: usize| {
            let own = kinds.get(first + start * stride);
            (start..length).find(|&at| Some(&kinds[first + at * stride]) != own)
        };
        let (mut start, mut length_before, mut last_long) = (0, 0, None);
        while start < length {
            let end = run_end(start).unwrap_or(length);
            if end - start >= long {
                if let Some((other, other_end)) = last_long.replace((kind(start), end))
                    && other == kind(start)
                    && start - other_end <= step
                {
                    for at in (other_end..start).filter(|&at| kind(at) != other) {
                        flag(at..at + 1, BREAK);
                    }
                }
                if is_straight {
                    flag(start..end, LONG);
                }
            } else if end - start <= step && is_straight {
                // The margin outside a thin wall is not itself something thin.
                let is_margin = start == 0 && run_end(end).unwrap_or(length) - end <= step
                    || end == length && length_before <= step;
                if !is_margin {
                    flag(start..end, SHORT);
                }
            }
            (start, length_before) = (end, end - start);
        }
    }
}
