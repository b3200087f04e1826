//! Writes a library flush left and without blank lines, which saves a tenth of its bytes. Its lines
//! and comments stay, so it can still be read, and errors can be traced to it.

use super::Text;
use anyhow::{Result, anyhow};
use proc_macro2::{Span, TokenStream, TokenTree};
use std::collections::{HashMap, HashSet};

/// A lean one loses its comments too.
pub fn tidied(part: &Text, is_lean: bool) -> Result<Text> {
    let mut layout = Layout::default();
    layout.add(lexed(part.as_str())?);
    let mut tidy = Text::default();
    for (index, (line, origin)) in part.lines().enumerate() {
        if layout.in_literal.contains(&(index + 1)) {
            tidy.push(line, origin);
        } else if is_lean && origin.is_some() && !layout.in_literal.contains(&(index + 2)) {
            if let Some(&(start, end)) = layout.code.get(&(index + 1)) {
                let code: String = line.chars().take(end).skip(start).collect();
                tidy.push(&(code + "\n"), origin);
            }
        } else {
            tidy.push(line.trim_start(), origin);
        }
    }
    Ok(tidy)
}

pub fn lexed(text: &str) -> Result<TokenStream> {
    text.parse().map_err(|error| {
        anyhow!("the inlined code does not lex, which is a bug in bundle: {error}")
    })
}

/// By the numbers of the lines.
#[derive(Default)]
struct Layout {
    /// Those that start inside a string.
    in_literal: HashSet<usize>,
    /// The columns from the first token to the end of the last.
    code: HashMap<usize, (usize, usize)>,
}

impl Layout {
    fn add(&mut self, tokens: TokenStream) {
        for token in tokens {
            if let TokenTree::Group(group) = token {
                self.cover(group.span_open());
                self.add(group.stream());
                self.cover(group.span_close());
            } else {
                self.cover(token.span());
            }
        }
    }

    fn cover(&mut self, token: Span) {
        let (start, end) = (token.start(), token.end());
        self.in_literal.extend(start.line + 1..=end.line);
        let columns = self.code.entry(start.line).or_insert((start.column, end.column));
        *columns = (columns.0.min(start.column), columns.1.max(end.column));
    }
}
