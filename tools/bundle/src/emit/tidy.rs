//! Closes the gaps that pruning leaves in a library, and indents it with tabs, which cost a
//! quarter of the bytes.

use super::Text;
use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashSet;

pub fn tidied(part: &Text) -> Result<Text> {
    let mut in_literal = HashSet::new();
    find_continued_literals(lexed(part.as_str())?, &mut in_literal);
    let mut tidy = Text::default();
    let mut wants_gap = false;
    for (index, (line, origin)) in part.lines().enumerate() {
        let code = line.trim_start_matches(' ');
        if in_literal.contains(&(index + 1)) {
            tidy.push(line, origin);
        } else if code.trim().is_empty() {
            wants_gap = !tidy.as_str().ends_with("{\n");
        } else {
            let gap =
                if std::mem::take(&mut wants_gap) && !code.starts_with('}') { "\n" } else { "" };
            let spaces = line.len() - code.len();
            tidy.push(
                &[gap, &"\t".repeat(spaces / 4), &" ".repeat(spaces % 4), code].concat(),
                origin,
            );
        }
    }
    Ok(tidy)
}

pub fn lexed(text: &str) -> Result<TokenStream> {
    text.parse().map_err(|error| {
        anyhow!("the inlined code does not lex, which is a fault of bundle: {error}")
    })
}

/// The numbers of the lines that start inside a string.
fn find_continued_literals(tokens: TokenStream, lines: &mut HashSet<usize>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => find_continued_literals(group.stream(), lines),
            TokenTree::Literal(literal) => {
                lines.extend(literal.span().start().line + 1..=literal.span().end().line)
            }
            _ => {}
        }
    }
}
