//! Random inputs under a description.

use super::board::Board;
use super::description::{Description, Grid, Item, MAX_VALUES, Repeat, Role, Rule, Times, role};
use super::expression::{Value, random};
use super::fit::key_of;
use super::paint::{Theme, paint};
use super::table::ANY_COUNT;
use super::tree::{Node, Tree};
use fastrand::Rng;
use std::collections::HashSet;
use std::ops::RangeInclusive;

const ATTEMPTS: usize = 20;
/// The cells of all large cases together, or the entries of all lists in a repeat.
const NESTED_VALUES: usize = 1 << 20;
/// In a row, in drawing an entry that is new.
const MISSES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Any,
    /// Every side and count is as great as the size allows.
    Full,
    /// So too, but for the first or the second of each two sides, which is the least.
    Thin(usize),
}

/// The kind of input that is wanted.
#[derive(Clone, Copy)]
pub struct Order {
    /// No side is longer, unless it must be; no count is further above its least.
    pub size: usize,
    pub shape: Shape,
    /// It is small enough for the reference.
    pub is_compared: bool,
    /// What each grid shows; by default anything.
    pub theme: Option<Theme>,
}

impl Description {
    /// `None` if the numbers that were drawn never left room for the rest.
    pub fn generate(&self, rng: &mut Rng, order: Order) -> Option<Tree> {
        let roles: Vec<_> = (0..self.names.len()).map(|name| role(&self.items, name)).collect();
        (0..ATTEMPTS).find_map(|attempt| {
            let order = if attempt < 3 { order } else { Order { shape: Shape::Any, ..order } };
            let (named, room) = (vec![0; roles.len()], 2 * MAX_VALUES);
            Generator { rng, order, roles: &roles, named, room, sides: 0, repeats: 1 }
                .items(&self.items)
        })
    }
}

struct Generator<'a> {
    rng: &'a mut Rng,
    order: Order,
    roles: &'a [Role],
    named: Vec<Value>,
    /// How many more values the input may have.
    room: usize,
    /// How many were drawn.
    sides: usize,
    /// How many times what is being drawn comes.
    repeats: usize,
}

impl Generator<'_> {
    fn items(&mut self, items: &[Item]) -> Option<Tree> {
        items.iter().map(|item| self.item(item)).collect()
    }

    fn item(&mut self, item: &Item) -> Option<Node> {
        self.room = self.room.checked_sub(item.length(&self.named)?)?;
        Some(match item {
            Item::Number(name, range) => {
                let role = name.map_or(Role::Plain, |name| self.roles[name]);
                let number = self.number(role, range.values(&self.named)?);
                if let Some(name) = name {
                    self.named[*name] = number;
                }
                Node::Number(number)
            }
            Item::Word(words) => Node::Number(self.rng.usize(..words.len()) as Value),
            Item::String(length, cells) => {
                let length = self.number(Role::Count, length.values(&self.named)?);
                let (sides, palette) = ([1, 1, length.try_into().ok()?], cells.palette(&[])?);
                let theme = self.order.theme.or(self.rng.bool().then_some(Theme::NOISE));
                Node::Board(paint(self.rng, sides, &palette, theme))
            }
            Item::Grid(grid) => Node::Board(self.board(grid)?),
            Item::Repeat(repeat) => Node::Entries(self.entries(repeat)?),
            Item::LineEnd => Node::LineEnd,
        })
    }

    fn number(&mut self, role: Role, range: RangeInclusive<Value>) -> Value {
        let Order { size, shape, is_compared, theme } = self.order;
        let (least, most) = (*range.start(), *range.end());
        let cap = match role {
            Role::Plain if theme.is_some() && self.rng.bool() => {
                return if self.rng.bool() { least } else { most };
            }
            Role::Plain => return random(self.rng, &range),
            Role::Cases if is_compared => {
                let spread = if self.rng.u8(..16) == 0 { 11 } else { 2 };
                return self.rng.i64(least..=most.min(least + spread));
            }
            Role::Cases if most == ANY_COUNT || shape == Shape::Any => 1,
            Role::Cases => (NESTED_VALUES / size.saturating_mul(size)).max(1) as Value,
            Role::Count if !self.roles.contains(&Role::Side) && self.is_thin() => least,
            Role::Count if self.repeats == 1 => least + size as Value,
            Role::Count => least + size.min(NESTED_VALUES / self.repeats) as Value,
            Role::Side if self.is_thin() => least,
            Role::Side => size as Value,
        };
        let most = cap.clamp(least, most);
        match self.rng.u8(..8) {
            _ if shape != Shape::Any => most,
            0..=1 => most,
            2 => least,
            _ => self.rng.i64(least..=most),
        }
    }

    /// Whether the next side, or in an input without any the next count, is the least.
    fn is_thin(&mut self) -> bool {
        self.sides += 1;
        self.order.shape == Shape::Thin(self.sides % 2)
    }

    /// The first numbers of entries that must differ in them, where chance would not find them all.
    fn dense_keys(&mut self, repeat: &Repeat, count: usize) -> Option<Vec<Value>> {
        let range = match (repeat.rule, &repeat.items[..]) {
            (Rule::Increasing, [Item::Number(_, range), ..])
            | (
                Rule::Distinct,
                [Item::Number(_, range)] | [Item::Number(_, range), Item::LineEnd],
            ) => range.values(&self.named)?,
            _ => return None,
        };
        if range.end().abs_diff(*range.start()) > 4 * count as u64 {
            return None;
        }
        let mut keys: Vec<_> = range.collect();
        self.rng.shuffle(&mut keys);
        Some(keys)
    }

    fn entry(&mut self, items: &[Item], key: Option<Value>) -> Option<Tree> {
        let Some(key) = key else { return self.items(items) };
        if let Item::Number(Some(name), _) = items[0] {
            self.named[name] = key;
        }
        Some([vec![Node::Number(key)], self.items(&items[1..])?].concat())
    }

    fn entries(&mut self, repeat: &Repeat) -> Option<Vec<Tree>> {
        let count = match &repeat.times {
            Times::Count(count) => count.size(&self.named)?,
            Times::Until(_) => {
                let has_grids = repeat.items.iter().any(|item| matches!(item, Item::Grid(_)));
                let are_cases = has_grids || repeat.holds_cases();
                self.number(if are_cases { Role::Cases } else { Role::Count }, 1..=ANY_COUNT) as _
            }
        };
        let (mut keys, outer) = (self.dense_keys(repeat, count), self.repeats);
        let (mut entries, mut seen, mut misses) = (Vec::new(), HashSet::new(), 0);
        while entries.len() < count {
            self.repeats = outer.saturating_mul(count);
            let key = match &mut keys {
                Some(keys) => Some(keys.pop()?),
                None => None,
            };
            match self.entry(&repeat.items, key).filter(|entry| repeat.admits(entry, &mut seen)) {
                Some(entry) => {
                    entries.push(entry);
                    misses = 0;
                }
                None if misses < MISSES && self.room > 0 => {
                    (misses, self.room) = (misses + 1, self.room - 1)
                }
                None => return None,
            }
        }
        self.repeats = outer;
        if repeat.rule == Rule::Increasing {
            entries.sort_by_key(key_of);
        }
        Some(entries)
    }

    fn board(&mut self, grid: &Grid) -> Option<Board> {
        let [layers, rows, cols] = grid.sides.each_ref().map(|side| side.size(&self.named));
        let palette = grid.cells.palette(&self.named)?;
        let sides = [layers?, rows?, cols?];
        grid.has_room_for_pins(sides, &self.named).then_some(())?;
        let mut board = paint(self.rng, sides, &palette, self.order.theme);
        if grid.border.is_none() && grid.marks.is_empty() && grid.pins.is_empty() {
            return Some(board);
        }
        let fillers = palette.ends().into_iter().chain([palette.simplest()]);
        let filler = fillers.rev().find(|&value| !grid.is_mark(value));
        let mut free = Vec::new();
        for at in 0..board.cells.len() {
            if let Some(fixed) = grid.fixed_at(&board, at, &self.named) {
                board.cells[at] = fixed;
                continue;
            }
            if grid.is_mark(board.cells[at]) {
                board.cells[at] = filler?;
            }
            free.push(at);
        }
        // Marks in opposite corners make the longest ways.
        let are_apart = self.order.theme.is_some() || self.rng.u8(..4) == 0;
        let mut placed = 0;
        for (mark, count) in &grid.marks {
            let (least, most) = count.values(&self.named)?.into_inner();
            let count = random(self.rng, &(least..=most.min(free.len() as Value / 2).max(least)));
            for _ in 0..count {
                let last = free.len().checked_sub(1)?;
                let at = match placed {
                    0 if are_apart => last,
                    1 if are_apart => 0,
                    _ => self.rng.usize(..=last),
                };
                board.cells[free.swap_remove(at)] = *mark;
                placed += 1;
            }
        }
        grid.miscounted_mark(&board, &self.named).is_none().then_some(board)
    }
}
