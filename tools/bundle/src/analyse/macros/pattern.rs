//! The left side of a macro's rule.

use crate::tokens::{OPERATORS, is_punct, spelled};
use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};

pub enum Pattern {
    Token(String),
    Group(Delimiter, Vec<Pattern>),
    Fragment { name: String, kind: Ident },
    Repeat { body: Vec<Pattern>, separator: Option<String>, operator: char },
}

pub fn parse(tokens: TokenStream) -> Vec<Pattern> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let (mut patterns, mut rest) = (Vec::new(), &tokens[..]);
    while !rest.is_empty() {
        let dollar = is_punct(rest.first(), '$');
        let (pattern, length) = match rest {
            [_, TokenTree::Ident(name), _, TokenTree::Ident(kind), ..] if dollar => {
                (Pattern::Fragment { name: name.to_string(), kind: kind.clone() }, 4)
            }
            [_, TokenTree::Group(group), tail @ ..] if dollar && repetition(tail).is_some() => {
                let (separator, operator) = repetition(tail).expect("just seen");
                let text = (!separator.is_empty()).then(|| spelled(separator));
                (
                    Pattern::Repeat { body: parse(group.stream()), separator: text, operator },
                    3 + separator.len(),
                )
            }
            [TokenTree::Group(group), ..] => {
                (Pattern::Group(group.delimiter(), parse(group.stream())), 1)
            }
            _ => (Pattern::Token(spelled(&rest[..token_length(rest)])), token_length(rest)),
        };
        patterns.push(pattern);
        rest = &rest[length..];
    }
    patterns
}

/// The separator and the operator that follow `$(…)`.
pub fn repetition(tail: &[TokenTree]) -> Option<(&[TokenTree], char)> {
    let operator =
        |at: usize| ['*', '+', '?'].into_iter().find(|&operator| is_punct(tail.get(at), operator));
    match (operator(0), token_length(tail)) {
        (Some(operator), 1) => Some((&[], operator)),
        (_, length) => Some((tail.get(..length)?, operator(length)?)),
    }
}

/// How many of these make one token for rustc, to which `=>` and `'a` are one each.
pub fn token_length(tokens: &[TokenTree]) -> usize {
    let mut joined = String::new();
    for token in tokens.iter().take(3) {
        let TokenTree::Punct(punct) = token else { break };
        joined.push(punct.as_char());
        if punct.spacing() == Spacing::Alone {
            break;
        }
    }
    match joined.as_str() {
        "'" => 2.min(tokens.len()),
        _ => OPERATORS
            .iter()
            .find(|operator| joined.starts_with(**operator))
            .map_or(1, |operator| operator.len()),
    }
}
