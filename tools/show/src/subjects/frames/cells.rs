//! Cuts rows of text into cells.

use super::Row;
use super::pieces::Line;
use std::borrow::Cow;

/// How a row holds its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Cells {
    /// Spaces too are cells.
    Characters,
    Words,
    Columns(usize),
}

impl std::str::FromStr for Cells {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.parse()) {
            ("chars", _) => Ok(Self::Characters),
            ("words", _) => Ok(Self::Words),
            (_, Ok(width @ 1..=20)) => Ok(Self::Columns(width)),
            _ => Err("expected chars, words, or a width from 1 to 20"),
        }
    }
}

/// Whether these are symbols, with spaces that neither part them nor merely indent them.
pub fn has_spaces_as_cells(rows: &[Line]) -> bool {
    let outline =
        |(_, row): &Line| (row.len() - row.trim_start().len(), row.split_whitespace().count());
    let is_value = |it: char| it.is_numeric() || it == ',';
    let is_padded = |(_, row): &Line| ["true", "false", "inf"].iter().any(|it| row.contains(it));
    rows.iter().all(|row| !row.1.contains(is_value) && !is_padded(row))
        && rows.iter().any(|row| outline(row) != outline(&rows[0]))
}

/// The width of columns whose numbers touch, so that words would not find them.
pub fn touching_width(rows: &[Line]) -> Option<usize> {
    let length = rows[0].1.len();
    let is_padded = rows.iter().all(|row| row.1.len() == length && row.1.is_ascii())
        && rows.iter().any(|row| row.1.contains(' '));
    let word_ends = |row: &Line| {
        let pairs = row.1.as_bytes().windows(2);
        pairs.map(|pair| pair[0] != b' ' && pair[1] == b' ').collect::<Vec<_>>()
    };
    let are_even = rows.iter().all(|row| word_ends(row) == word_ends(&rows[0]));
    let fits = |&width: &usize| {
        let mut cells = rows.iter().flat_map(|row| columns(row.1, width));
        length.is_multiple_of(width) && cells.all(|it| it.trim_start().parse::<i64>().is_ok())
    };
    if is_padded && !are_even { (2..=20).find(fits) } else { None }
}

fn columns(row: &str, width: usize) -> impl Iterator<Item = &str> {
    let mut rest = row;
    std::iter::from_fn(move || {
        let cell;
        (cell, rest) = rest.split_at(rest.char_indices().nth(width).map_or(rest.len(), |it| it.0));
        Some(cell).filter(|cell| !cell.is_empty())
    })
}

fn characters(row: &str) -> impl Iterator<Item = Cow<'_, str>> {
    row.split_inclusive(|_| true).map(Cow::from)
}

/// Without `cells`, rows are words, or characters if none has two words.
pub fn cut<'a>(rows: &[Line<'a>], cells: Option<Cells>) -> Vec<Row<'a>> {
    let is_list = |row: &str| {
        row.contains(char::is_numeric) && row.contains([',', '|']) && !row.contains(['(', '.', '#'])
    };
    let are_lists = cells.is_none() && rows.iter().all(|row| is_list(row.1));
    let parts = |it: char| it.is_whitespace() || are_lists && [',', '|'].contains(&it);
    let are_unspaced = cells.is_none() && rows.iter().all(|row| !row.1.trim().contains(parts));
    let are_quoted =
        rows.iter().all(|row| row.1.len() > 2 && row.1.starts_with('"') && row.1.ends_with('"'));
    let widest = rows.iter().map(|row| row.1.chars().count()).max().unwrap_or(0);
    let cut_row = |row: &'a str| match cells {
        None if are_quoted => characters(&row[1..row.len() - 1]).collect(),
        None if are_unspaced => characters(row.trim()).collect(),
        Some(Cells::Characters) => {
            characters(row).chain(std::iter::repeat(" ".into())).take(widest).collect()
        }
        Some(Cells::Columns(width)) => columns(row, width).map(|it| it.trim().into()).collect(),
        None | Some(Cells::Words) => {
            let words = row.split(parts).filter(|word| !word.is_empty());
            words.map(|word| without_some(word).into()).collect()
        }
    };
    rows.iter().map(|&(number, row)| (number, cut_row(row))).collect()
}

fn without_some(word: &str) -> &str {
    word.strip_prefix("Some(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(word)
}
