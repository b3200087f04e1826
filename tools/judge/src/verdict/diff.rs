//! Shows a difference: both texts side by side, cut to a window around it.

use super::compare::{Position, lines};
use crate::report::{is_hidden, visible};
use anstyle::Style;
use problems::console::{BAD, GOOD};
use unicode_width::UnicodeWidthChar;

const ROWS_AROUND: usize = 3;
const WINDOW: usize = 32;

/// The answer comes first in each pair.
pub fn render(texts: [&str; 2], places: [Position; 2]) -> String {
    let (line, column) = places[1];
    let [expected, found] = [0, 1].map(|side| describe(texts[side], places[side]));
    let heading =
        format!("  line {}, column {}: expected {expected}, found {found}\n", line + 1, column + 1);
    heading + &panes(texts, places, 1)
}

/// The texts alone, with their lines counted from `first_number`.
pub fn panes(texts: [&str; 2], places: [Position; 2], first_number: usize) -> String {
    let (mut report, above) = (String::new(), ROWS_AROUND.min(places[0].0.max(places[1].0)));
    let left = pane("expected", texts[0], places[0], above, first_number, GOOD);
    let right = pane("output", texts[1], places[1], above, first_number, BAD);
    let width = left.iter().map(|row| row.1).max().unwrap_or(0);
    for ((left, used), (right, _)) in left.iter().zip(&right) {
        if !(left.is_empty() && right.is_empty()) {
            report += format!("    {left}{:1$}   {right}", "", width - used).trim_end();
            report.push('\n');
        }
    }
    report
}

/// The word at a place, or what stands in its stead.
fn describe(text: &str, (line, column): Position) -> String {
    let Some(line) = lines(text).nth(line) else { return "the end of the output".into() };
    let at = line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
    let before = line[..at].rsplit(char::is_whitespace).next().unwrap_or_default();
    let after = line[at..].split(char::is_whitespace).next().unwrap_or_default();
    match (format!("{before}{after}"), line[at..].chars().next()) {
        (_, Some(character)) if is_hidden(character) && !character.is_ascii() => {
            format!("the invisible U+{:04X}", u32::from(character))
        }
        (word, _) if (1..=24).contains(&word.len()) && !after.is_empty() => format!("{word:?}"),
        (_, Some(character)) => format!("{:?}", character.to_string()),
        (_, None) if (1..=24).contains(&before.len()) => {
            format!("the line to end after {before:?}")
        }
        (_, None) => "the end of the line".into(),
    }
}

/// The rows of one side, each with its width on screen.
fn pane(
    title: &str,
    text: &str,
    place: Position,
    above: usize,
    first_number: usize,
    style: Style,
) -> Vec<(String, usize)> {
    let (line, column) = place;
    let first = if column < WINDOW { 0 } else { column - WINDOW / 2 };
    let gutter = (line + ROWS_AROUND + 1).to_string().len();
    let mut rows = vec![(title.to_string(), title.len())];
    rows.resize(1 + above.saturating_sub(line), Default::default());
    let start = line.saturating_sub(above);
    let mut texts = lines(text).skip(start);
    for number in start..=line + ROWS_AROUND {
        let text = texts.next();
        let mut row =
            format!("{:gutter$} │{}", number + first_number, if first > 0 { '…' } else { ' ' });
        let (mut width, mut caret) = (gutter + 3, None);
        for (at, character) in text.unwrap_or_default().chars().enumerate().skip(first) {
            let character = if at == first + WINDOW { '…' } else { visible(character) };
            if (number, at) == place {
                caret = Some(width);
                row += &format!("{style}{character}{style:#}");
            } else {
                row.push(character);
            }
            width += character.width().unwrap_or(1);
            if at == first + WINDOW {
                break;
            }
        }
        rows.push(if text.is_some() || number == line { (row, width) } else { Default::default() });
        if number == line {
            let indent = caret.unwrap_or(width);
            rows.push((format!("{:indent$}{style}^{style:#}", ""), indent + 1));
        }
    }
    rows
}
