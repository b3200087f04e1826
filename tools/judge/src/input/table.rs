//! `[package.metadata.judge.input]`: a header and one grid, lowered into a description.

use super::description::{
    self, ANY_COUNT, Description, Grid, Item, MAX_VALUES, Repeat, Rule, Times,
};
use super::expression::{Expression, Range, Value};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;

const NAMES: [&str; 5] = ["layers", "rows", "cols", "side", "cases"];

#[derive(Deserialize)]
#[serde(try_from = "Table")]
pub struct Lowered(pub Description);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[serde(expecting = "a description in quotes, or a table")]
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

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a range such as [0, 1], or characters such as \".#\"")]
enum Cells {
    Numbers([Value; 2]),
    Characters(String),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number or one character")]
enum Cell {
    Number(Value),
    Character(char),
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Cases {
    #[default]
    One,
    Counted,
    UntilZeros,
    UntilEnd,
}

impl TryFrom<Table> for Lowered {
    type Error = anyhow::Error;

    fn try_from(table: Table) -> Result<Self> {
        if let Some(unused) = table.ranges.keys().find(|key| !table.has(key)) {
            bail!("`ranges` has `{unused}`, which is not in the header");
        }
        let mut case = table.header()?;
        case.push(Item::Grid(table.grid()?));
        let repeat = |times, items| Item::Repeat(Repeat { times, rule: Rule::None, items });
        let items = match table.cases {
            Cases::One => case,
            Cases::Counted => {
                let cases = NAMES.len() - 1;
                let count = Item::number(Some(cases), Range::fixed([1, ANY_COUNT]));
                vec![count, Item::LineEnd, repeat(Times::Count(Expression::Name(cases)), case)]
            }
            Cases::UntilZeros => {
                let zeros = |line: &str| vec!["0"; line.split_whitespace().count()].join(" ");
                let lines = table.header.lines().map(|line| zeros(line) + "\n");
                vec![repeat(Times::Until(lines.collect()), case)]
            }
            Cases::UntilEnd => vec![repeat(Times::Until(String::new()), case)],
        };
        let names = NAMES.map(String::from).into();
        Ok(Self(Description { items, names, reference_side: table.reference_side, function: None }))
    }
}

fn side_named(word: &str) -> Option<usize> {
    NAMES[..4].iter().position(|side| *side == word)
}

impl Table {
    fn has(&self, word: &str) -> bool {
        self.header.split_whitespace().any(|it| it == word)
    }

    fn range_of(&self, word: &str) -> Result<[Value; 2]> {
        let fixed = word.parse().ok().map(|number| [number; 2]);
        let default = side_named(word).map(|_| self.sides).or(fixed);
        let range = self.ranges.get(word).copied().or(default);
        let [least, most] =
            range.with_context(|| format!("`{word}` needs an entry in `ranges`"))?;
        ensure!(least <= most, "the range of `{word}` runs backwards");
        Ok([least, most])
    }

    fn header(&self) -> Result<Vec<Item>> {
        let (mut items, mut given) = (Vec::new(), Vec::new());
        for line in self.header.lines() {
            for word in line.split_whitespace() {
                let word = self.side_for(word);
                items.push(match side_named(word) {
                    Some(name) if given.contains(&word) => {
                        Item::number(None, Range::only(Expression::Name(name)))
                    }
                    name => Item::number(name, Range::fixed(self.range_of(word)?)),
                });
                given.push(word);
            }
            items.push(Item::LineEnd);
        }
        Ok(items)
    }

    /// In a square, rows and columns are both its side.
    fn side_for<'a>(&self, word: &'a str) -> &'a str {
        if self.has("side") && ["rows", "cols"].contains(&word) { "side" } else { word }
    }

    fn sides(&self) -> Result<[Expression; 3]> {
        let (mut sides, mut largest) = ([1; 3].map(Expression::Number), 1_usize);
        for (side, word) in sides.iter_mut().zip(NAMES) {
            let word = self.side_for(word);
            if word == "layers" && !self.has(word) {
                continue;
            }
            let [least, most] = self.range_of(word)?;
            ensure!(least >= 1, "a side is at least 1");
            ensure!(self.has(word) || least == most, "the header needs `{word}` or `side`");
            let name = side_named(word).filter(|_| self.has(word));
            *side = name.map_or(Expression::Number(least), Expression::Name);
            largest = largest.saturating_mul(most as usize);
        }
        ensure!(largest <= MAX_VALUES, "the largest input may have {MAX_VALUES} cells at most");
        Ok(sides)
    }

    fn grid(&self) -> Result<Grid> {
        let cells = match &self.cells {
            &Cells::Numbers(range) => {
                ensure!(range[0] <= range[1], "`cells` runs backwards");
                description::Cells { range: Some(Range::fixed(range)), listed: Vec::new() }
            }
            Cells::Characters(all) => {
                ensure!(!all.is_empty(), "`cells` is empty");
                description::Cells::characters(&super::syntax::alphabet(all))
            }
        };
        let value = |cell: &Cell| match (cell, cells.are_characters()) {
            (&Cell::Number(number), false) => Ok(number),
            (&Cell::Character(character), true) => Ok(character as Value),
            _ => bail!("`border` and `marks` are numbers or characters, as `cells` are"),
        };
        let mut counts = BTreeMap::new();
        for mark in &self.marks {
            *counts.entry(value(mark)?).or_insert(0) += 1;
        }
        Ok(Grid {
            is_spaced: self.spaced.unwrap_or(!cells.are_characters()),
            border: self.border.as_ref().map(value).transpose()?,
            marks: counts.into_iter().map(|(mark, n)| (mark, Range::fixed([n, n]))).collect(),
            ..Grid::new(self.sides()?, cells)
        })
    }
}
