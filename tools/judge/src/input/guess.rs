//! A description for a generator's output, where the metadata has none.

use super::description::{Cells, Description, Grid, Item};
use super::expression::{Expression, Range, Value};
use super::tree::Tree;
use std::collections::BTreeSet;

/// For a header of the sides, then one grid. Only cells that it holds are taken to be valid, and
/// a uniform border to be required.
pub fn guess(text: &str) -> Option<(Description, Tree)> {
    let (header, body) = text.trim().split_once('\n')?;
    let side = |name| Item::number(Some(name), Range::fixed([1, Value::MAX]));
    let (rows, cols) = (0, 1);
    let (header, cols) = match header.split_whitespace().collect::<Vec<_>>()[..] {
        [_] => (vec![side(rows)], rows),
        // Which is which cannot be told, so it stays square.
        [first, second] if first == second => {
            (vec![side(rows), Item::number(None, Range::only(Expression::Name(rows)))], rows)
        }
        [first, _] if first.parse() == Ok(body.lines().count()) => {
            (vec![side(rows), side(cols)], cols)
        }
        _ => (vec![side(cols), side(rows)], cols),
    };
    let is_spaced = body.lines().next()?.trim().contains(' ');
    let numbers: Option<Vec<Value>> = body.split_whitespace().map(|it| it.parse().ok()).collect();
    let (cells, corner) = match numbers.filter(|_| is_spaced) {
        Some(all) => {
            let range = Range::fixed([*all.iter().min()?, *all.iter().max()?]);
            (Cells { range: Some(range), listed: Vec::new() }, all[0])
        }
        None => {
            let all = || body.chars().filter(|it| !it.is_whitespace());
            let letters: String = all().collect::<BTreeSet<_>>().iter().collect();
            (Cells::characters(&letters), all().next()? as Value)
        }
    };
    let sides = [Expression::Number(1), Expression::Name(rows), Expression::Name(cols)];
    let grid = Grid { is_spaced, ..Grid::new(sides, cells) };
    [Some(corner), None].into_iter().find_map(|border| {
        let mut items = header.clone();
        items.extend([Item::LineEnd, Item::Grid(Grid { border, ..grid.clone() })]);
        let names = vec!["rows".into(), "cols".into()];
        let description = Description { items, names, reference_side: None, function: None };
        let tree = description.read(text).ok()?;
        Some((description, tree))
    })
}
