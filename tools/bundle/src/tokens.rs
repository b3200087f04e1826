//! Small helpers for token streams.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

/// Rust's operators of several characters, the longest first.
pub const OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "..=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=",
    "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..", "<-",
];

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// A name as code must spell it.
pub fn escaped(name: &str) -> String {
    if is_keyword(name) { format!("r#{name}") } else { name.into() }
}

pub fn name_of(ident: &Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map(String::from).unwrap_or(name)
}

pub fn spelled(tokens: &[TokenTree]) -> String {
    tokens.iter().map(TokenTree::to_string).collect()
}

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

pub fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == wanted)
}

/// The top-level tokens, with the invisible groups around macro fragments opened.
pub fn flat(tokens: TokenStream) -> Vec<TokenTree> {
    let mut all = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                all.extend(flat(group.stream()))
            }
            token => all.push(token),
        }
    }
    all
}

pub fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = flat(tokens);
    let parts = tokens.split(|token| is_punct(Some(token), ','));
    parts.filter(|part| !part.is_empty()).map(<[_]>::to_vec).collect()
}

/// Whether `test` holds for the tokens from any position on, at any depth.
pub fn any_position(tokens: TokenStream, test: &mut impl FnMut(&[TokenTree]) -> bool) -> bool {
    let tokens = flat(tokens);
    (0..tokens.len()).any(|at| {
        test(&tokens[at..])
            || matches!(&tokens[at], TokenTree::Group(group) if any_position(group.stream(), test))
    })
}

/// Whether the tokens start with `name!(…)`.
pub fn starts_macro_call(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Ident(name), bang, TokenTree::Group(_), ..]
        if is_punct(Some(bang), '!') && !is_keyword(&name.to_string()))
}

/// The names and keywords of a text, those in its comments and strings too.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|it| !it.is_empty())
}

pub fn has_word(text: &str, name: &str) -> bool {
    words(text).any(|word| word == name)
}

/// `#[cfg(…)] ` for code that exists only under these conditions.
pub fn cfg_prefix(conditions: &[String]) -> String {
    match conditions {
        [] => String::new(),
        [only] => format!("#[cfg({only})] "),
        all => format!("#[cfg(all({}))] ", all.join(", ")),
    }
}
