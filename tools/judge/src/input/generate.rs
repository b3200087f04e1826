//! Random boards of a shape.

use super::board::Board;
use super::shape::{Cases, Cells, Shape, Value};
use fastrand::Rng;

impl Shape {
    /// Boards whose sides are at most `size`, or the least allowed; if `full`, just that large.
    /// `None` if the marks found no room.
    pub fn generate(&self, rng: &mut Rng, size: usize, full: bool) -> Option<Vec<Board>> {
        let count = if self.cases == Cases::One
            || size > self.reference_side.unwrap_or(super::DEFAULT_REFERENCE_SIDE)
        {
            1
        } else {
            rng.usize(1..=3)
        };
        (0..count).map(|_| self.board(rng, size, full)).collect()
    }

    fn board(&self, rng: &mut Rng, size: usize, full: bool) -> Option<Board> {
        let mut sides = self.sides.clone().map(|range| {
            let (least, most) = (*range.start(), size.clamp(*range.start(), *range.end()));
            match if full { 0 } else { rng.u8(..8) } {
                0..=1 => most,
                2 => least,
                _ => rng.usize(least..=most),
            }
        });
        if self.is_square() {
            sides[2] = sides[1];
        }
        let numbers = self.number_ranges().map(|range| number(rng, *range.start(), *range.end()));
        let board = Board { sides, numbers: numbers.collect(), cells: self.paint(rng, sides) };
        let mut board = self.with_border(board);
        let mut free: Vec<_> =
            (0..board.cells.len()).filter(|&at| self.border_at(&board, at).is_none()).collect();
        for &mark in &self.marks {
            board.cells[free.swap_remove(rng.choice(0..free.len())?)] = mark;
        }
        self.allows(&board).then_some(board)
    }

    /// A background, then rectangles both solid and hollow, then noise: walls, cavities and
    /// plateaus are rare in noise alone.
    fn paint(&self, rng: &mut Rng, [layers, rows, cols]: [usize; 3]) -> Vec<Value> {
        let mut cells = vec![self.cell(rng, false); layers * rows * cols];
        for layer in cells.chunks_mut(rows * cols) {
            for _ in 0..rng.usize(..6) {
                let (value, is_hollow) = (self.cell(rng, false), rng.bool());
                let [[top, bottom], [left, right]] = [rows, cols].map(|side| {
                    let (one, other) = (rng.usize(..side), rng.usize(..side));
                    [one.min(other), one.max(other)]
                });
                for row in top..=bottom {
                    let is_open = is_hollow && row != top && row != bottom;
                    let step = if is_open { (right - left).max(1) } else { 1 };
                    (left..=right).step_by(step).for_each(|col| layer[row * cols + col] = value);
                }
            }
        }
        let (noise, is_even) = ([0.0, 0.05, 0.2, 0.5, 0.8, 1.0][rng.usize(..6)], rng.bool());
        for cell in &mut cells {
            if rng.f32() < noise {
                *cell = self.cell(rng, is_even);
            }
        }
        cells
    }

    fn cell(&self, rng: &mut Rng, is_even: bool) -> Value {
        match &self.cells {
            &Cells::Numbers([least, most]) if is_even => rng.i64(least..=most),
            &Cells::Numbers([least, most]) => number(rng, least, most),
            Cells::Characters(all) => {
                all.chars().nth(rng.usize(..all.chars().count())).map_or(0, |it| it as Value)
            }
        }
    }
}

/// Leans to both ends, where ties and overflows are.
fn number(rng: &mut Rng, least: Value, most: Value) -> Value {
    match rng.u8(..4) {
        0 => rng.i64(least..=most.min(least.saturating_add(3))),
        1 => rng.i64(least.max(most.saturating_sub(3))..=most),
        _ => rng.i64(least..=most),
    }
}
