//! Drops the comments and spaces of the inlined crates. Their tokens stay exactly the same.

use super::Text;
use super::tidy::lexed;
use crate::tokens::OPERATORS;
use anyhow::Result;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Editors and judges' pages choke on very long lines.
const LINE_LENGTH: usize = 1000;

pub fn minified(text: &Text) -> Result<String> {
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
        minifier.tokens(lexed(part)?);
        minifier.text.push('\n');
    }
    Ok(minifier.text)
}

#[derive(Default)]
struct Minifier {
    text: String,
    line_start: usize,
}

impl Minifier {
    fn tokens(&mut self, tokens: TokenStream) {
        let mut previous = None;
        for token in tokens {
            if previous.as_ref().is_some_and(|previous| would_fuse(previous, &token)) {
                self.text.push(' ');
            }
            match &token {
                TokenTree::Group(group) => {
                    let [open, close] = match group.delimiter() {
                        Delimiter::Brace => ['{', '}'],
                        Delimiter::Bracket => ['[', ']'],
                        _ => ['(', ')'],
                    };
                    self.text.push(open);
                    self.tokens(group.stream());
                    self.text.push(close);
                    if self.text.len() - self.line_start > LINE_LENGTH {
                        self.text.push('\n');
                        self.line_start = self.text.len();
                    }
                }
                token => self.text += &token.to_string(),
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
