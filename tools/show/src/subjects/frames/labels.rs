//! Tells the rows among lines of text from labels, and from the answer after the last frame.

use super::Layout;
use super::pieces::{Line, Piece};

/// Words that cells are made of.
const VALUES: [&str; 6] = ["true", "false", "None", "Some", "inf", "NaN"];

/// Turns each line that is no row into a label, and notes the guesses.
pub fn find(pieces: &mut [Piece], layout: &Layout, notes: &mut Vec<String>) {
    let texts: Vec<_> = pieces.iter().filter_map(Piece::text).collect();
    let is_prose_rare = 2 * texts.iter().filter(|it| is_prose(it.1)).count() <= pieces.len();
    let mut guessed = Vec::new();
    for block in pieces.split_mut(|piece| matches!(piece, Piece::Blank)) {
        for at in 0..block.len() {
            let Some(line) = block[at].text() else { continue };
            let is_label = match layout.label_lines {
                Some(count) => at < count,
                None if is_title(line.1) && at + 1 < block.len() => true,
                None => {
                    let is_label = is_prose_rare && is_prose(line.1) || stands_out(block, at);
                    guessed.extend(is_label.then_some(line));
                    is_label
                }
            };
            if is_label {
                block[at] = Piece::Label(line);
            }
        }
    }
    if layout.answer_lines.is_none() {
        find_answer(pieces);
    }
    let last_row = pieces.iter().rposition(|it| !matches!(it, Piece::Blank | Piece::Label(_)));
    let answer = pieces[last_row.map_or(0, |at| at + 1)..].iter().find_map(|piece| match piece {
        Piece::Label(line) => Some(*line),
        _ => None,
    });
    guessed.retain(|line| answer.is_none_or(|answer| line.0 < answer.0));
    if let Some(first) = guessed.first() {
        let others = if guessed.len() > 1 { ", as are others like it" } else { "" };
        let first = shown(*first);
        notes
            .push(format!("note: {first} is taken as a label{others}; --label-lines settles that"));
    }
    if let Some(answer) = answer {
        let answer = shown(answer);
        notes.push(format!(
            "note: {answer} is taken to start the answer; --answer-lines settles that"
        ));
    }
}

fn shown((number, text): Line) -> String {
    format!("line {number}, {:?},", text.trim().chars().take(30).collect::<String>())
}

fn lines<'a>(run: &[Piece<'a>]) -> Vec<&'a str> {
    run.iter().filter_map(Piece::text).map(|line| line.1).collect()
}

fn is_title(line: &str) -> bool {
    line.ends_with(':') && line.contains(char::is_alphanumeric)
}

fn has_a_word(line: &str, letters: usize) -> bool {
    let mut words = line.split(|it: char| !it.is_alphabetic());
    words.any(|word| word.len() >= letters && !VALUES.contains(&word))
}

/// As `step 1`, `== after rain ==` or `t=3` are, and `#.SE#` and `# AB #` are not.
fn is_prose(line: &str) -> bool {
    let is_phrase = line.trim().contains(' ')
        && line.chars().any(|it| !it.is_uppercase() && it.is_alphanumeric());
    is_phrase && has_a_word(line, 3) && !line.contains("  ") && !line.contains("##")
        || line.contains('=') && has_a_word(line, 1) && line.contains(char::is_numeric)
}

/// Lines of one grid agree in their words, or where those touch, in their length.
fn agree(a: &str, b: &str) -> bool {
    let [a_words, b_words] = [a, b].map(|line| line.split_whitespace().count());
    a.chars().count() == b.chars().count() || a_words == b_words && a_words > 1
}

/// Whether a line is unlike the two rows below it, and either heads them or is a word or a rule.
fn stands_out(block: &[Piece], at: usize) -> bool {
    let text = |at: usize| block.get(at).and_then(Piece::text).map(|line| line.1);
    let Some(line) = text(at) else { return false };
    let is_rule = line.len() >= 3 && line.chars().all(|it| "-=".contains(it));
    match (text(at + 1), text(at + 2)) {
        (Some(next), Some(third)) if agree(next, third) && agree(line, next) => {
            line.chars().all(char::is_lowercase) && next.contains(' ') && !has_a_word(next, 2)
        }
        (Some(next), Some(third)) if agree(next, third) => {
            let is_a_count = line.split_whitespace().all(|word| word.parse::<u32>().is_ok());
            let is_short = 2 * line.len() <= next.len() || !next.contains(char::is_numeric);
            let is_a_word = has_a_word(line, 2) && !has_a_word(next, 2);
            is_rule || is_a_word || at == 0 && is_a_count && is_short
        }
        (None, _) => matches!(block.get(at + 1), Some(Piece::List(..) | Piece::Grid(_))),
        _ => false,
    }
}

/// Makes labels of the last lines, if they are no part of a frame.
fn find_answer(pieces: &mut [Piece]) {
    let is_text = |piece: &Piece| matches!(piece, Piece::Text(_));
    let mut runs: Vec<_> = pieces.chunk_by_mut(|a, b| is_text(a) && is_text(b)).collect();
    runs.retain(|run| !matches!(run[0], Piece::Blank | Piece::Label(_)));
    let Some((last, earlier)) = runs.split_last_mut() else { return };
    let frames: Vec<_> = earlier.iter().map(|run| lines(run)).collect();
    let rows = rows_before_the_answer(&frames, &lines(last));
    for piece in last.iter_mut().skip(rows) {
        if let Some(line) = piece.text() {
            *piece = Piece::Label(line);
        }
    }
}

/// How many lines of the `last` run are rows. An earlier frame that was no text has no lines.
fn rows_before_the_answer(frames: &[Vec<&str>], last: &[&str]) -> usize {
    let Some(first) = last.first() else { return 0 };
    let height = frames.first().map(Vec::len).filter(|&it| frames.iter().all(|f| f.len() == it));
    // An answer is words and numbers.
    let earliest = last.iter().rposition(|it| !it.contains(char::is_alphanumeric));
    let earliest = earliest.map_or(0, |at| at + 1);
    if let (0, Some(height)) = (earliest, height) {
        let is_alike = frames[0].first().is_some_and(|row| agree(row, first));
        let is_a_cell =
            last.len() == 1 && frames.len() == 1 && frames[0].iter().any(|row| row.contains(first));
        let is_a_grid = height > 0
            && last.len() > 1
            && first.len() > 1
            && last.iter().all(|it| agree(first, it));
        if !is_alike && !is_a_cell && !is_a_grid {
            return 0;
        }
    }
    let starts_the_answer = |&at: &usize| {
        let is_unlike = last[at..].iter().all(|line| !agree(first, line));
        let is_one_too_many = height == Some(at) && frames.len() > 1;
        let has_the_first_digits = !last[..at].iter().any(|row| row.contains(char::is_numeric));
        let is_a_number = at + 1 == last.len() && last[at].parse::<f64>().is_ok();
        is_unlike && agree(first, last[at - 1])
            || is_a_number && (is_one_too_many || has_the_first_digits)
    };
    (earliest.max(2)..last.len()).find(starts_the_answer).unwrap_or(last.len())
}
