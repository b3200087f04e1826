//! Brings an edited tree back into agreement with its description.

use super::board::Board;
use super::description::{Description, Grid, Item, Repeat, Rule, Times};
use super::expression::{Value, clamp};
use super::tree::{Node, Tree, text_of};
use std::collections::{HashMap, HashSet};

impl Description {
    /// Clamps numbers, crops what is too long and mends borders. It adds nothing, so `None` says
    /// that the tree cannot be made valid.
    pub fn fit(&self, mut tree: Tree) -> Option<Tree> {
        fit_items(&self.items, &mut tree, &mut vec![0; self.names.len()])?;
        Some(tree)
    }
}

fn fit_items(items: &[Item], tree: &mut Tree, named: &mut [Value]) -> Option<()> {
    for pair in items.iter().zip(tree) {
        match pair {
            (Item::Number(name, range), Node::Number(number)) => {
                *number = clamp(*number, &range.values(named)?);
                if let Some(name) = name {
                    named[*name] = *number;
                }
            }
            (Item::String(length, _), Node::Board(string)) => {
                let length = clamp(string.cells.len() as Value, &length.values(named)?);
                crop(string, 2, length.try_into().ok()?)?;
            }
            (Item::Grid(grid), Node::Board(board)) => grid.fit(board, named)?,
            (Item::Repeat(repeat), Node::Entries(entries)) => {
                if let Times::Count(count) = &repeat.times {
                    let count = count.size(named).filter(|&count| count <= entries.len())?;
                    entries.truncate(count);
                } else if entries.is_empty() {
                    return None;
                }
                let mut seen = HashSet::new();
                for entry in entries.iter_mut() {
                    fit_items(&repeat.items, entry, named)?;
                    repeat.admits(entry, &mut seen).then_some(())?;
                }
                repeat.is_in_order(entries).then_some(())?;
            }
            _ => {}
        }
    }
    Some(())
}

fn crop(board: &mut Board, axis: usize, side: usize) -> Option<()> {
    if side < board.sides[axis] {
        board.drop_slices(axis, side..board.sides[axis]);
    }
    (side == board.sides[axis]).then_some(())
}

impl Grid {
    fn fit(&self, board: &mut Board, named: &[Value]) -> Option<()> {
        for (axis, side) in self.sides.iter().enumerate() {
            crop(board, axis, side.size(named)?)?;
        }
        self.has_room_for_pins(board.sides, named).then_some(())?;
        let palette = self.cells.palette(named)?;
        for at in 0..board.cells.len() {
            let cell = board.cells[at];
            board.cells[at] = match self.fixed_at(board, at, named) {
                Some(fixed) => fixed,
                None if self.is_mark(cell) => cell,
                None => palette.nearest(cell),
            };
        }
        self.miscounted_mark(board, named).is_none().then_some(())
    }

    /// Whether each pinned cell is inside, and has one value.
    pub fn has_room_for_pins(&self, [_, rows, cols]: [usize; 3], named: &[Value]) -> bool {
        let mut values = HashMap::new();
        self.pins.iter().all(|([row, col], value)| match (row.size(named), col.size(named)) {
            (Some(row), Some(col)) if row < rows && col < cols => {
                values.entry((row, col)).or_insert(value) == &value
            }
            _ => false,
        })
    }

    /// The value that a cell must have, if it is pinned or on a fixed border.
    pub fn fixed_at(&self, board: &Board, at: usize, named: &[Value]) -> Option<Value> {
        let [_, rows, cols] = board.sides;
        for ([row, col], value) in &self.pins {
            if col.size(named) == Some(at % cols) && row.size(named) == Some(at / cols % rows) {
                return Some(*value);
            }
        }
        self.border.filter(|_| board.is_on_border(at))
    }

    pub fn miscounted_mark(&self, board: &Board, named: &[Value]) -> Option<Value> {
        let mut miscounted = self.marks.iter().filter(|(mark, count)| {
            !count.values(named).is_some_and(|it| it.contains(&(board.count(*mark) as Value)))
        });
        miscounted.next().map(|mark| mark.0)
    }
}

impl Repeat {
    /// An entry must not read as the end, nor, among distinct ones, as one that was `seen`.
    pub fn admits(&self, entry: &Tree, seen: &mut HashSet<String>) -> bool {
        if let Times::Until(last_lines) = &self.times
            && !last_lines.is_empty()
        {
            let end: Vec<_> = last_lines.split_whitespace().collect();
            let text = text_of(&self.items, entry);
            if text.split_whitespace().take(end.len()).eq(end) {
                return false;
            }
        }
        match self.rule {
            Rule::None => true,
            Rule::Distinct => seen.insert(text_of(&self.items, entry)),
            Rule::Increasing => seen.insert(key_of(entry).to_string()),
        }
    }

    pub fn is_in_order(&self, entries: &[Tree]) -> bool {
        self.rule != Rule::Increasing || entries.is_sorted_by_key(key_of)
    }
}

/// An entry's first number.
pub fn key_of(entry: &Tree) -> Value {
    if let Node::Number(number) = entry[0] { number } else { 0 }
}
