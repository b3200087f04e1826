//! Values as `{:?}`, `{:#?}` and `dbg!` print them.

use std::borrow::Cow;

const MAX_DEPTH: usize = 8;

pub enum Value<'a> {
    List(Vec<Value<'a>>),
    Struct(Vec<(&'a str, Value<'a>)>),
    /// Without its quotes.
    String(&'a str),
    Other(Cow<'a, str>),
}

/// The value that a text starts with, and the rest.
pub fn parse(text: &str) -> Option<(Value<'_>, &str)> {
    let mut parser = Parser { rest: text };
    Some((parser.value(0)?, parser.rest))
}

/// What follows `[src/main.rs:3:5] `.
pub fn after_place(line: &str) -> Option<&str> {
    let (place, rest) = line.strip_prefix('[')?.split_once("] ")?;
    place.contains(".rs:").then_some(rest)
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn takes(&mut self, symbol: char) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|it: char| it.is_whitespace() || ",:()[]{}".contains(it));
        let word;
        (word, self.rest) = text.split_at(end.unwrap_or(text.len()));
        word
    }

    /// Items with commas between them, up to a closing bracket.
    fn items<T>(&mut self, close: char, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.takes(close) {
            items.push(item(self)?);
            if !self.takes(',') {
                return self.takes(close).then_some(items);
            }
        }
        Some(items)
    }

    fn value(&mut self, depth: usize) -> Option<Value<'a>> {
        let inner = |parser: &mut Self| parser.value(depth + 1);
        if depth > MAX_DEPTH {
            return None;
        } else if self.takes('[') {
            return self.items(']', inner).map(Value::List);
        } else if self.takes('"') {
            return self.quoted('"').map(Value::String);
        } else if self.takes('\'') {
            return self.quoted('\'').map(|character| Value::Other(unescaped(character)));
        }
        let name = self.word();
        if self.takes('{') {
            let field = |parser: &mut Self| {
                let name = parser.word();
                Some((name, parser.takes(':').then(|| inner(parser))??))
            };
            self.items('}', field).map(Value::Struct)
        } else if self.takes('(') {
            let mut items = self.items(')', inner)?;
            if name == "Some" {
                return items.pop();
            }
            Some(Value::Other(format!("{name}({})", joined(items)).into()))
        } else {
            Some(Value::Other(name.into())).filter(|_| !name.is_empty())
        }
    }

    fn quoted(&mut self, quote: char) -> Option<&'a str> {
        let mut is_escaped = false;
        let end = self.rest.find(|it| {
            let was_escaped = is_escaped;
            is_escaped = it == '\\' && !was_escaped;
            it == '\n' || it == quote && !was_escaped
        })?;
        let (text, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix(quote)?;
        Some(text)
    }
}

pub fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    text.replace("\\\"", "\"").replace("\\'", "'").replace("\\\\", "\\").into()
}

fn joined<'a>(items: impl IntoIterator<Item = Value<'a>>) -> String {
    items.into_iter().map(Value::into_cell).collect::<Vec<_>>().join(",")
}

impl<'a> Value<'a> {
    pub fn into_cell(self) -> Cow<'a, str> {
        match self {
            Self::List(items) => format!("[{}]", joined(items)).into(),
            Self::Struct(fields) => {
                format!("{{{}}}", joined(fields.into_iter().map(|it| it.1))).into()
            }
            Self::String(text) => unescaped(text),
            Self::Other(text) => text,
        }
    }
}
