//! Validates a text against a description, and gives its tree.

use super::board::Board;
use super::description::{Cells, Description, Grid, Item, MAX_VALUES, Repeat, Times};
use super::expression::{Range, Value};
use super::tree::{Node, Tree};
use crate::report::excerpt;
use anyhow::{Result, anyhow};
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

const MAX_CHECKED_BYTES: u64 = 1 << 20;

impl Description {
    /// The error names the first line that does not fit. Any blanks may part two words.
    pub fn read(&self, text: &str) -> Result<Tree> {
        let named = vec![0; self.names.len()];
        let mut reader = Reader { text, rest: text, word: "", names: &self.names, named };
        let tree = reader.items(&self.items)?;
        if reader.next_word().is_empty() { Ok(tree) } else { Err(reader.expected("the end")) }
    }

    /// Why a file is no valid input. One that is too large to check quickly passes.
    pub fn misfit(&self, file: &std::path::Path) -> Option<anyhow::Error> {
        file.metadata().ok().filter(|file| file.len() <= MAX_CHECKED_BYTES)?;
        self.read(&String::from_utf8_lossy(&problems::text::read(file).ok()?)).err()
    }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    /// The latest; empty at the end.
    word: &'a str,
    names: &'a [String],
    named: Vec<Value>,
}

impl<'a> Reader<'a> {
    fn items(&mut self, items: &[Item]) -> Result<Tree> {
        items.iter().map(|item| self.item(item)).collect()
    }

    fn item(&mut self, item: &Item) -> Result<Node> {
        if item.length(&self.named).is_none_or(|length| length > MAX_VALUES) {
            return Err(self.error("these numbers give no size that can be read"));
        }
        Ok(match item {
            Item::Number(name, range) => {
                let range = self.values(range)?;
                let number = self.next_word().parse().ok().filter(|it| range.contains(it));
                let what = name.map_or("a number".into(), |it| format!("`{}`", self.names[it]));
                let (least, most) = range.into_inner();
                let number = number
                    .ok_or_else(|| self.expected(format!("{what} from {least} to {most}")))?;
                if let Some(name) = name {
                    self.named[*name] = number;
                }
                Node::Number(number)
            }
            Item::Word(words) => {
                let word = self.next_word();
                let at = words.iter().position(|it| it == word);
                Node::Number(at.ok_or_else(|| self.expected(words.join(" or ")))? as Value)
            }
            Item::String(length, cells) => Node::Board(self.string(length, cells)?),
            Item::Grid(grid) => Node::Board(self.grid(grid)?),
            Item::Repeat(repeat) => Node::Entries(self.entries(repeat)?),
            Item::LineEnd => Node::LineEnd,
        })
    }

    fn string(&mut self, length: &Range, cells: &Cells) -> Result<Board> {
        let (length, before) = (self.values(length)?, self.rest);
        let string: Vec<_> = self.next_word().chars().map(|it| it as Value).collect();
        let has_its_letters = string.iter().all(|it| cells.listed.contains(it));
        if has_its_letters && length.contains(&(string.len() as Value)) {
            Ok(Board::row(string))
        } else if length.contains(&0) {
            self.rest = before;
            Ok(Board::row(Vec::new()))
        } else {
            let letters: String = cells.listed.iter().map(|&it| shown(it, cells)).collect();
            Err(self.expected(format!("{} to {} of {letters:?}", length.start(), length.end())))
        }
    }

    fn grid(&mut self, grid: &Grid) -> Result<Board> {
        let sides = grid.sides.each_ref().map(|side| side.size(&self.named).unwrap_or(0));
        if !grid.has_room_for_pins(sides, &self.named) {
            return Err(self.error("a cell that `at` names is outside the grid, or has two values"));
        }
        let palette = grid.cells.palette(&self.named);
        let palette = palette.ok_or_else(|| self.error("these numbers leave a cell no value"))?;
        let (mut board, count) = (Board { sides, cells: Vec::new() }, sides.iter().product());
        while board.cells.len() < count {
            for cell in self.next_cells(grid, sides[2])? {
                let is_allowed = match grid.fixed_at(&board, board.cells.len(), &self.named) {
                    Some(fixed) => cell == fixed,
                    None => palette.contains(cell) || grid.is_mark(cell),
                };
                if !is_allowed {
                    let (cell, col) = (shown(cell, &grid.cells), board.cells.len() % sides[2] + 1);
                    return Err(self.error(format!("cell {col} may not be `{cell}`")));
                }
                board.cells.push(cell);
            }
        }
        if let Some(mark) = grid.miscounted_mark(&board, &self.named) {
            let (count, mark) = (board.count(mark), shown(mark, &grid.cells));
            return Err(self.error(format!("the grid may not hold {count} of `{mark}`")));
        }
        Ok(board)
    }

    /// One spaced cell, or a whole row.
    fn next_cells(&mut self, grid: &Grid, cols: usize) -> Result<Vec<Value>> {
        let may_hold_blanks = grid.cells.are_characters() && grid.cells.listed.contains(&32);
        let word = if may_hold_blanks && !grid.is_spaced {
            format!("{:cols$}", self.next_line())
        } else {
            self.next_word().into()
        };
        let cells: Option<Vec<Value>> = match (grid.cells.are_characters(), grid.is_spaced) {
            (true, _) => Some(word.chars().map(|it| it as Value).collect()),
            (false, true) => word.parse().ok().map(|number| vec![number]),
            (false, false) => word.chars().map(|it| it.to_digit(10).map(Value::from)).collect(),
        };
        let (count, what) =
            if grid.is_spaced { (1, "a cell".into()) } else { (cols, format!("a row of {cols}")) };
        cells.filter(|it| it.len() == count).ok_or_else(|| self.expected(what))
    }

    fn entries(&mut self, repeat: &Repeat) -> Result<Vec<Tree>> {
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        loop {
            let has_ended = match &repeat.times {
                Times::Count(count) => count.size(&self.named) == Some(entries.len()),
                Times::Until(last_lines) => !entries.is_empty() && self.takes(last_lines),
            };
            if has_ended {
                return Ok(entries);
            }
            let before = self.rest.len();
            let entry = self.items(&repeat.items)?;
            if !repeat.admits(&entry, &mut seen) {
                return Err(self.error("this entry came before, or reads as the end"));
            }
            if self.rest.len() == before && matches!(repeat.times, Times::Until(_)) {
                self.next_word();
                return Err(self.expected("an entry"));
            }
            entries.push(entry);
            if !repeat.is_in_order(&entries[entries.len().saturating_sub(2)..]) {
                return Err(self.error("this entry is less than the one before"));
            }
        }
    }

    /// Passes these words if they come next. No words stand for the end.
    fn takes(&mut self, words: &str) -> bool {
        let before = self.rest;
        if words.is_empty() {
            return before.trim_start().is_empty();
        }
        let are_next = words.split_whitespace().all(|word| self.next_word() == word);
        if !are_next {
            self.rest = before;
        }
        are_next
    }

    fn next_word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        (self.word, self.rest) =
            rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        self.word
    }

    fn next_line(&mut self) -> &'a str {
        let is_at_start = self.rest.len() == self.text.len();
        let rest = self.rest.split_once('\n').map_or("", |it| it.1);
        let rest = if is_at_start { self.rest } else { rest };
        (self.word, self.rest) = rest.split_at(rest.find('\n').unwrap_or(rest.len()));
        self.word.trim_end()
    }

    fn values(&self, range: &Range) -> Result<RangeInclusive<Value>> {
        range.values(&self.named).ok_or_else(|| self.error("these numbers leave the next no value"))
    }

    fn expected(&self, what: impl Display) -> anyhow::Error {
        match self.word {
            "" => self.error(format!("expected {what}, found the end")),
            word => self.error(format!("expected {what}, found `{}`", excerpt(word))),
        }
    }

    fn error(&self, message: impl Display) -> anyhow::Error {
        let read = self.text[..self.text.len() - self.rest.len()].trim_end();
        anyhow!("line {}: {message}", read.matches('\n').count() + 1)
    }
}

fn shown(cell: Value, cells: &Cells) -> String {
    match char::from_u32(cell as u32) {
        Some(character) if cells.are_characters() => excerpt(&character.to_string()),
        _ => cell.to_string(),
    }
}
