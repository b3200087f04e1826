//! The JSON of a case, checked against the function's signature.

use crate::report::{counted, excerpt};
use anyhow::{Context, Result, bail};
use problems::signature::{Signature, Type};
use serde_json::{Deserializer, Value};

/// An error names the parameter, and the place in it.
pub fn arguments(signature: &Signature, text: &str) -> Result<Vec<Value>> {
    let mut stream = Deserializer::from_str(text).into_iter::<Value>();
    let expected = || {
        format!(
            "`{}` takes {}, one a line",
            signature.name,
            counted(signature.parameters.len(), "value")
        )
    };
    let mut values = Vec::new();
    for parameter in &signature.parameters {
        let name = &parameter.name;
        let value =
            stream.next().with_context(|| format!("`{name}` is missing: {}", expected()))?;
        let value = value.with_context(|| format!("`{name}` is not JSON"))?;
        check(&value, &parameter.kind, name)?;
        values.push(value);
    }
    if stream.next().is_some() {
        bail!("there is more after the last parameter: {}", expected());
    }
    Ok(values)
}

pub fn answer(signature: &Signature, text: &[u8]) -> Result<Value> {
    let value = serde_json::from_slice(text).context("it is not one JSON value")?;
    check(&value, signature.answer(), "answer").map(|()| value)
}

/// As a sample stores them.
pub fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

pub fn check(value: &Value, kind: &Type, name: &str) -> Result<()> {
    match misfit(value, kind) {
        Some((place, value, kind)) => {
            bail!(
                "`{name}{place}` must be of type {kind}, but it is {}",
                excerpt(&value.to_string())
            )
        }
        None => Ok(()),
    }
}

/// The first part that is not of its type, with its indices.
fn misfit<'a>(value: &'a Value, kind: &'a Type) -> Option<(String, &'a Value, &'a Type)> {
    let fits = match (kind, value) {
        (Type::Vec(element), Value::Array(values)) => {
            return values.iter().enumerate().find_map(|(at, value)| {
                let (place, value, kind) = misfit(value, element)?;
                Some((format!("[{at}]{place}"), value, kind))
            });
        }
        (Type::Integer(name), Value::Number(number)) => {
            let bits: u32 = name[1..].parse().unwrap_or(usize::BITS);
            let least = if name.starts_with('i') { -1 << (bits - 1) } else { 0 };
            number.as_i128().is_some_and(|number| (least..least + (1 << bits)).contains(&number))
        }
        (Type::Char, Value::String(text)) => text.chars().count() == 1,
        (Type::Float, Value::Number(_))
        | (Type::Bool, Value::Bool(_))
        | (Type::String, Value::String(_)) => true,
        _ => false,
    };
    (!fits).then(|| (String::new(), value, kind))
}
