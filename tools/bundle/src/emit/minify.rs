//! Drops the comments and spaces of the inlined crates. Their tokens stay exactly the same.

use super::Text;
use super::tidy::lexed;
use crate::tokens::OPERATORS;
use anyhow::Result;
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use std::collections::BTreeSet;

/// Editors and judges' pages choke on very long lines.
const LINE_LENGTH: usize = 1000;

/// The `spaced` lines keep a space wherever they had any, as `stringify!` would show.
pub fn minified(text: &Text, spaced: &BTreeSet<usize>) -> Result<String> {
    let mut minifier = Minifier::default();
    for (krate, lines) in text.crates() {
        let part = &text.as_str()[text.byte_of(lines.start)..text.byte_of(lines.end)];
        if krate == crate::workspace::SOLUTION {
            minifier.text += part;
            continue;
        }
        let licence_notice = part.split_inclusive('\n').take_while(|line| line.starts_with("//"));
        minifier.text.extend(licence_notice);
        minifier.line_start = minifier.text.len();
        minifier.spaced = spaced.range(lines.clone()).map(|line| line - lines.start + 1).collect();
        minifier.last = None;
        minifier.tokens(lexed(part)?);
        minifier.text.push('\n');
    }
    Ok(minifier.text)
}

#[derive(Default)]
struct Minifier {
    text: String,
    line_start: usize,
    /// By their numbers in the crate's own text.
    spaced: BTreeSet<usize>,
    last: Option<Span>,
}

impl Minifier {
    fn is_spaced(&self) -> bool {
        !self.spaced.is_empty() && self.last.is_some_and(|it| self.spaced.contains(&it.end().line))
    }

    fn push(&mut self, token: &str, span: Span) {
        let had_gap = || self.last.is_some_and(|last| last.end() != span.start());
        if self.is_spaced() && had_gap() && !self.text.ends_with(' ') {
            self.text.push(' ');
        }
        self.text += token;
        self.last = Some(span);
    }

    fn tokens(&mut self, tokens: TokenStream) {
        let mut previous = None;
        for token in tokens {
            // A line whose spaces stay needs no others.
            if !self.is_spaced() && previous.as_ref().is_some_and(|it| would_fuse(it, &token)) {
                self.text.push(' ');
            }
            match &token {
                TokenTree::Group(group) => {
                    let [open, close] = match group.delimiter() {
                        Delimiter::Brace => ["{", "}"],
                        Delimiter::Bracket => ["[", "]"],
                        _ => ["(", ")"],
                    };
                    self.push(open, group.span_open());
                    self.tokens(group.stream());
                    self.push(close, group.span_close());
                    if self.text.len() - self.line_start > LINE_LENGTH && !self.is_spaced() {
                        self.text.push('\n');
                        self.line_start = self.text.len();
                    }
                }
                token => self.push(&token.to_string(), token.span()),
            }
            previous = Some(token);
        }
    }
}

fn would_fuse(left: &TokenTree, right: &TokenTree) -> bool {
    use TokenTree::{Ident, Literal, Punct};
    match (left, right) {
        (Ident(_) | Literal(_), Ident(_) | Literal(_)) => true,
        // `r#`, `b'` and `"…"#` start or end a literal, and `1.` is one.
        (Ident(_) | Literal(_), Punct(next)) if matches!(next.as_char(), '#' | '\'') => true,
        (Literal(number), Punct(next)) => {
            next.as_char() == '.' && number.to_string().starts_with(char::is_numeric)
        }
        (Punct(hash), Literal(_)) => hash.as_char() == '#',
        (Punct(first), Punct(second)) if first.spacing() == Spacing::Alone => {
            let pair = String::from_iter([first.as_char(), second.as_char()]);
            OPERATORS.iter().any(|operator| operator.contains(&pair))
                || ["//", "/*", "##"].contains(&&*pair)
        }
        _ => false,
    }
}
