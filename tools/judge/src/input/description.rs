//! What a valid input looks like.

use super::expression::{Expression, Name, Range, Value};

/// The most cells that a grid may have, and the most entries of a list.
pub const MAX_VALUES: usize = 1 << 24;

#[derive(Clone)]
pub struct Description {
    pub items: Vec<Item>,
    pub names: Vec<String>,
    pub reference_side: Option<usize>,
}

#[derive(Clone)]
pub enum Item {
    Number(Option<Name>, Range),
    /// One of these.
    Word(Vec<String>),
    /// Its length, and its characters.
    String(Range, Cells),
    Grid(Grid),
    Repeat(Repeat),
    LineEnd,
}

#[derive(Clone)]
pub struct Grid {
    /// Layers, rows and columns.
    pub sides: [Expression; 3],
    pub cells: Cells,
    pub is_spaced: bool,
    pub border: Option<Value>,
    /// Each value, and how many cells hold it.
    pub marks: Vec<(Value, Range)>,
    /// A row and a column, from 0, and the value that this cell has in each layer.
    pub pins: Vec<([Expression; 2], Value)>,
}

/// Numbers in a range and a few more, or else characters with the simplest first.
#[derive(Clone)]
pub struct Cells {
    pub range: Option<Range>,
    pub listed: Vec<Value>,
}

#[derive(Clone)]
pub struct Repeat {
    pub times: Times,
    pub rule: Rule,
    pub items: Vec<Item>,
}

/// Among the entries of a repeat.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    None,
    Distinct,
    /// Strictly, by their first numbers.
    Increasing,
}

#[derive(Clone)]
pub enum Times {
    Count(Expression),
    /// At least once, up to these lines; if they are empty, to the end of the input.
    Until(String),
}

/// What a named number decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Plain,
    Cases,
    Count,
    Side,
}

impl Cells {
    pub fn characters(all: &str) -> Self {
        Self { range: None, listed: all.chars().map(|it| it as Value).collect() }
    }

    pub fn are_characters(&self) -> bool {
        self.range.is_none()
    }
}

impl Grid {
    pub fn is_mark(&self, value: Value) -> bool {
        self.marks.iter().any(|mark| mark.0 == value)
    }
}

impl Repeat {
    /// Whether each entry is a case, with a grid of its own size.
    pub fn holds_cases(&self) -> bool {
        self.items.iter().any(|item| match item {
            Item::Number(Some(name), _) => role(&self.items, *name) == Role::Side,
            _ => false,
        })
    }
}

pub fn role(items: &[Item], name: Name) -> Role {
    let role_in = |item: &Item| match item {
        Item::Grid(grid) if grid.sides.iter().any(|side| side.mentions(name)) => Role::Side,
        Item::String(length, _) if length.least.mentions(name) => Role::Count,
        Item::Repeat(repeat) => {
            let own = match &repeat.times {
                Times::Count(count) if count.mentions(name) && repeat.holds_cases() => Role::Cases,
                Times::Count(count) if count.mentions(name) => Role::Count,
                _ => Role::Plain,
            };
            own.max(role(&repeat.items, name))
        }
        _ => Role::Plain,
    };
    items.iter().map(role_in).max().unwrap_or(Role::Plain)
}

/// Calls `visit` on each item, repeated ones once, with every name at one end of its range.
fn at_extreme(
    items: &[Item],
    named: &mut [Value],
    end: fn(&Range) -> &Expression,
    visit: &mut impl FnMut(&Item, &[Value]),
) {
    for item in items {
        visit(item, named);
        match item {
            Item::Number(Some(name), range) => named[*name] = end(range).value(named).unwrap_or(1),
            Item::Repeat(repeat) => at_extreme(&repeat.items, named, end, visit),
            _ => {}
        }
    }
}

impl Description {
    /// The longest side of the smallest input, and the greatest side or count of any.
    pub fn extent(&self) -> (usize, usize) {
        let (mut least, mut most, mut named) = (1, 1, vec![0; self.names.len()]);
        let mut widen = |item: &Item, named: &[Value], is_smallest: bool| {
            let (range, role) = match item {
                Item::Number(Some(name), range) => (range, role(&self.items, *name)),
                Item::String(length, _) => (length, Role::Count),
                _ => return,
            };
            if role == Role::Side && is_smallest {
                least = least.max(range.least.size(named).unwrap_or(1));
            }
            if role >= Role::Count {
                most = most.max(range.most.size(named).unwrap_or(1));
            }
        };
        at_extreme(&self.items, &mut named, |it| &it.least, &mut |it, all| widen(it, all, true));
        at_extreme(&self.items, &mut named, |it| &it.most, &mut |it, all| widen(it, all, false));
        (least, most.clamp(least, least.max(MAX_VALUES)))
    }
}

impl Item {
    /// How many cells, characters or entries it has.
    pub fn length(&self, named: &[Value]) -> Option<usize> {
        match self {
            Self::Grid(grid) => {
                let mut sides = grid.sides.iter().map(|side| side.size(named));
                sides.try_fold(1, |cells: usize, side| Some(cells.saturating_mul(side?)))
            }
            Self::String(length, _) => length.most.size(named),
            Self::Repeat(Repeat { times: Times::Count(count), .. }) => count.size(named),
            _ => Some(1),
        }
    }
}
