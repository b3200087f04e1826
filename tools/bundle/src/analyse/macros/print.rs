//! Turns an expansion into text, for the calls that cannot stay calls.

use super::matcher::captured_kind;
use crate::source::{Extent, Sources};
use crate::tokens::{flat, is_punct, is_word};
use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

/// The text, laid out as its tokens were written, and the origin of each of its lines.
pub fn print(tokens: TokenStream, sources: &Sources, call: Extent) -> (String, Vec<Extent>) {
    let mut printer =
        Printer { sources, text: String::new(), origins: vec![call], last: None, joined: true };
    printer.tokens(tokens);
    (printer.text, printer.origins)
}

struct Printer<'a> {
    sources: &'a Sources,
    text: String,
    origins: Vec<Extent>,
    last: Option<Extent>,
    joined: bool,
}

impl Printer<'_> {
    fn tokens(&mut self, tokens: TokenStream) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            let TokenTree::Group(group) = &token else {
                self.word(&token.to_string(), token.span());
                self.joined =
                    matches!(&token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
                continue;
            };
            let inner = flat(group.stream());
            // A captured expression or `dyn A + B` binds as one, whatever stands around it.
            let needs_parentheses = match captured_kind(group).as_deref() {
                Some("expr" | "expr_2021") => {
                    inner.len() > 1
                        && !matches!(&inner[..], [_, bang, _] if is_punct(Some(bang), '!'))
                }
                Some("ty") => {
                    // After a cast, a bare `<` would open generic arguments.
                    self.text.split_whitespace().next_back() == Some("as")
                        && is_punct(tokens.peek(), '<')
                        || (is_word(inner.first(), "dyn") || is_word(inner.first(), "impl"))
                            && inner.iter().any(|token| is_punct(Some(token), '+'))
                }
                Some("pat" | "pat_param") => {
                    let is_bound = self.text.trim_end().ends_with(['&', '@']);
                    is_bound && inner.len() > 1
                }
                _ => false,
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::Brace => ("{", "}"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::None if needs_parentheses => ("(", ")"),
                Delimiter::None => {
                    self.tokens(group.stream());
                    continue;
                }
            };
            self.word(open, group.span_open());
            self.tokens(group.stream());
            self.word(close, group.span_close());
        }
    }

    fn word(&mut self, word: &str, span: Span) {
        let here = self.sources.extent(span);
        let mut gap = if std::mem::take(&mut self.joined) { "" } else { " " };
        if let Some(here) = here.filter(|_| !gap.is_empty()) {
            let before = &self.sources.files[here.file].text[..here.start];
            let space = &before[before.trim_end().len()..];
            let follows = self
                .last
                .is_some_and(|last| last.file == here.file && last.end + space.len() == here.start);
            if follows || space.contains('\n') {
                gap = space;
            }
        }
        let lines = gap.matches('\n').count() + word.matches('\n').count();
        let origin = here.unwrap_or(self.origins[0]);
        self.origins.extend(std::iter::repeat_n(origin, lines));
        self.text.extend([gap, word]);
        self.last = here;
    }
}
