//! Writes expansions in the place of their calls.

use crate::analyse::{CallSite, Position};
use crate::source::{Extent, Overlay, Sources};
use crate::tokens::cfg_prefix;
use syn::parse::Parser;
use syn::spanned::Spanned;

/// New text for a range, with the byte that each of its lines stands for.
pub struct Change {
    pub at: Extent,
    pub text: String,
    /// Lines beyond these stand for the start of the range.
    pub origins: Vec<usize>,
}

impl Change {
    /// What stands in for a call: as one expression, or with the call's cfgs on each statement.
    pub fn replacing(
        call: &CallSite,
        mut text: String,
        origins: Vec<usize>,
        sources: &Sources,
    ) -> Self {
        let rest = sources.files[call.extent.file].text[call.extent.end..].trim_start();
        let parsed = syn::parse_str::<syn::Expr>(&text);
        match call.position {
            Position::Expression => {
                use syn::Expr::{Array, Call, Lit, Macro, MethodCall, Paren, Path, Tuple};
                let is_operand = match parsed {
                    Ok(
                        Array(_) | Call(_) | Macro(_) | MethodCall(_) | Paren(_) | Path(_)
                        | Tuple(_),
                    ) => true,
                    Ok(Lit(_)) => !text.starts_with('-') && !text.ends_with('.'),
                    Ok(syn::Expr::Block(_)) => rest.starts_with([';', ',', ')', ']', '}']),
                    Ok(_) => false,
                    Err(_) => {
                        text = format!("{{ {text} }}");
                        true
                    }
                };
                if !is_operand {
                    text = format!("({text})");
                }
            }
            Position::Statements => {
                let statements = syn::Block::parse_within.parse_str(&text).unwrap_or_default();
                let ends_open = matches!(statements.last(), Some(syn::Stmt::Expr(_, None)));
                let is_a_value = rest.starts_with('}') && !sources.text(call.extent).ends_with(';');
                if ends_open && !is_a_value {
                    text.push(';');
                }
                for statement in statements.iter().rev() {
                    text.insert_str(
                        statement.span().byte_range().start,
                        &cfg_prefix(&call.conditions),
                    );
                }
            }
            Position::TypeOrPattern if is_loose(&text) => text = format!("({text})"),
            Position::TypeOrPattern => {}
        }
        Self { at: call.extent, text, origins }
    }

    /// Takes an attribute away, or an entry from the list in one.
    pub fn removing(mut at: Extent, sources: &Sources) -> Self {
        let text = &sources.files[at.file].text;
        let (before, rest) = (text[..at.start].trim_end(), text[at.end..].trim_start());
        let is_in_derive = before.rsplit_once('(').is_some_and(|(it, _)| it.ends_with("derive"));
        at.end = text.len() - rest.strip_prefix(',').unwrap_or(rest).trim_start().len();
        if is_in_derive && rest.starts_with(')') {
            at.start = before.trim_end_matches(',').len();
        }
        Self { at, text: String::new(), origins: Vec::new() }
    }
}

/// Whether a type or a pattern would come apart after `&` or `@`, or before `+` or `|`.
fn is_loose(text: &str) -> bool {
    match (syn::parse_str(text), syn::Pat::parse_multi.parse_str(text)) {
        (Ok(syn::Type::TraitObject(it)), _) => it.bounds.len() > 1,
        (Ok(syn::Type::ImplTrait(it)), _) => it.bounds.len() > 1,
        (_, Ok(syn::Pat::Ident(it))) => it.mutability.is_some() || it.subpat.is_some(),
        (_, pattern) => matches!(pattern, Ok(syn::Pat::Or(_) | syn::Pat::Range(_))),
    }
}

/// The text of `within` after the changes, which lie in it.
pub fn applied(within: Extent, mut changes: Vec<Change>, sources: &Sources) -> Overlay {
    let source = &sources.files[within.file].text;
    let mut overlay = Overlay { text: String::new(), origins: vec![within.start] };
    let mut done = within.start;
    changes.sort_by_key(|change| change.at);
    changes.push(Change { at: within.after(), text: String::new(), origins: Vec::new() });
    for Change { at, text, origins } in changes {
        let kept = &source[done..at.start.max(done)];
        overlay.origins.extend(kept.match_indices('\n').map(|(end, _)| done + end + 1));
        if text.is_empty() && kept.trim_end_matches([' ', '\t']).ends_with('\n') {
            // The line now starts with what followed the removed text.
            *overlay.origins.last_mut().expect("there is a line") = at.end;
        }
        let lines = 1..=text.matches('\n').count();
        overlay.origins.extend(lines.map(|line| origins.get(line).copied().unwrap_or(at.start)));
        overlay.text.extend([kept, &text]);
        done = done.max(at.end);
    }
    overlay
}
