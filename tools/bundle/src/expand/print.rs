//! Lays out what a procedural macro made. Where it passes the author's tokens on, they keep their
//! layout and comments; the rest gets a line a statement.

use super::runner::{Token, TokenKind::*};
use crate::tokens::is_keyword;
use std::collections::HashSet;

#[derive(Default)]
pub struct Printed {
    pub text: String,
    /// For each line, the byte of the input that its first token points at.
    pub origins: Vec<Option<usize>>,
    /// Where each token with the macro's own hygiene starts.
    pub own: HashSet<usize>,
}

/// `margin` is the indentation of the call's line.
pub fn print(tokens: &[Token], input: &str, margin: &str) -> Printed {
    let mut printed = Printed { origins: vec![None], ..Printed::default() };
    // The open delimiters, with a `#` for that of an attribute.
    let (mut open, mut ends_attribute) = (Vec::new(), false);
    for (at, token) in tokens.iter().enumerate() {
        let before = &tokens[..at];
        let closed = if token.kind == Close { open.pop() } else { None };
        if let Some(last) = before.last() {
            let is_among_statements =
                open.last().is_none_or(|&it| it == "{") || closed == Some("{");
            let breaks = is_among_statements && (ends_attribute || ends_line(last, token));
            let gap = match authors_gap(last, token, input) {
                Some(gap) if last.kind != Joint || gap.is_empty() => gap.to_string(),
                _ if breaks => {
                    let depth = open.iter().filter(|&&it| it == "{").count();
                    format!("\n{margin}{}", "    ".repeat(depth))
                }
                _ => if touches(before, token) { "" } else { " " }.into(),
            };
            printed.push(&gap, token.offset);
        }
        if token.is_own {
            printed.own.insert(printed.text.len());
        }
        printed.push(&token.text, token.offset);
        ends_attribute = closed == Some("#");
        if token.kind == Open {
            let is_attribute = before.last().is_some_and(|last| last.text == "#");
            open.push(if is_attribute { "#" } else { &token.text });
        }
    }
    printed
}

impl Printed {
    fn push(&mut self, text: &str, origin: Option<usize>) {
        self.origins.extend(text.matches('\n').map(|_| origin));
        self.text += text;
    }
}

/// The spaces and comments between two tokens that were neighbours in the input.
fn authors_gap<'a>(last: &Token, next: &Token, input: &'a str) -> Option<&'a str> {
    let start_of = |token: &Token| token.offset.filter(|&at| input[at..].starts_with(&token.text));
    let gap = input.get(start_of(last)? + last.text.len()..start_of(next)?)?;
    let holds_no_token = gap.trim().is_empty()
        || gap.trim_start().starts_with('/')
            && gap.parse().is_ok_and(|tokens: proc_macro2::TokenStream| tokens.is_empty());
    holds_no_token.then_some(gap)
}

fn ends_line(last: &Token, next: &Token) -> bool {
    match (&*last.text, &*next.text) {
        _ if last.kind == Joint => false,
        ("{", "}") | ("}", "," | ";" | "." | "?" | ")" | "]" | "else") => false,
        ("{" | "}" | ";", _) | (_, "}") => true,
        _ => false,
    }
}

/// Whether no space goes before `next`. Two tokens that could fuse always get one.
fn touches(before: &[Token], next: &Token) -> bool {
    let last = &before[before.len() - 1];
    let earlier = before.len().checked_sub(2).map(|at| &before[at]);
    let ends_operand = |token: &Token| {
        token.kind == Close
            || token.kind == Word && (!is_keyword(&token.text) || token.text.ends_with("elf"))
    };
    let is_name = last.kind == Word && !last.text.starts_with(char::is_numeric);
    let ends_colons =
        last.text == ":" && earlier.is_some_and(|it| it.kind == Joint && it.text == ":");
    match (&*last.text, &*next.text) {
        _ if last.kind == Joint => true,
        ("(" | "[", _) | (_, ")" | "]" | "," | ";") | ("{", "}") => true,
        (_, "<") if ends_colons => true,
        _ if last.kind == Alone && matches!(next.kind, Alone | Joint) => false,
        ("." | "#" | "$", _) => next.kind == Open || !next.text.contains('"'),
        ("&" | "*" | "-", _) => !earlier.is_some_and(ends_operand),
        ("!", next) => next != "{",
        (_, "(" | "[") => ends_operand(last),
        (_, "." | "?" | ":") => ends_operand(last) && (is_name || last.kind == Close),
        (_, "!") => ends_operand(last) && next.kind == Alone,
        _ => ends_colons,
    }
}
