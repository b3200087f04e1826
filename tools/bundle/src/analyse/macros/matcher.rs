//! Matches a call's arguments against a rule.

use super::pattern::{Pattern, token_length};
use crate::edition::Edition;
use crate::tokens::spelled;
use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};
use std::collections::HashMap;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Pat, Token};

pub enum Binding {
    One(Vec<TokenTree>),
    Many(Vec<Binding>),
}

pub type Bindings = HashMap<String, Binding>;

/// The bindings, if the patterns match all of the input.
pub fn bind(patterns: &[Pattern], input: ParseStream, edition: Edition) -> Option<Bindings> {
    let mut bindings = Bindings::new();
    sequence(patterns, input, edition, &mut bindings)?;
    input.is_empty().then_some(bindings)
}

fn sequence(
    patterns: &[Pattern],
    input: ParseStream,
    edition: Edition,
    bindings: &mut Bindings,
) -> Option<()> {
    for pattern in patterns {
        match pattern {
            Pattern::Token(wanted) => expect(input, wanted)?,
            Pattern::Group(delimiter, inner) => {
                let [TokenTree::Group(group)] = &token(input)?[..] else { return None };
                (group.delimiter() == *delimiter).then_some(())?;
                let inside =
                    |input: ParseStream| bind(inner, input, edition).ok_or_else(|| input.error(""));
                bindings.extend(inside.parse2(group.stream()).ok()?);
            }
            Pattern::Fragment { name, kind } => {
                bindings.insert(name.clone(), Binding::One(fragment(input, kind, edition)?));
            }
            Pattern::Repeat { body, separator, operator } => {
                let mut rounds = Vec::new();
                while !input.is_empty() && (*operator != '?' || rounds.is_empty()) {
                    let (ahead, mut round) = (input.fork(), Bindings::new());
                    let separator = separator.as_ref().filter(|_| !rounds.is_empty());
                    let matched = separator
                        .is_none_or(|separator| expect(&ahead, separator).is_some())
                        && sequence(body, &ahead, edition, &mut round).is_some();
                    if !matched || ahead.cursor() == input.cursor() {
                        break;
                    }
                    input.advance_to(&ahead);
                    rounds.push(round);
                }
                (*operator != '+' || !rounds.is_empty()).then_some(())?;
                for name in names(body) {
                    let all = rounds.iter_mut().filter_map(|round| round.remove(name));
                    bindings.insert(name.into(), Binding::Many(all.collect()));
                }
            }
        }
    }
    Some(())
}

fn names(patterns: &[Pattern]) -> Vec<&str> {
    let of_one = |pattern| match pattern {
        &Pattern::Token(_) => Vec::new(),
        Pattern::Fragment { name, .. } => vec![name.as_str()],
        Pattern::Group(_, body) | Pattern::Repeat { body, .. } => names(body),
    };
    patterns.iter().flat_map(of_one).collect()
}

fn expect(input: ParseStream, wanted: &str) -> Option<()> {
    let found = token(input)?;
    (!matches!(found[0], TokenTree::Group(_)) && spelled(&found) == wanted).then_some(())
}

/// Takes one token as rustc counts them, or one group.
fn token(input: ParseStream) -> Option<Vec<TokenTree>> {
    let following =
        std::iter::successors(input.cursor().token_tree(), |(_, rest)| rest.token_tree());
    let mut tokens: Vec<_> = following.take(3).map(|(token, _)| token).collect();
    tokens.truncate(token_length(&tokens));
    for _ in 0..tokens.len().max(1) {
        input.parse::<TokenTree>().ok()?;
    }
    Some(detached(tokens))
}

/// Keeps the last of these from fusing with whatever comes to follow it.
pub fn detached(mut tokens: Vec<TokenTree>) -> Vec<TokenTree> {
    if let Some(TokenTree::Punct(last)) = tokens.last_mut() {
        let span = last.span();
        *last = Punct::new(last.as_char(), Spacing::Alone);
        last.set_span(span);
    }
    tokens
}

/// The kind of a fragment that an earlier macro captured: its group has the span of `expr` in `$x:expr`.
pub fn captured_kind(group: &Group) -> Option<String> {
    (group.delimiter() == Delimiter::None).then(|| group.span().source_text()).flatten()
}

fn fragment(input: ParseStream, kind: &Ident, edition: Edition) -> Option<Vec<TokenTree>> {
    let name = kind.to_string();
    match name.as_str() {
        "tt" => return token(input),
        "ident" => {
            return token(input)
                .filter(|found| matches!(&found[..], [TokenTree::Ident(word)] if word != "_"));
        }
        "lifetime" => {
            return token(input).filter(|found| matches!(found[..], [_, TokenTree::Ident(_)]));
        }
        _ => {}
    }
    let start = input.cursor();
    let earlier = match start.token_tree() {
        Some((TokenTree::Group(group), _)) => captured_kind(&group),
        _ => None,
    };
    // A fragment that is passed on stays one group: the parser cannot see through empty ones in a nest.
    if name == "vis" && earlier.as_deref() == Some("vis") {
        return token(input);
    }
    let ahead = input.fork();
    if earlier.is_none_or(|earlier| can_start(&name, &earlier)) {
        skip_fragment(&ahead, &name, edition).ok()?;
    } else if name != "vis" {
        return None;
    }
    let mut tokens = Vec::new();
    while input.cursor() < ahead.cursor() {
        tokens.push(input.parse().ok()?);
    }
    let mut group = Group::new(Delimiter::None, TokenStream::from_iter(detached(tokens)));
    group.set_span(kind.span());
    Some(vec![group.into()])
}

/// A captured fragment is opaque to later macros: an expression is never a type.
fn can_start(wanted: &str, earlier: &str) -> bool {
    let family = |kind: &str| kind.split('_').next().unwrap_or_default().to_string();
    let others: &[&str] = match family(wanted).as_str() {
        "expr" => &["literal", "path", "block"],
        "pat" => &["expr", "literal", "path"],
        "literal" => &["expr"],
        "ty" | "path" | "meta" => &["path", "ty"],
        "item" => &["vis", "stmt"],
        "stmt" => &["expr", "literal", "path", "block", "item", "vis"],
        _ => &[],
    };
    family(wanted) == family(earlier) || others.contains(&family(earlier).as_str())
}

fn skip_fragment(input: ParseStream, kind: &str, edition: Edition) -> syn::Result<()> {
    let is_new_expression = input.peek(Token![_]) || input.peek(Token![const]);
    match kind {
        "expr" | "expr_2021" if input.peek(Token![let]) => Err(input.error("")),
        "expr" | "expr_2021"
            if is_new_expression && (kind != "expr" || edition < Edition::E2024) =>
        {
            Err(input.error(""))
        }
        "expr" | "expr_2021" => input.parse::<Expr>().map(drop),
        "pat" if edition >= Edition::E2021 => Pat::parse_multi_with_leading_vert(input).map(drop),
        "pat" | "pat_param" => Pat::parse_single(input).map(drop),
        "ty" => input.parse::<syn::Type>().map(drop),
        "path" => input.parse::<syn::TypePath>().map(drop),
        "block" => input.parse::<syn::Block>().map(drop),
        "item" => input.parse::<syn::Item>().map(drop),
        "meta" => input.parse::<syn::Meta>().map(drop),
        "literal" => input.parse::<syn::Lit>().map(drop),
        "vis" => input.parse::<syn::Visibility>().map(drop),
        "stmt" if input.fork().parse::<syn::Item>().is_ok() => input.parse::<syn::Item>().map(drop),
        "stmt" if input.parse::<Option<Token![let]>>()?.is_some() => {
            Pat::parse_multi(input)?;
            if input.parse::<Option<Token![:]>>()?.is_some() {
                input.parse::<syn::Type>()?;
            }
            input.parse::<Option<Token![=]>>()?.map_or(Ok(()), |_| input.parse::<Expr>().map(drop))
        }
        "stmt" => input.parse::<Expr>().map(drop),
        _ => Err(input.error("")),
    }
}
