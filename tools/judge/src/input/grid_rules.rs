//! The rules that hold between the cells of a grid.

use super::board::Board;
use super::description::{Grid, Route};
use super::expression::Value;
use std::collections::{HashSet, VecDeque};

/// The cells whose values are given: pinned, or on a fixed border.
pub struct Fixed {
    rows: usize,
    cols: usize,
    border: Option<Value>,
    /// Each by its index in a layer.
    pins: Vec<(usize, Value)>,
}

impl Fixed {
    pub fn at(&self, index: usize) -> Option<Value> {
        if self.border.is_none() && self.pins.is_empty() {
            return None;
        }
        let index = index % (self.rows * self.cols);
        if let Some(pin) = self.pins.iter().find(|pin| pin.0 == index) {
            return Some(pin.1);
        }
        let (row, col) = (index / self.cols, index % self.cols);
        self.border.filter(|_| row == 0 || col == 0 || row == self.rows - 1 || col == self.cols - 1)
    }
}

impl Grid {
    /// `None` if a pinned cell is outside, or has two values.
    pub fn fixed(&self, [_, rows, cols]: [usize; 3], named: &[Value]) -> Option<Fixed> {
        let mut pins: Vec<(usize, Value)> = Vec::new();
        for ([row, col], value) in &self.pins {
            let (row, col) = (row.size(named)?, col.size(named)?);
            let index = (row < rows && col < cols).then(|| row * cols + col)?;
            pins.iter().all(|pin| pin.0 != index || pin.1 == *value).then_some(())?;
            pins.push((index, *value));
        }
        Some(Fixed { rows, cols, border: self.border, pins })
    }

    /// The cells that are neither fixed nor marks.
    pub fn free_cells(&self, board: &Board, fixed: &Fixed) -> Vec<usize> {
        let is_free = |&at: &usize| fixed.at(at).is_none() && !self.is_mark(board.cells[at]);
        (0..board.cells.len()).filter(is_free).collect()
    }

    /// The first rule that the board breaks, in words.
    pub fn broken_rule(&self, board: &Board, fixed: &Fixed, named: &[Value]) -> Option<String> {
        let shown = |value| self.cells.shown(value);
        for (mark, allowed) in &self.marks {
            let count = board.count(*mark) as Value;
            if !allowed.values(named).is_some_and(|allowed| allowed.contains(&count)) {
                return Some(format!("the grid may not hold {count} of `{}`", shown(*mark)));
            }
        }
        if let Some(&missing) = self.required.iter().find(|value| !board.cells.contains(value)) {
            return Some(format!("the grid holds no `{}`", shown(missing)));
        }
        if self.is_distinct {
            let mut seen = HashSet::new();
            let mut values = self.free_cells(board, fixed).into_iter().map(|at| board.cells[at]);
            if let Some(twice) = values.find(|&value| !seen.insert(value)) {
                return Some(format!("the grid holds `{}` twice", shown(twice)));
            }
        }
        let is_open = |route: &&Route| route.walls_in_the_way(board, fixed) == Some(Vec::new());
        let Route { from, to, .. } = self.routes.iter().find(|route| !is_open(route))?;
        Some(format!("`{}` cannot be reached from `{}`", shown(*to), shown(*from)))
    }
}

impl Route {
    /// Walls whose removal opens the route; `None` if fixed ones block it.
    ///
    /// A breadth-first search enters a wall only when no open cell is left, so it breaks few.
    pub fn walls_in_the_way(&self, board: &Board, fixed: &Fixed) -> Option<Vec<usize>> {
        let holding = |value| (0..board.cells.len()).filter(move |&at| board.cells[at] == value);
        let is_wall = |at: usize| self.walls.contains(&board.cells[at]);
        // From a value to itself, all its cells must be joined.
        let sources = if self.from == self.to { 1 } else { usize::MAX };
        let mut pending: VecDeque<_> = holding(self.from).take(sources).collect();
        let mut came_from = vec![None; board.cells.len()];
        for &source in &pending {
            came_from[source] = Some(source);
        }
        while let Some(at) = pending.pop_front() {
            for next in board.neighbours(at) {
                if came_from[next].is_some() || is_wall(next) && fixed.at(next).is_some() {
                    continue;
                }
                came_from[next] = Some(at);
                if is_wall(next) { pending.push_back(next) } else { pending.push_front(next) }
            }
        }
        let mut walls = Vec::new();
        for mut at in holding(self.to) {
            // A cell that has been walked becomes a source, so no way is walked twice.
            while let before = came_from[at].replace(at)?
                && before != at
            {
                walls.extend(Some(at).filter(|&at| is_wall(at)));
                at = before;
            }
        }
        Some(walls)
    }
}
