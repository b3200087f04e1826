//! An input as a function's arguments: each value of the description is one, in order.

use super::description::{Cells, Description, Item};
use super::expression::Value as Cell;
use super::tree::{Node, Tree};
use crate::function::values;
use anyhow::{Context, Result, anyhow, ensure};
use problems::signature::{Signature, Type};
use serde_json::Value;

impl Description {
    pub(super) fn check_arguments(&self, signature: &Signature) -> Result<()> {
        let (given, wanted) =
            (self.items.iter().filter(|it| it.is_value()).count(), signature.parameters.len());
        ensure!(
            given == wanted,
            "`input` describes {given} values, but `{}` takes {wanted}; a size that is no argument \
             goes on a line that starts with `hidden`, and `list 1: A B` makes one argument of two",
            signature.name
        );
        Ok(())
    }

    pub(super) fn json(&self, tree: &Tree, signature: &Signature) -> String {
        let arguments = values_of(&self.items, tree).into_iter().zip(&signature.parameters);
        values::lines(&Vec::from_iter(arguments.map(|(value, it)| cast(value, &it.kind))))
    }

    /// The arguments become words, a line for each, so that one reader checks every rule.
    pub(super) fn read_json(&self, text: &str, signature: &Signature) -> Result<Tree> {
        let (arguments, mut words) = (values::arguments(signature, text)?, String::new());
        let items = self.items.iter().filter(|item| item.is_value());
        for ((item, value), parameter) in items.zip(&arguments).zip(&signature.parameters) {
            spell(item, value, &mut words)
                .with_context(|| format!("`{}` has another shape", parameter.name))?;
            words.push('\n');
        }
        self.read_words(&words, true).map_err(|(line, message)| {
            anyhow!("`{}`: {message}", signature.parameters[line - 1].name)
        })
    }
}

fn values_of(items: &[Item], nodes: &[Node]) -> Vec<Value> {
    let row = |row: &[Cell], cells: &Cells| -> Value {
        let letter = |cell| char::from_u32(cell as u32).unwrap_or_default().to_string();
        let value = |&cell: &Cell| {
            if cells.are_characters() { Value::from(letter(cell)) } else { cell.into() }
        };
        row.iter().map(value).collect()
    };
    let mut values = Vec::new();
    for (item, node) in items.iter().zip(nodes).filter(|it| it.0.is_value()) {
        match (item, node) {
            (Item::Word(words), Node::Number(at)) => {
                values.push(words[*at as usize].as_str().into())
            }
            (_, Node::Number(number)) => values.push((*number).into()),
            (Item::String(_, cells), Node::Board(string)) => values.push(row(&string.cells, cells)),
            (Item::Grid(grid), Node::Board(board)) => {
                let [layers, rows, cols] = board.sides;
                let line = |at: usize| row(&board.cells[at * cols..][..cols], &grid.cells);
                let layer = |at: usize| Value::from_iter((at * rows..(at + 1) * rows).map(line));
                values.push(if grid.has_layers() {
                    (0..layers).map(layer).collect()
                } else {
                    layer(0)
                });
            }
            (Item::Either(forms), Node::Entries(entry)) => {
                values.extend(values_of(&forms[entry.form], &entry.nodes))
            }
            (Item::Repeat(repeat), Node::Entries(entries)) => {
                let entry = |entry| match <[Value; 1]>::try_from(values_of(&repeat.items, entry)) {
                    Ok([only]) => only,
                    Err(several) => several.into(),
                };
                values.push(entries.iter().map(entry).collect());
            }
            _ => {}
        }
    }
    values
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// As near to the type as it gets. What still does not fit is refused when the function is called.
fn cast(value: Value, kind: &Type) -> Value {
    match (value, kind) {
        (Value::Array(values), Type::Vec(element)) => {
            let is_flat = !matches!(**element, Type::Vec(_) | Type::String);
            let mut list = Vec::with_capacity(values.len());
            for entry in values {
                match entry {
                    Value::Array(fields) if is_flat => {
                        list.extend(fields.into_iter().map(|field| cast(field, element)))
                    }
                    entry => list.push(cast(entry, element)),
                }
            }
            list.into()
        }
        (only, Type::Vec(element)) => [cast(only, element)].into_iter().collect(),
        (Value::Array(letters), Type::String) => {
            String::from_iter(letters.iter().map(plain)).into()
        }
        (Value::Number(number), Type::Char | Type::String) => number.to_string().into(),
        (Value::Number(number), Type::Bool) => (number.as_i64() != Some(0)).into(),
        (Value::String(word), Type::Integer(_) | Type::Float | Type::Bool) => {
            word.parse().unwrap_or_else(|_| word.into())
        }
        (value, _) => value,
    }
}

/// In the form that `read_words` takes when sizes are stated.
fn spell(item: &Item, value: &Value, words: &mut String) -> Option<()> {
    let row = |row: &Value, cells: &Cells| -> Option<Vec<String>> {
        let texts: Vec<_> = match row {
            Value::String(text) => text.chars().map(String::from).collect(),
            row => row.as_array()?.iter().map(plain).collect(),
        };
        let code = |text: String| Some(u32::from(text.parse::<char>().ok()?).to_string());
        if cells.are_characters() { texts.into_iter().map(code).collect() } else { Some(texts) }
    };
    match item {
        Item::String(_, cells) => {
            let letters = row(value, cells)?;
            *words += &format!("{} {} ", letters.len(), letters.join(" "));
        }
        Item::Grid(grid) => {
            let layers = if grid.has_layers() {
                &value.as_array()?[..]
            } else {
                std::slice::from_ref(value)
            };
            let layers = layers.iter().map(Value::as_array).collect::<Option<Vec<_>>>()?;
            let rows = layers
                .iter()
                .copied()
                .flatten()
                .map(|it| row(it, &grid.cells))
                .collect::<Option<Vec<_>>>()?;
            let (height, width) =
                (layers.first().map_or(0, |it| it.len()), rows.first().map_or(0, Vec::len));
            let is_even = layers.iter().all(|it| it.len() == height)
                && rows.iter().all(|it| it.len() == width);
            *words += &is_even.then(|| {
                format!("{} {height} {width} {} ", layers.len(), rows.concat().join(" "))
            })?;
        }
        Item::Repeat(repeat) => {
            let fields = Vec::from_iter(repeat.items.iter().filter(|item| item.is_value()));
            let values = value.as_array()?;
            let entries: Vec<&[Value]> = match values.first() {
                Some(Value::Array(_)) if fields.len() > 1 => {
                    values.iter().map(|it| Some(&it.as_array()?[..])).collect::<Option<_>>()?
                }
                _ => values.chunks(fields.len().max(1)).collect(),
            };
            *words += &format!("{} ", entries.len());
            for parts in entries {
                if parts.len() != fields.len() {
                    return None;
                }
                fields.iter().zip(parts).try_for_each(|(field, part)| spell(field, part, words))?;
            }
        }
        _ => {
            for part in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                *words += &match (item, part) {
                    (Item::Number(_), Value::Bool(is_true)) => u8::from(*is_true).to_string(),
                    _ => plain(part).replace('\n', " "),
                };
                words.push(' ');
            }
            // It stands for the end of the line, at which a form ends.
            words.extend(matches!(item, Item::Either(_)).then_some(super::read::END_OF_FORM));
        }
    }
    Some(())
}
