//! Fills a rule's body with what its pattern bound.

use super::matcher::{Binding, Bindings, detached};
use super::pattern::repetition;
use super::{CRATE_MARKER, Rules};
use crate::tokens::{any_position, is_punct, starts_macro_call};
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use std::collections::HashMap;

/// The bindings as seen from within some repetitions.
type View<'a> = HashMap<&'a str, &'a Binding>;

impl Rules {
    pub(super) fn transcribe(&self, body: TokenStream, bindings: &Bindings) -> Option<TokenStream> {
        let view = bindings.iter().map(|(name, binding)| (name.as_str(), binding)).collect();
        Some(self.fill(body, &view)?.into_iter().collect())
    }

    fn fill(&self, body: TokenStream, view: &View) -> Option<Vec<TokenTree>> {
        let tokens: Vec<_> = body.into_iter().collect();
        let (mut filled, mut rest) = (Vec::new(), &tokens[..]);
        let marker =
            |span| TokenTree::from(Ident::new(&format!("{CRATE_MARKER}{}", self.krate), span));
        while let [first, tail @ ..] = rest {
            let dollar = is_punct(Some(first), '$');
            if dollar {
                filled = detached(filled);
            }
            let used = match (first, tail) {
                (_, [TokenTree::Ident(name), ..]) if dollar && name == "crate" => {
                    filled.push(marker(name.span()));
                    2
                }
                (_, [TokenTree::Ident(name), ..])
                    if dollar && view.contains_key(name.to_string().as_str()) =>
                {
                    let Binding::One(tokens) = view[name.to_string().as_str()] else { return None };
                    filled.extend(tokens.iter().cloned());
                    2
                }
                (_, [TokenTree::Group(group), after @ ..])
                    if dollar && !repeating(group, view).is_empty() =>
                {
                    let (separator, _) = repetition(after)?;
                    let lists = repeating(group, view);
                    for round in 0..lists[0].1.len() {
                        let mut inner = view.clone();
                        for (name, list) in &lists {
                            inner.insert(name, list.get(round)?);
                        }
                        if round > 0 {
                            filled.extend(detached(separator.to_vec()));
                        }
                        filled.extend(self.fill(group.stream(), &inner)?);
                    }
                    3 + separator.len()
                }
                (TokenTree::Group(group), _) => {
                    let mut copy = Group::new(
                        group.delimiter(),
                        self.fill(group.stream(), view)?.into_iter().collect(),
                    );
                    copy.set_span(group.span());
                    filled.push(copy.into());
                    1
                }
                _ => {
                    if self.calls_own_crate && is_bare_call(&tokens, tokens.len() - rest.len()) {
                        filled.push(marker(Span::call_site()));
                        filled.extend(quote::quote!(::));
                    }
                    filled.push(first.clone());
                    1
                }
            };
            rest = &rest[used..];
        }
        Some(filled)
    }

    /// The names of the calls that `local_inner_macros` sends to the macro's own crate.
    pub fn bare_calls(&self) -> Vec<Span> {
        fn search(tokens: TokenStream, found: &mut Vec<Span>) {
            let tokens: Vec<_> = tokens.into_iter().collect();
            for (at, token) in tokens.iter().enumerate() {
                match token {
                    TokenTree::Group(group) => search(group.stream(), found),
                    _ if is_bare_call(&tokens, at) => found.push(token.span()),
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        for body in self.bodies() {
            search(body, &mut found);
        }
        found
    }
}

fn is_bare_call(tokens: &[TokenTree], at: usize) -> bool {
    let before = |back: usize, wanted| at >= back && is_punct(tokens.get(at - back), wanted);
    starts_macro_call(&tokens[at..]) && !before(1, '$') && !(before(1, ':') && before(2, ':'))
}

/// The variables in `$(…)` that still repeat.
fn repeating<'a>(group: &Group, view: &View<'a>) -> Vec<(&'a str, &'a [Binding])> {
    let mut lists = Vec::new();
    any_position(group.stream(), &mut |tokens| {
        if let [dollar, TokenTree::Ident(name), ..] = tokens
            && is_punct(Some(dollar), '$')
            && let Some((&name, Binding::Many(list))) =
                view.get_key_value(name.to_string().as_str())
        {
            lists.push((name, &list[..]));
        }
        false
    });
    lists
}
