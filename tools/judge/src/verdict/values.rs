//! Compares a function's answer with the expected one, as values.

use super::diff;
use crate::function::values;
use crate::report::excerpt;
use anyhow::{Context, Result};
use problems::metadata::Comparison;
use problems::signature::{Signature, Type};
use serde_json::Value;
use std::cmp::Ordering;

/// LeetCode's, which is absolute.
const TOLERANCE: f64 = 1e-5;

/// Lines that show how the output differs, if it does.
pub fn difference(
    signature: &Signature,
    comparison: &Comparison,
    answer: &[u8],
    output: &[u8],
) -> Result<Option<String>> {
    let expected = values::answer(signature, answer);
    let expected = expected.context("the expected answer does not fit the function's signature")?;
    let mut both = match values::answer(signature, output) {
        Ok(found) => [expected, found],
        Err(why) => return Ok(Some(format!("  the output is no answer: {why:#}\n"))),
    };
    let depth = match comparison {
        Comparison::AnyOrder => 1,
        Comparison::AnyOrderDeep => usize::MAX,
        _ => 0,
    };
    both.iter_mut().for_each(|value| sort(value, depth));
    let allowed = |expected: f64| match comparison {
        Comparison::Float(epsilon) => epsilon.0 * expected.abs().max(1.0),
        _ => TOLERANCE,
    };
    let Some((indices, [expected, found])) =
        first_difference(both.each_ref(), signature.answer(), &allowed)
    else {
        return Ok(None);
    };
    let place = String::from_iter(indices.iter().map(|at| format!("[{at}]")));
    let sorted = if depth > 0 { ", with both sorted" } else { "" };
    let shown = |part: Option<&Value>| {
        part.map_or("the end of the list".into(), |it| excerpt(&it.to_string()))
    };
    let mut report =
        format!("  answer{place}{sorted}: expected {}, found {}\n", shown(expected), shown(found));
    if let Some((expected, found)) =
        expected.and_then(Value::as_f64).zip(found.filter(|it| it.is_f64()).and_then(Value::as_f64))
    {
        let error = (expected - found).abs();
        report += &format!("  the error is {error:.1e}; {:.1e} is allowed\n", allowed(expected));
    }
    if !indices.is_empty() {
        report += &side_by_side(&both, signature.answer(), &indices);
    }
    Ok(Some(report))
}

fn sort(value: &mut Value, depth: usize) {
    if let (Value::Array(values), 1..) = (value, depth) {
        values.iter_mut().for_each(|value| sort(value, depth - 1));
        values.sort_by(order);
    }
}

fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            let first = a.iter().zip(b).map(|(a, b)| order(a, b)).find(|it| it.is_ne());
            first.unwrap_or(a.len().cmp(&b.len()))
        }
        (Value::Number(a), Value::Number(b)) => {
            let roughly = a.as_f64().partial_cmp(&b.as_f64()).unwrap_or(Ordering::Equal);
            roughly.then(a.as_i128().cmp(&b.as_i128()))
        }
        _ => (a.as_str(), a.as_bool()).cmp(&(b.as_str(), b.as_bool())),
    }
}

/// Its indices, and what each side has there.
fn first_difference<'a>(
    both: [&'a Value; 2],
    kind: &Type,
    allowed: &impl Fn(f64) -> f64,
) -> Option<(Vec<usize>, [Option<&'a Value>; 2])> {
    let agree = match (kind, both) {
        (Type::Vec(element), [Value::Array(a), Value::Array(b)]) => {
            return (0..a.len().max(b.len())).find_map(|at| {
                let (inner, parts) = match [a.get(at), b.get(at)] {
                    [Some(a), Some(b)] => first_difference([a, b], element, allowed)?,
                    parts => (Vec::new(), parts),
                };
                Some(([vec![at], inner].concat(), parts))
            });
        }
        (Type::Float, [a, b]) => {
            a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= allowed(a))
        }
        (_, [a, b]) => a == b,
    };
    (!agree).then(|| (Vec::new(), both.map(Some)))
}

/// A list of lists or of strings as a grid, and any other list as one row, with the cell marked.
fn side_by_side(both: &[Value; 2], kind: &Type, indices: &[usize]) -> String {
    let is_grid = matches!(kind.element(), Some(Type::Vec(_) | Type::String));
    let cells = |row: &Value| -> Vec<String> {
        let plain = |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), String::from);
        match row {
            Value::Array(cells) => cells.iter().map(plain).collect(),
            text => plain(text).chars().map(String::from).collect(),
        }
    };
    let grids = both.each_ref().map(|value| match value.as_array().filter(|_| is_grid) {
        Some(rows) => rows.iter().map(cells).collect(),
        None => vec![cells(value)],
    });
    let (row, col) = match *indices {
        [col] if !is_grid => (0, col),
        [row, col, ..] => (row, col),
        _ => {
            let [a, b] = grids.each_ref().map(|grid| grid.get(indices[0]).into_iter().flatten());
            (indices[0], a.zip(b).take_while(|(a, b)| a == b).count())
        }
    };
    let width =
        grids.iter().flatten().flatten().map(|cell| cell.chars().count()).max().unwrap_or(1).max(1);
    let line = |row: &Vec<String>| {
        String::from_iter(row.iter().map(|cell| format!("{cell:>width$} "))) + "\n"
    };
    let [expected, found] = grids.each_ref().map(|grid| String::from_iter(grid.iter().map(line)));
    diff::panes([&expected, &found], [(row, col * (width + 1) + width - 1); 2], 0)
}
