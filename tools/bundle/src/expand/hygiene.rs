//! Text has no hygiene, so a macro's own variables and labels get names that nothing else has.

use super::print::Printed;
use crate::tokens::{flat, has_word, is_punct, name_of};
use anyhow::{Result, bail};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use std::collections::{BTreeMap, HashSet};
use syn::parse::Parser;
use syn::visit::{self, Visit};

/// `callers` is the text of the file that calls the macro.
pub fn rename_own_variables(printed: &mut Printed, callers: &str) -> Result<()> {
    if printed.own.is_empty() {
        return Ok(());
    }
    // What is no statements is a type or a pattern, which hides nothing of the caller's.
    let Ok(statements) = syn::Block::parse_within.parse_str(&printed.text) else { return Ok(()) };
    let mut names = Names {
        own: &printed.own,
        bound: HashSet::new(),
        uses: BTreeMap::new(),
        strings: String::new(),
    };
    for statement in statements.iter() {
        names.visit_stmt(statement);
    }
    let Names { bound, uses, strings, .. } = names;
    let mut suffix = String::from("_own");
    while bound.iter().any(|name| {
        [callers, &printed.text].iter().any(|text| has_word(text, &(name.clone() + &suffix)))
    }) {
        suffix.push('_');
    }
    for (end, (name, is_shorthand)) in uses.into_iter().rev() {
        if !bound.contains(&name) {
            continue;
        }
        if strings.contains(&format!("{{{name}}}")) || strings.contains(&format!("{{{name}:")) {
            bail!("its own variable `{name}` is named in a format string, so it cannot be renamed");
        }
        let field = if is_shorthand { format!(": {name}") } else { String::new() };
        printed.text.insert_str(end, &(field + &suffix));
    }
    Ok(())
}

struct Names<'a> {
    own: &'a HashSet<usize>,
    bound: HashSet<String>,
    /// By where each ends: the name, and whether it stands for a field too.
    uses: BTreeMap<usize, (String, bool)>,
    /// The macro's own literals among the arguments of other macros.
    strings: String,
}

impl Names<'_> {
    fn is_own(&self, span: Span) -> bool {
        self.own.contains(&span.byte_range().start)
    }

    fn note(&mut self, name: &Ident, is_shorthand: bool) {
        if self.is_own(name.span()) {
            self.uses.entry(name.span().byte_range().end).or_insert((name_of(name), is_shorthand));
        }
    }

    fn bind(&mut self, name: &Ident) {
        // Others are constants and variants.
        if self.is_own(name.span()) && !name_of(name).starts_with(char::is_uppercase) {
            self.bound.insert(name_of(name));
        }
    }

    fn scan(&mut self, tokens: TokenStream) {
        let tokens = flat(tokens);
        for (at, token) in tokens.iter().enumerate() {
            let before =
                |back: usize, wanted| at >= back && is_punct(tokens.get(at - back), wanted);
            let after = |ahead: usize, wanted| is_punct(tokens.get(at + ahead), wanted);
            let is_member = before(1, '.') && !before(2, '.') || before(1, ':') && before(2, ':');
            let is_prefix = after(1, '!') && !after(2, '=') || after(1, ':');
            match token {
                TokenTree::Ident(name) if !is_member && !is_prefix => self.note(name, false),
                TokenTree::Literal(text) if self.is_own(text.span()) => {
                    self.strings += &text.to_string()
                }
                TokenTree::Group(group) => self.scan(group.stream()),
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Names<'_> {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bind(&pattern.ident);
        self.note(&pattern.ident, false);
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_label(&mut self, label: &syn::Label) {
        self.bind(&label.name.ident);
        self.note(&label.name.ident, false);
    }

    fn visit_expr(&mut self, expr: &syn::Expr) {
        match expr {
            syn::Expr::Path(syn::ExprPath { path, .. }) => {
                if let Some(name) = path.get_ident() {
                    self.note(name, false);
                }
            }
            syn::Expr::Break(syn::ExprBreak { label: Some(label), .. })
            | syn::Expr::Continue(syn::ExprContinue { label: Some(label), .. }) => {
                self.note(&label.ident, false)
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        if let (syn::Member::Named(name), None) = (&field.member, field.colon_token) {
            self.note(name, true);
        }
        visit::visit_field_value(self, field);
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        if let (syn::Member::Named(name), None) = (&field.member, field.colon_token) {
            self.note(name, true);
        }
        visit::visit_field_pat(self, field);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scan(call.tokens.clone());
    }
}
