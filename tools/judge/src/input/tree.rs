//! An input as data, with its text and its sizes.

use super::board::Board;
use super::description::{Cells, Description, Item, Times};
use super::expression::{Expression, Value};
use std::collections::BTreeMap;
use std::fmt::Write;

/// A node for each item of a description, or of a repeat in it.
pub type Tree = Vec<Node>;

#[derive(Clone, PartialEq)]
pub enum Node {
    /// For a word, its place among the choices.
    Number(Value),
    Board(Board),
    Entries(Vec<Tree>),
    LineEnd,
}

/// An input's sizes, each under the plural of what it counts: `rows`, `cases`.
pub type Measures = BTreeMap<String, usize>;

impl Description {
    pub fn text(&self, tree: &Tree) -> String {
        text_of(&self.items, tree)
    }

    pub fn measures(&self, tree: &Tree) -> Measures {
        let mut measures = Measures::new();
        self.measure(&self.items, tree, &mut measures);
        measures
    }

    fn measure(&self, items: &[Item], tree: &Tree, measures: &mut Measures) {
        let widen = |measures: &mut Measures, name: &str, size: usize| {
            let greatest = measures.entry(name.into()).or_default();
            *greatest = size.max(*greatest);
        };
        for pair in items.iter().zip(tree) {
            match pair {
                (Item::Grid(_), Node::Board(Board { sides: [layers, rows, cols], .. })) => {
                    let names = ["layers", "rows", "cols", "both sides"];
                    for (name, size) in names.iter().zip([layers, rows, cols, rows.min(cols)]) {
                        widen(measures, name, *size);
                    }
                }
                (_, Node::Board(string)) => widen(measures, "characters", string.cells.len()),
                (Item::Repeat(repeat), Node::Entries(entries)) => {
                    let name = match repeat.times {
                        _ if repeat.holds_cases() => "cases",
                        Times::Count(Expression::Name(name)) => &self.names[name],
                        _ => "entries",
                    };
                    widen(measures, name, entries.len());
                    for entry in entries {
                        self.measure(&repeat.items, entry, measures);
                    }
                }
                _ => {}
            }
        }
    }
}

pub fn text_of(items: &[Item], tree: &Tree) -> String {
    let mut text = String::new();
    write_items(items, tree, &mut text);
    text
}

fn write_items(items: &[Item], tree: &Tree, text: &mut String) {
    for pair in items.iter().zip(tree) {
        match pair {
            (Item::Word(words), Node::Number(at)) => *next_word(text) += &words[*at as usize],
            (_, Node::Number(number)) => _ = write!(next_word(text), "{number}"),
            (Item::Grid(grid), Node::Board(board)) => {
                for row in board.cells.chunks(board.sides[2].max(1)) {
                    write_row(row, &grid.cells, grid.is_spaced, text);
                    text.push('\n');
                }
            }
            (Item::String(_, cells), Node::Board(string)) => {
                write_row(&string.cells, cells, false, next_word(text));
            }
            (Item::Repeat(repeat), Node::Entries(entries)) => {
                for entry in entries {
                    write_items(&repeat.items, entry, text);
                }
                if let Times::Until(last_lines) = &repeat.times {
                    *text += last_lines;
                }
            }
            _ => text.push('\n'),
        }
    }
}

fn next_word(text: &mut String) -> &mut String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push(' ');
    }
    text
}

fn write_row(row: &[Value], cells: &Cells, is_spaced: bool, text: &mut String) {
    for (col, &cell) in row.iter().enumerate() {
        if is_spaced && col > 0 {
            text.push(' ');
        }
        if cells.are_characters() {
            text.push(char::from_u32(cell as u32).unwrap_or_default());
        } else {
            _ = write!(text, "{cell}");
        }
    }
}
