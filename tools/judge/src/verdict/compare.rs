//! Finds the first place where an output differs from the answer.

use super::decimal::{distance, is_near};
use problems::metadata::Comparison;
use std::borrow::Cow;

/// A line and a character in it, both from 0.
pub type Position = (usize, usize);

/// Bytes that are not UTF-8 become escapes, so that different ones stay different.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let escaped =
        |chunk: std::str::Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    str::from_utf8(bytes).map_or_else(|_| bytes.utf8_chunks().map(escaped).collect(), Cow::from)
}

/// A character for each character, so that places stay the same.
pub fn in_lower_case(text: &str) -> String {
    text.chars().map(|it| it.to_lowercase().next().unwrap_or(it)).collect()
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii_end().lines().map(str::trim_ascii_end)
}

/// The place in the answer and the place in the output.
pub fn first_difference(
    answer: &str,
    output: &str,
    comparison: &Comparison,
) -> Option<[Position; 2]> {
    let epsilon = match comparison {
        Comparison::Tokens => None,
        Comparison::Float(epsilon) => Some(epsilon.0),
        _ => {
            let (line, texts) = mismatch(lines(answer), lines(output), |a, b| a == b)?;
            return Some([(line, shared_start(texts)); 2]);
        }
    };
    let agree = |a: &str, b: &str| a == b || epsilon.is_some_and(|epsilon| is_near(a, b, epsilon));
    let (_, [a, b]) =
        mismatch(answer.split_ascii_whitespace(), output.split_ascii_whitespace(), agree)?;
    let shared = shared_start([a, b]);
    Some([place_of(answer, a), place_of(output, b)].map(|(line, column)| (line, column + shared)))
}

/// A line that says how far off a real number is, if the places are in two such.
pub fn size_of_error(
    texts: [&str; 2],
    places: [Position; 2],
    comparison: &Comparison,
) -> Option<String> {
    let Comparison::Float(epsilon) = comparison else { return None };
    let [expected, found] = [0, 1].map(|side| {
        let (line, column) = places[side];
        let line = texts[side].lines().nth(line)?;
        let at = line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
        let start = line[..at].trim_end_matches(|it: char| !it.is_whitespace()).len();
        line[start..]
            .split_whitespace()
            .next()
            .filter(|word| word.parse::<f64>().is_ok_and(f64::is_finite))
    });
    let error = distance(expected?, found?)?;
    let relative = error / expected?.parse::<f64>().ok()?.abs();
    Some(format!(
        "  the error is {error:.1e}, or {relative:.1e} relative; {:e} is allowed\n",
        epsilon.0
    ))
}

/// How many characters both begin with.
fn shared_start(texts: [Option<&str>; 2]) -> usize {
    let [a, b] = texts.map(|text| text.unwrap_or_default().chars());
    a.zip(b).take_while(|(a, b)| a == b).count()
}

fn mismatch<'a>(
    mut a: impl Iterator<Item = &'a str>,
    mut b: impl Iterator<Item = &'a str>,
    agree: impl Fn(&str, &str) -> bool,
) -> Option<(usize, [Option<&'a str>; 2])> {
    let pairs = std::iter::repeat_with(|| [a.next(), b.next()]);
    let mut pairs = pairs.take_while(|pair| *pair != [None, None]).enumerate();
    pairs.find(|(_, [a, b])| !a.zip(*b).is_some_and(|(a, b)| agree(a, b)))
}

/// Where a slice of `text` starts; for `None`, where the text ends.
fn place_of(text: &str, token: Option<&str>) -> Position {
    let offset =
        token.map_or(text.trim_ascii_end().len(), |it| it.as_ptr().addr() - text.as_ptr().addr());
    let before = &text[..offset];
    (before.matches('\n').count(), before.chars().rev().take_while(|&it| it != '\n').count())
}
