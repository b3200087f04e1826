//! Compiled into a copy of a procedural macro's crate, in that crate's edition. It writes what a
//! macro makes beside the file that called it.
//!
//! A token is five fields, each ended by a zero byte: its kind, whether it is the macro's own
//! (`Span::mixed_site`), its line and column in the calling file or two zeros, and its text.

extern crate proc_macro;

use self::proc_macro::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub fn record<F: FnOnce() -> TokenStream>(run: F) -> TokenStream {
    let mut fields = String::new();
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(tokens) => write_all(tokens, &mut fields),
        Err(panic) => {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let message = owned.or(panic.downcast_ref::<&str>().copied());
            write("panic", message.unwrap_or("no message"), Span::call_site(), 0, &mut fields);
        }
    }
    let caller = Span::call_site().local_file().expect("it is called from a file");
    std::fs::write(caller.with_extension("tokens"), fields).expect("its folder is writable");
    TokenStream::new()
}

fn write_all(tokens: TokenStream, fields: &mut String) {
    let mut last_word = String::new();
    for token in tokens {
        match &token {
            // Its spacing shows, so it stays as rustc spells it.
            TokenTree::Group(group) if last_word == "stringify" => {
                write("word", &group.to_string(), group.span(), 0, fields)
            }
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::None => {
                        write_all(group.stream(), fields);
                        continue;
                    }
                };
                write("open", open, group.span(), 0, fields);
                write_all(group.stream(), fields);
                write("close", close, group.span().end(), 1, fields);
            }
            TokenTree::Punct(punct) => {
                let kind = if punct.spacing() == Spacing::Joint { "joint" } else { "alone" };
                write(kind, &punct.to_string(), punct.span(), 0, fields);
            }
            word => write("word", &word.to_string(), word.span(), 0, fields),
        }
        match token {
            TokenTree::Punct(ref punct) if punct.as_char() == '!' => {}
            TokenTree::Ident(ref name) => last_word = name.to_string(),
            _ => last_word.clear(),
        }
    }
}

/// The token starts `back` columns before the span.
fn write(kind: &str, text: &str, span: Span, back: usize, fields: &mut String) {
    let call = Span::call_site();
    // Spans cannot be compared, but their descriptions can.
    let hygiene = |span: Span| format!("{:?}", span.located_at(call));
    let is_own = hygiene(span) == hygiene(Span::mixed_site());
    let (line, column) = match span.file() == call.file() {
        true => (span.line(), span.column().saturating_sub(back)),
        false => (0, 0),
    };
    *fields += &format!("{kind}\0{is_own}\0{line}\0{column}\0{text}\0");
}
