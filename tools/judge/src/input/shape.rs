//! `[package.metadata.judge.input]`: what a valid input looks like.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MAX_CELLS: i64 = 1 << 24;
pub const DEFAULT_REFERENCE_SIDE: usize = 30;

/// A cell is a number, or a character's code.
pub type Value = i64;

#[derive(Clone, Deserialize)]
#[serde(try_from = "Table")]
pub struct Shape {
    pub header: Vec<Word>,
    /// Of the layers, the rows and the columns.
    pub sides: [RangeInclusive<usize>; 3],
    pub cells: Cells,
    pub spaced: bool,
    pub border: Option<Value>,
    /// Each stands in exactly one cell.
    pub marks: Vec<Value>,
    pub cases: Cases,
    pub reference_side: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Word {
    /// The length along an axis: 0 for layers, 1 for rows, 2 for columns.
    Side(usize),
    /// Both the rows and the columns.
    Square,
    Number(RangeInclusive<Value>),
    NewLine,
}

/// The simplest comes first.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a range such as [0, 1], or characters such as \".#\"")]
pub enum Cells {
    Numbers([Value; 2]),
    Characters(String),
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cases {
    #[default]
    One,
    Counted,
    UntilZeros,
    UntilEnd,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number or one character")]
enum Cell {
    Number(Value),
    Character(char),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    header: String,
    sides: [Value; 2],
    cells: Cells,
    spaced: Option<bool>,
    border: Option<Cell>,
    #[serde(default)]
    marks: Vec<Cell>,
    #[serde(default)]
    ranges: BTreeMap<String, [Value; 2]>,
    #[serde(default)]
    cases: Cases,
    reference_side: Option<usize>,
}

impl TryFrom<Table> for Shape {
    type Error = anyhow::Error;

    fn try_from(table: Table) -> Result<Self> {
        let words = || table.header.split_whitespace();
        if let Some(unused) = table.ranges.keys().find(|key| !words().any(|word| word == *key)) {
            bail!("`ranges` has `{unused}`, which is not in the header");
        }
        let range = |name: &str, default: Option<[Value; 2]>| {
            let range = table.ranges.get(name).copied().or(default);
            let [least, most] =
                range.with_context(|| format!("`{name}` needs an entry in `ranges`"))?;
            ensure!(least <= most, "the range of `{name}` runs backwards");
            Ok(least..=most)
        };
        let mut header = Vec::new();
        for line in table.header.lines() {
            for word in line.split_whitespace() {
                header.push(match word {
                    "layers" => Word::Side(0),
                    "rows" => Word::Side(1),
                    "cols" => Word::Side(2),
                    "side" => Word::Square,
                    _ => Word::Number(range(word, word.parse().ok().map(|fixed| [fixed; 2]))?),
                });
            }
            header.push(Word::NewLine);
        }
        let names = if header.contains(&Word::Square) { ["side"; 2] } else { ["rows", "cols"] };
        let [rows, cols] = names.map(|name| range(name, Some(table.sides)));
        let layers = if header.contains(&Word::Side(0)) { table.sides } else { [1, 1] };
        let sides = [range("layers", Some(layers))?, rows?, cols?];
        ensure!(sides.iter().all(|side| *side.start() >= 1), "a side is at least 1");
        let largest = sides.iter().fold(1, |cells: Value, side| cells.saturating_mul(*side.end()));
        ensure!(largest <= MAX_CELLS, "the largest input may have {MAX_CELLS} cells at most");
        for (axis, name) in [(1, "rows"), (2, "cols")] {
            let is_given = header.contains(&Word::Side(axis)) || header.contains(&Word::Square);
            let is_fixed = sides[axis].start() == sides[axis].end();
            ensure!(is_given || is_fixed, "the header needs `{name}` or `side`");
        }
        let is_numeric = matches!(table.cells, Cells::Numbers(_));
        match &table.cells {
            Cells::Numbers([least, most]) => ensure!(least <= most, "`cells` runs backwards"),
            Cells::Characters(all) => ensure!(!all.is_empty(), "`cells` is empty"),
        }
        let value = |cell: &Cell| match (cell, is_numeric) {
            (&Cell::Number(number), true) => Ok(number),
            (&Cell::Character(character), false) => Ok(character as Value),
            _ => bail!("`border` and `marks` are numbers or characters, as `cells` are"),
        };
        Ok(Self {
            header,
            sides: sides.map(|side| *side.start() as usize..=*side.end() as usize),
            spaced: table.spaced.unwrap_or(is_numeric),
            border: table.border.as_ref().map(value).transpose()?,
            marks: table.marks.iter().map(value).collect::<Result<_>>()?,
            cells: table.cells,
            cases: table.cases,
            reference_side: table.reference_side,
        })
    }
}

impl Shape {
    pub fn is_square(&self) -> bool {
        self.header.contains(&Word::Square)
    }

    /// The range of each of a board's `numbers`.
    pub fn number_ranges(&self) -> impl Iterator<Item = &RangeInclusive<Value>> {
        self.header.iter().filter_map(|word| match word {
            Word::Number(range) => Some(range),
            _ => None,
        })
    }
}

impl Cells {
    pub fn simplest(&self) -> Value {
        match self {
            Self::Numbers([least, most]) => 0.clamp(*least, *most),
            Self::Characters(all) => all.chars().next().map_or(0, |first| first as Value),
        }
    }

    /// Values to try in place of `value`, each nearer to the simplest.
    pub fn simpler(&self, value: Value) -> Vec<Value> {
        match self {
            Self::Numbers(_) => nearer(value, self.simplest()),
            Self::Characters(all) => {
                all.chars().map(|it| it as Value).take_while(|&other| other != value).collect()
            }
        }
    }
}

/// The goal, the way half gone, and one step.
pub fn nearer(value: Value, goal: Value) -> Vec<Value> {
    let mut steps = vec![goal, value.midpoint(goal), value + goal.cmp(&value) as Value];
    steps.dedup();
    steps.retain(|&step| step != value);
    steps
}
