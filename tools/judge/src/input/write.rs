//! The text of an input.

use super::description::{Cells, Description, Item, Repeat, Times};
use super::expression::Value;
use super::tree::{Node, Tree};
use std::fmt::Write;

impl Description {
    pub fn text(&self, tree: &Tree) -> String {
        match &self.function {
            Some(signature) => self.json(tree, signature),
            None => text_of(&self.items, tree),
        }
    }
}

pub fn text_of(items: &[Item], nodes: &[Node]) -> String {
    let mut text = String::new();
    write_items(items, nodes, &mut text);
    text
}

fn write_items(items: &[Item], nodes: &[Node], text: &mut String) {
    for (item, node) in items.iter().zip(nodes) {
        match (item, node) {
            (Item::LineEnd, _) => text.push('\n'),
            (Item::Word(words), Node::Number(at)) => *next_word(text) += &words[*at as usize],
            (_, Node::Number(number)) if item.is_value() => write_number(*number, next_word(text)),
            (Item::Grid(grid), Node::Board(board)) => {
                for row in board.cells.chunks(board.sides[2].max(1)) {
                    write_row(row, &grid.cells, grid.is_spaced, text);
                    text.push('\n');
                }
            }
            (Item::String(_, cells), Node::Board(string)) => {
                write_row(&string.cells, cells, false, next_word(text));
            }
            (_, Node::Entries(entries)) => {
                for entry in entries.iter() {
                    write_items(item.body(entries.form), entry, text);
                }
                if let Item::Repeat(Repeat { times: Times::Until(last_lines), .. }) = item {
                    *text += last_lines;
                }
            }
            _ => {}
        }
    }
}

fn next_word(text: &mut String) -> &mut String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push(' ');
    }
    text
}

fn write_number(number: Value, text: &mut String) {
    match number {
        0..=9 => text.push(char::from(b'0' + number as u8)),
        _ => _ = write!(text, "{number}"),
    }
}

fn write_row(row: &[Value], cells: &Cells, is_spaced: bool, text: &mut String) {
    for (col, &cell) in row.iter().enumerate() {
        if is_spaced && col > 0 {
            text.push(' ');
        }
        if cells.are_characters() {
            text.push(char::from_u32(cell as u32).unwrap_or_default());
        } else {
            write_number(cell, text);
        }
    }
}
