//! From what a solution printed to its grids, with their labels.

use super::cells::{self, Cells};
use super::debug::{Value, unescaped};
use super::pieces::{Line, Piece, pieces};
use super::{BadFrames, Layout, Row, bad, labels, noise};
use gridcore::Grid;
use std::borrow::Cow;

const MAX_CELL_CHARACTERS: usize = 20;

pub struct Printed<'a> {
    pub label: String,
    pub grid: Grid<Cow<'a, str>>,
}

/// Checks the text, drops the answer that the user counted, and puts `inf` for the greatest
/// integers: they are too long for their columns, so that must come before these are cut.
pub fn prepare(
    bytes: &[u8],
    layout: &Layout,
    notes: &mut Vec<String>,
) -> Result<String, BadFrames> {
    let text = String::from_utf8_lossy(bytes);
    let mut text = text.trim_end().trim_end_matches('\x1a');
    let is_stray =
        |it: char| it.is_control() && it != '\t' || ('\u{fffd}'..='\u{ffff}').contains(&it);
    if let Some(at) = text.lines().position(|line| line.trim_end().contains(is_stray)) {
        return Err(bad(at + 1, "text", "binary data; save the input as UTF-8"));
    }
    for _ in 0..layout.answer_lines.unwrap_or(0) {
        text = text.rsplit_once('\n').map_or("", |it| it.0.trim_end());
    }
    let mut text = noise::without_noise(text, layout.keep_all, notes);
    let greatest = [u64::MAX, i64::MAX as u64, u32::MAX.into(), i32::MAX as u64];
    for number in greatest.map(|number| number.to_string()) {
        if !layout.keep_max
            && let Some(replaced) = with_inf_for(&number, &text)
        {
            notes.push(format!("note: {number} is shown as inf; --keep-max leaves it as it is"));
            text = replaced;
        }
    }
    Ok(text)
}

/// `None` if the number stands nowhere. One of 64 bits may touch other digits, as no integer of
/// a grid is longer.
fn with_inf_for(number: &str, text: &str) -> Option<String> {
    let goes_on = |it: char| it == '.' || it.is_ascii_digit() && number.len() < 19;
    let (mut replaced, mut done) = (String::new(), 0);
    for (at, _) in text.match_indices(number) {
        let (before, end) = (&text[..at], at + number.len());
        if !(before.ends_with(goes_on) || before.ends_with('-') || text[end..].starts_with(goes_on))
        {
            replaced += &text[done..at];
            replaced += if before.ends_with('(') { "inf" } else { " inf " };
            done = end;
        }
    }
    (done > 0).then(|| replaced + &text[done..])
}

pub fn grids<'a>(
    text: &'a str,
    layout: &Layout,
    notes: &mut Vec<String>,
) -> Result<Vec<Printed<'a>>, BadFrames> {
    let mut pieces = pieces(text)?;
    labels::find(&mut pieces, layout, notes);
    let runs = runs(pieces);
    let mut texts = runs.iter().map(|run| lines_of(run)).filter(|lines| !lines.is_empty());
    let cells = layout.cells.or_else(|| {
        let width = texts.clone().find_map(|lines| cells::touching_width(&lines));
        if let Some(width) = width {
            notes.push(format!("note: cells are taken to be {width} wide; --cells settles that"));
        }
        let are_drawings = texts.any(|lines| cells::has_spaces_as_cells(&lines));
        width.map(Cells::Columns).or(are_drawings.then_some(Cells::Characters))
    });
    let (mut grids, mut label) = (Vec::new(), Vec::new());
    for mut run in runs {
        let rows = match &mut run[0] {
            Piece::Blank => continue,
            Piece::Label((_, text)) => {
                label.extend(
                    Some(text.trim().trim_end_matches(':'))
                        .filter(|it| it.contains(char::is_alphanumeric)),
                );
                continue;
            }
            Piece::Grid(rows) => std::mem::take(rows),
            Piece::Text(_) => cells::cut(&lines_of(&run), cells),
            Piece::List(start, ..) => {
                label.extend(Some(*start).filter(|it| it.contains(char::is_alphabetic)));
                rows_of_lists(run)
            }
        };
        if rows.first().is_some_and(|row| !row.1.is_empty()) {
            grids.push(Printed {
                label: std::mem::take(&mut label).join(", "),
                grid: grid_of(rows)?,
            });
        }
    }
    if grids.is_empty() {
        return Err(bad(1, "a grid", "the end of the input"));
    }
    if let [.., before, last] = &grids[..]
        && last.grid.size() != before.grid.size()
        && last.label.is_empty()
        && layout.answer_lines.is_none()
    {
        notes.push("note: the last lines are taken as a frame; --answer-lines settles that".into());
    }
    Ok(grids)
}

/// The rows that follow each other together, and each other piece alone.
fn runs(pieces: Vec<Piece<'_>>) -> Vec<Vec<Piece<'_>>> {
    let mut runs: Vec<Vec<Piece>> = Vec::new();
    for piece in pieces {
        let goes_on = |run: &&mut Vec<Piece>| match (&run[0], &piece) {
            (Piece::List(_, _, above), Piece::List(..)) => !are_rows(above),
            pair => matches!(pair, (Piece::Text(_), Piece::Text(_))),
        };
        match runs.last_mut().filter(goes_on) {
            Some(run) => run.push(piece),
            None => runs.push(vec![piece]),
        }
    }
    runs
}

fn lines_of<'a>(run: &[Piece<'a>]) -> Vec<Line<'a>> {
    run.iter().filter_map(Piece::text).collect()
}

/// Whether a list is of strings that are each a row.
fn are_rows(items: &[Value]) -> bool {
    let length = |item: &Value| match item {
        Value::String(text) => unescaped(text).chars().count(),
        _ => 0,
    };
    items.iter().all(|item| length(item) > 2 && length(item) == length(&items[0]))
}

fn rows_of_lists(run: Vec<Piece<'_>>) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for piece in run {
        let Piece::List(_, number, items) = piece else { continue };
        let is_a_grid = are_rows(&items);
        let cells = items.into_iter().map(Value::into_cell);
        if is_a_grid {
            let owned = |row: Cow<str>| row.chars().map(|it| it.to_string().into()).collect();
            rows.extend(cells.map(|row| (number, owned(row))));
        } else {
            rows.push((number, cells.collect()));
        }
    }
    rows
}

fn grid_of(rows: Vec<Row<'_>>) -> Result<Grid<Cow<'_, str>>, BadFrames> {
    let size = (rows.len(), rows[0].1.len());
    for (number, row) in &rows {
        if row.len() != size.1 {
            let expected = format!("{} cells, as in the frame's first row", size.1);
            return Err(bad(*number, &expected, &row.len().to_string()));
        }
        if row.iter().any(|cell| cell.chars().count() > MAX_CELL_CHARACTERS) {
            let expected = format!("cells of at most {MAX_CELL_CHARACTERS} characters");
            return Err(bad(*number, &expected, "a longer one"));
        }
    }
    Ok(Grid::from_vec(size, rows.into_iter().flat_map(|row| row.1).collect()))
}
