//! An input as data, and its sizes.

use super::board::Board;
use super::description::{Description, Item, Number, Times};
use super::expression::{Expression, Value};
use super::sizes::Role;
use std::collections::BTreeMap;
use std::ops::Range;

/// A node for each item of a description.
pub type Tree = Vec<Node>;

/// The boxes keep it at two words, as an input may have millions.
#[derive(Clone, PartialEq)]
pub enum Node {
    /// For a word, its place among the choices.
    Number(Value),
    Board(Box<Board>),
    Entries(Box<Entries>),
    /// For the end of a line, or a sum.
    Nothing,
}

/// The entries of a repeat, or the one entry of an `either`.
#[derive(Clone, PartialEq)]
pub struct Entries {
    /// Which of an `either`'s forms it has.
    pub form: usize,
    /// The nodes of one entry.
    width: usize,
    pub nodes: Vec<Node>,
}

impl Entries {
    /// None yet, of this form of the item.
    pub fn of(item: &Item, form: usize) -> Box<Self> {
        Box::new(Self { form, width: item.body(form).len(), nodes: Vec::new() })
    }

    pub fn count(&self) -> usize {
        self.nodes.len() / self.width
    }

    pub fn iter(&self) -> std::slice::Chunks<'_, Node> {
        self.nodes.chunks(self.width)
    }

    pub fn iter_mut(&mut self) -> std::slice::ChunksMut<'_, Node> {
        self.nodes.chunks_mut(self.width)
    }

    pub fn entry_mut(&mut self, at: usize) -> &mut [Node] {
        &mut self.nodes[at * self.width..][..self.width]
    }

    pub fn remove(&mut self, entries: Range<usize>) {
        self.nodes.drain(entries.start * self.width..entries.end * self.width);
    }

    pub fn duplicate(&mut self, at: usize) {
        let copy = self.entry_mut(at).to_vec();
        self.nodes.splice(at * self.width..at * self.width, copy);
    }

    pub fn sort(&mut self) {
        let mut entries = Vec::from_iter(self.iter());
        entries.sort_by_key(|entry| key_of(entry));
        self.nodes = entries.concat();
    }
}

/// An entry's first number.
pub fn key_of(entry: &[Node]) -> Value {
    if let Node::Number(number) = entry[0] { number } else { 0 }
}

/// An input's sizes, each under the name of what it counts: `rows`, `cases`.
pub type Measures = BTreeMap<String, usize>;
/// The measure of a grid's shorter side.
pub const BOTH_SIDES: &str = "both sides";

impl Description {
    pub fn measures(&self, tree: &Tree) -> Measures {
        let mut measures = Measures::new();
        let mut widen = |name: &str, size: usize| match measures.get_mut(name) {
            Some(greatest) => *greatest = size.max(*greatest),
            None => _ = measures.insert(name.into(), size),
        };
        self.measure(&self.items, tree, &self.roles(), &mut widen);
        measures
    }

    fn measure(
        &self,
        items: &[Item],
        nodes: &[Node],
        roles: &[Role],
        widen: &mut impl FnMut(&str, usize),
    ) {
        for (item, node) in items.iter().zip(nodes) {
            match (item, node) {
                (Item::Number(Number { name: Some(name), .. }), &Node::Number(value))
                    if roles[*name] == Role::Scale =>
                {
                    widen(&self.names[*name], value.try_into().unwrap_or(0));
                }
                (Item::Grid(grid), Node::Board(board)) => {
                    let [layers, rows, cols] = board.sides;
                    if grid.has_layers() {
                        widen("layers", layers);
                    }
                    widen("rows", rows);
                    widen("cols", cols);
                    widen(BOTH_SIDES, rows.min(cols));
                }
                (_, Node::Board(string)) => widen("characters", string.cells.len()),
                (_, Node::Entries(entries)) => {
                    if let Item::Repeat(repeat) = item {
                        let name = match repeat.times {
                            _ if repeat.holds_cases() => "cases",
                            Times::Count(Expression::Name(name)) => &self.names[name],
                            _ => "entries",
                        };
                        widen(name, entries.count());
                    }
                    for entry in entries.iter() {
                        self.measure(item.body(entries.form), entry, roles, widen);
                    }
                }
                _ => {}
            }
        }
    }
}
