//! Cuts what a solution printed into lines of text, rows and whole grids.

use super::debug::{self, Value};
use super::{BadFrames, Row, bad};
use std::borrow::Cow;

/// With its number.
pub type Line<'a> = (usize, &'a str);

pub enum Piece<'a> {
    Blank,
    Label(Line<'a>),
    /// A row, unless it turns out to be a label or the answer.
    Text(Line<'a>),
    /// A flat list, after what its line starts with.
    List(&'a str, usize, Vec<Value<'a>>),
    Grid(Vec<Row<'a>>),
}

impl<'a> Piece<'a> {
    pub fn text(&self) -> Option<Line<'a>> {
        if let Self::Text(line) = self { Some(*line) } else { None }
    }
}

pub fn pieces(text: &str) -> Result<Vec<Piece<'_>>, BadFrames> {
    let (mut pieces, mut rest, mut number) = (Vec::new(), text, 1);
    while !rest.is_empty() {
        let line = rest.split_inclusive('\n').next().unwrap_or(rest);
        let own = debug::after_place(line);
        let from_own = &rest[line.len() - own.unwrap_or(line).len()..];
        let mut taken = line;
        if let Some((label, value, after)) = printed_value(from_own) {
            add_value(label, number, value, &mut pieces)?;
            taken = &rest[..rest.len() - after.len()];
        } else if let Some(after) = own.and_then(|_| after_other_value(from_own)) {
            taken = &rest[..rest.len() - after.len()];
        } else {
            pieces.push(match own {
                Some(own) => Piece::Label((number, own.trim())),
                None if line.trim().is_empty() => Piece::Blank,
                None => Piece::Text((number, line.trim_end())),
            });
        }
        (rest, number) = (&rest[taken.len()..], number + taken.matches('\n').count());
    }
    Ok(pieces)
}

/// A list or a struct that starts on the first line and ends a line: what stands before it, itself,
/// and the lines after it.
fn printed_value(text: &str) -> Option<(&str, Value<'_>, &str)> {
    let line = text.lines().next()?;
    // In `grid[0] = [1, 2]`, the first bracket is no start.
    let after_name = line.find(" = ").map_or(0, |at| at + " = ".len());
    let bracket = after_name + line[after_name..].find(['[', '{'])?;
    let start = if line[bracket..].starts_with('{') {
        line[..bracket].strip_suffix(' ')?.trim_end_matches(char::is_alphanumeric).len()
    } else {
        bracket
    };
    let (value, rest) = debug::parse(&text[start..])?;
    let (end_of_line, after) = rest.split_once('\n').unwrap_or((rest, ""));
    // `[]` and `[#]` may be a drawing's.
    let is_data =
        text[start..text.len() - rest.len()].contains(|it: char| it == ',' || it.is_numeric());
    let label = line[..start].trim().trim_end_matches([':', '=', ' ']).trim_start_matches('&');
    (is_data && ["", ","].contains(&end_of_line.trim())).then_some((label, value, after))
}

/// The lines after what `dbg!` prints on several lines and is no grid, such as a tuple.
fn after_other_value(text: &str) -> Option<&str> {
    let line = text.lines().next().filter(|line| line.trim_end().ends_with('('))?;
    let (_, rest) = debug::parse(&text[line.find(" = ")? + " = ".len()..])?;
    Some(rest.split_once('\n').map_or("", |it| it.1))
}

fn add_value<'a>(
    label: &'a str,
    number: usize,
    value: Value<'a>,
    pieces: &mut Vec<Piece<'a>>,
) -> Result<(), BadFrames> {
    let grids = match value {
        Value::List(items) if !matches!(items.first(), Some(Value::List(_) | Value::Struct(_))) => {
            pieces.push(Piece::List(label, number, items));
            return Ok(());
        }
        Value::List(layers) if layers.first().is_some_and(is_a_grid) => layers,
        grid => vec![grid],
    };
    for grid in grids {
        let rows = rows_of(grid).ok_or_else(|| {
            bad(number, "a grid", "another struct; print a set or a search with `draw!`")
        })?;
        pieces.extend((!label.is_empty()).then_some(Piece::Label((number, label))));
        pieces.push(Piece::Grid(rows.into_iter().map(|row| (number, row)).collect()));
    }
    Ok(())
}

fn is_a_grid(value: &Value) -> bool {
    match value {
        Value::List(rows) => matches!(rows.first(), Some(Value::List(_))),
        _ => true,
    }
}

/// Of a list of lists; or of a struct that holds one, or a flat list and its number of columns.
fn rows_of(grid: Value<'_>) -> Option<Vec<Vec<Cow<'_, str>>>> {
    let cells = |row| match row {
        Value::List(items) => Some(items.into_iter().map(Value::into_cell).collect::<Vec<_>>()),
        _ => None,
    };
    let fields = match grid {
        Value::List(rows) => return rows.into_iter().map(cells).collect(),
        Value::Struct(fields) => fields,
        _ => return None,
    };
    let side = |names: [&str; 3]| match fields.iter().find(|field| names.contains(&field.0))? {
        (_, Value::Other(side)) => side.parse::<usize>().ok().filter(|&side| side > 0),
        _ => None,
    };
    let size = side(["rows", "height", "h"]).zip(side(["cols", "width", "w"]));
    let list = fields.into_iter().map(|field| field.1).find(|it| matches!(it, Value::List(_)))?;
    if is_a_grid(&list) {
        return rows_of(list);
    }
    let (cells, (rows, cols)) = (cells(list)?, size?);
    let is_whole = rows.checked_mul(cols) == Some(cells.len()) && !cells[0].starts_with("Tile(");
    is_whole.then(|| cells.chunks(cols).map(Vec::from).collect())
}
