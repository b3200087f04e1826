//! A path, whether parsed or found among a macro's tokens.

use crate::source::Sources;
use crate::tokens::{is_punct, name_of, words};
use proc_macro2::{Ident, Spacing, Span, TokenTree};

#[derive(Clone, Default)]
pub struct Path {
    /// The first colon of a leading `::`.
    pub root_colons: Option<Span>,
    pub segments: Vec<Segment>,
    /// The first colon after the first segment.
    pub next_colons: Option<Span>,
}

#[derive(Clone)]
pub struct Segment {
    pub name: String,
    pub span: Span,
}

impl Path {
    pub fn single(name: &str, span: Span) -> Self {
        Self { segments: vec![Segment { name: name.into(), span }], ..Self::default() }
    }

    pub fn push(&mut self, ident: &Ident) {
        self.segments.push(Segment { name: name_of(ident), span: ident.span() });
    }

    pub fn last(&self) -> &Segment {
        self.segments.last().expect("a path has a segment")
    }

    /// The lone name that it consists of, if it is one.
    pub fn as_name(&self) -> Option<&str> {
        (self.root_colons.is_none() && self.segments.len() == 1).then(|| &*self.segments[0].name)
    }

    /// Whether a macro put the first segment together with what stands around it.
    pub fn is_assembled(&self, sources: &Sources) -> bool {
        let first = self.segments[0].span;
        let touch = |left, right| {
            let both = sources.extent_between(left, right).map(|at| sources.text(at));
            both.is_some_and(|text| words(text).count() == 1)
        };
        self.root_colons.is_some_and(|colons| !touch(colons, first))
            || self.next_colons.is_none_or(|colons| !touch(first, colons))
    }

    /// The `a::b::c` that the tokens start with, and how many of them it takes.
    pub fn at_start(tokens: &[TokenTree]) -> (Self, usize) {
        let (mut path, mut length) = (Self::default(), 0);
        let mut next = 0;
        if starts_with_colons(tokens) {
            (path.root_colons, next) = (Some(tokens[0].span()), 2);
        }
        while let Some(TokenTree::Ident(ident)) = tokens.get(next) {
            path.push(ident);
            length = next + 1;
            if !starts_with_colons(&tokens[length..]) {
                break;
            }
            path.next_colons.get_or_insert(tokens[length].span());
            next = length + 2;
        }
        (path, length)
    }
}

fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens.first(), Some(TokenTree::Punct(first)) if first.as_char() == ':' && first.spacing() == Spacing::Joint)
        && is_punct(tokens.get(1), ':')
}

impl From<&syn::Path> for Path {
    fn from(parsed: &syn::Path) -> Self {
        let mut path = Self {
            root_colons: parsed.leading_colon.map(|colons| colons.spans[0]),
            segments: Vec::new(),
            next_colons: parsed
                .segments
                .pairs()
                .next()
                .and_then(|pair| Some(pair.punct()?.spans[0])),
        };
        for segment in &parsed.segments {
            path.push(&segment.ident);
        }
        path
    }
}
