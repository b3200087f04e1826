//! What live code demands of the judge: syntax that came after Rust 1.73, and a system.
//!
//! Items of std are left to clippy, other than its macros and its prelude, which clippy passes by.

use super::walk::Walker;
use crate::analyse::front::{Anchor, Kind, Path, Resolution, Space, Syntax};
use crate::tokens::{any_position, is_word};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Expr, GenericArgument, ImplItem, Item, Meta, Pat, TraitItem, TypeParamBound};

/// The N of Rust 1.N, and what needs it.
type Demand = Option<(u32, &'static str)>;

pub fn of_expression(expr: &Expr) -> Demand {
    let is_let = |expr: &Expr| matches!(expr, Expr::Let(_));
    Some(match expr {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::CStr(_), .. }) => (77, "a C string literal"),
        Expr::Const(_) => (79, "a `const` block"),
        Expr::RawAddr(_) => (82, "`&raw`"),
        Expr::Closure(closure) if closure.asyncness.is_some() => (85, "an `async` closure"),
        Expr::Binary(both) if is_let(&both.left) || is_let(&both.right) => (88, "a `let` chain"),
        Expr::Repeat(array) if matches!(*array.len, Expr::Infer(_)) => (89, "`_` as a length"),
        _ => return None,
    })
}

pub fn of_pattern(pattern: &Pat) -> Demand {
    let Pat::Range(range) = pattern else { return None };
    let is_exclusive = matches!(range.limits, syn::RangeLimits::HalfOpen(_)) && range.end.is_some();
    is_exclusive.then_some((80, "an exclusive range as a pattern"))
}

pub fn of_arm(arm: &syn::Arm) -> Demand {
    let Pat::Guard(guarded) = &arm.pat else { return None };
    let mut guard = &*guarded.guard;
    while let Expr::Binary(both) = guard {
        guard = if matches!(*both.right, Expr::Let(_)) { &both.right } else { &both.left };
    }
    matches!(guard, Expr::Let(_)).then_some((95, "an `if let` guard"))
}

pub fn of_bound(bound: &TypeParamBound) -> Demand {
    matches!(bound, TypeParamBound::PreciseCapture(_)).then_some((82, "a `use<..>` bound"))
}

pub fn of_generic_argument(argument: &GenericArgument) -> Demand {
    matches!(argument, GenericArgument::Constraint(_))
        .then_some((79, "a bound on an associated type"))
}

fn has_words(code: &impl ToTokens, wanted: &str) -> bool {
    any_position(code.to_token_stream(), &mut |tokens| is_word(tokens.first(), wanted))
}

fn of_signature(signature: &syn::Signature, is_in_trait: bool) -> Demand {
    let borrows_mutably = |input: &syn::FnArg| match input {
        syn::FnArg::Receiver(it) => matches!(it.kind, syn::ReceiverKind::Reference(_, _, Some(_))),
        syn::FnArg::Typed(it) => {
            matches!(&*it.ty, syn::Type::Reference(it) if it.mutability.is_some())
        }
    };
    if signature.constness.is_some() && signature.inputs.iter().any(borrows_mutably) {
        return Some((83, "`&mut` in a `const fn`"));
    }
    let is_opaque = || signature.asyncness.is_some() || has_words(&signature.output, "impl");
    (is_in_trait && is_opaque()).then_some((75, "`async fn` or `-> impl` in a trait"))
}

fn of_item(syntax: &Syntax) -> Demand {
    match syntax {
        Syntax::Item(item) => match &**item {
            Item::Fn(function) => of_signature(&function.sig, false),
            Item::ForeignMod(block) => block.unsafety.map(|_| (82, "`unsafe extern`")),
            Item::Macro(definition) if definition.ident.is_some() => {
                has_words(&definition.mac.tokens, "expr_2021").then_some((83, "`expr_2021`"))
            }
            _ => None,
        },
        Syntax::ImplItem(item) => match &**item {
            ImplItem::Fn(function) => of_signature(&function.sig, false),
            _ => None,
        },
        Syntax::TraitItem(item) => match &**item {
            TraitItem::Fn(function) => of_signature(&function.sig, true),
            _ => None,
        },
        _ => None,
    }
}

impl Walker<'_, '_, '_> {
    pub fn note_demand(&mut self, demand: Demand, code: &impl Spanned) {
        if let Some((minor, reason)) = demand
            && let Some(at) = self.reach.program.sources.extent(code.span()).or(self.site.call)
        {
            self.reach.reached.newer_syntax.insert((at, minor, reason));
        }
    }

    pub fn note_demands_of_item(&mut self, syntax: &Syntax) {
        if let Some(demand) = of_item(syntax) {
            self.note_demand(Some(demand), &syntax.span());
        }
    }

    pub fn note_demands_of_attribute(&mut self, meta: &Meta) {
        let is_named = |name| meta.path().is_ident(name);
        let demand = if is_named("unsafe") {
            Some((82, "`#[unsafe(..)]`"))
        } else if is_named("expect") && self.is_in_solution() {
            Some((81, "`#[expect]`"))
        } else {
            let is_level = ["allow", "expect", "warn", "deny", "forbid"].into_iter().any(is_named);
            (is_level && has_words(meta, "reason")).then_some((81, "a lint's `reason`"))
        };
        self.note_demand(demand, meta);
    }

    pub fn note_demands_of_path(&mut self, path: &Path, space: Space, resolution: &Resolution) {
        let is_ours = resolution.found.iter().any(|found| found.as_node().is_some());
        if is_ours {
            return;
        }
        let is_prelude = resolution.anchor == Anchor::Unknown && resolution.found.is_empty();
        let is_import = matches!(self.reach.program.nodes[self.node].kind, Kind::Import { .. });
        let demand = match (space, &*path.last().name) {
            (Space::Macro, "offset_of") if !is_import => Some((77, "`offset_of!`")),
            (Space::Macro, "cfg_select") if !is_import => Some((95, "`cfg_select!`")),
            (Space::Value, "size_of" | "size_of_val" | "align_of" | "align_of_val")
                if is_prelude && path.as_name().is_some() =>
            {
                Some((80, "`size_of` or `align_of` without `std::mem::`"))
            }
            _ => None,
        };
        self.note_demand(demand, &path.last().span);
        for pair in path.segments.windows(2).filter(|pair| pair[0].name == "os") {
            if let Some(at) = self.reach.program.sources.extent(pair[1].span) {
                let found = (at, pair[1].name.clone(), self.site.conditions.clone());
                self.reach.reached.system_paths.insert(found);
            }
        }
    }
}
