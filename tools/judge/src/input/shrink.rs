//! Makes a failing input smaller, one valid step at a time.

use super::board::Board;
use super::shape::{Shape, nearer};
use anyhow::Result;
use std::time::Instant;

pub struct Shrinker<'a, F> {
    pub shape: &'a Shape,
    pub boards: Vec<Board>,
    pub deadline: Instant,
    /// Whether this text fails as the first one did.
    pub still_fails: F,
}

impl<F: FnMut(String) -> Result<bool>> Shrinker<'_, F> {
    /// Goes on until no step helps, or to the deadline.
    pub fn run(&mut self) -> Result<()> {
        loop {
            let before = self.boards.clone();
            for case in (0..self.boards.len()).rev() {
                let mut fewer = self.boards.clone();
                fewer.remove(case);
                if fewer.is_empty() || !self.offer_all(fewer)? {
                    self.drop_slices(case)?;
                    self.lower_numbers(case)?;
                    self.simplify_cells(case)?;
                }
            }
            if self.boards == before {
                return Ok(());
            }
        }
    }

    fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }

    fn offer_all(&mut self, boards: Vec<Board>) -> Result<bool> {
        let is_taken = !self.is_late() && (self.still_fails)(self.shape.text(&boards))?;
        if is_taken {
            self.boards = boards;
        }
        Ok(is_taken)
    }

    fn offer(&mut self, case: usize, board: Board) -> Result<bool> {
        if board == self.boards[case] || !self.shape.allows(&board) {
            return Ok(false);
        }
        let mut boards = self.boards.clone();
        boards[case] = board;
        self.offer_all(boards)
    }

    /// Drops runs of layers, rows and columns, the longest first.
    fn drop_slices(&mut self, case: usize) -> Result<()> {
        let is_square = self.shape.is_square();
        for length in halvings(self.boards[case].sides.into_iter().max().unwrap_or(1)) {
            for axis in 0..3 {
                let mut start = 0;
                while start + length <= self.boards[case].sides[axis] && !self.is_late() {
                    let board = &self.boards[case];
                    if board.sides[axis] - length < *self.shape.sides[axis].start() {
                        break;
                    }
                    let mut smaller = board.without(axis, start..start + length);
                    if is_square && axis > 0 {
                        // A square loses as much of its other side: its start, or its end.
                        let other = if axis == 1 { 0 } else { board.sides[1] - length };
                        smaller = smaller.without(3 - axis, other..other + length);
                    }
                    if !self.offer(case, self.shape.with_border(smaller))? {
                        start += length;
                    }
                }
            }
        }
        Ok(())
    }

    fn lower_numbers(&mut self, case: usize) -> Result<()> {
        for (at, range) in self.shape.number_ranges().enumerate() {
            let lower = nearer(self.boards[case].numbers[at], *range.start());
            self.offer_first(case, lower, |board, number| board.numbers[at] = number)?;
        }
        Ok(())
    }

    /// Clears runs of cells, then lowers all cells of one value together, then each alone.
    fn simplify_cells(&mut self, case: usize) -> Result<()> {
        let (shape, count) = (self.shape, self.boards[case].cells.len());
        let is_free = |board: &Board, at: usize| {
            !shape.marks.contains(&board.cells[at]) && shape.border_at(board, at).is_none()
        };
        let set = |board: &mut Board, places: &[usize], value| {
            for &at in places {
                if is_free(board, at) {
                    board.cells[at] = value;
                }
            }
        };
        let all: Vec<_> = (0..count).collect();
        for run in halvings(count).flat_map(|length| all.chunks(length)) {
            let simplest = vec![shape.cells.simplest()];
            self.offer_first(case, simplest, |board, value| set(board, run, value))?;
        }
        for at in 0..count {
            let cells = &self.boards[case].cells;
            if self.is_late() || cells[at] == shape.cells.simplest() {
                continue;
            }
            let alike: Vec<_> = (0..count).filter(|&other| cells[other] == cells[at]).collect();
            for places in [&alike[..], &[at]].into_iter().skip((alike[0] != at).into()) {
                let simpler = shape.cells.simpler(self.boards[case].cells[at]);
                self.offer_first(case, simpler, |board, value| set(board, places, value))?;
            }
        }
        Ok(())
    }

    fn offer_first(
        &mut self,
        case: usize,
        values: Vec<i64>,
        set: impl Fn(&mut Board, i64),
    ) -> Result<()> {
        for value in values {
            if self.is_late() {
                break;
            }
            let mut board = self.boards[case].clone();
            set(&mut board, value);
            if self.offer(case, board)? {
                break;
            }
        }
        Ok(())
    }
}

fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from), |&length| (length > 1).then(|| length.div_ceil(2)))
}
