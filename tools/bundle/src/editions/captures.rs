//! Since 2024, a returned `impl Trait` may hold any lifetime of its function. Before, it has to
//! name each one, and a trait that every type has lets it do so for any rustc.

use crate::emit::Fix;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

const HELPER: &str = "\n// Lets an `impl Trait` hold a lifetime, as it does unasked in edition 2024.\n\
    pub trait __Captures<'a> {}\nimpl<T: ?Sized> __Captures<'_> for T {}\n";

/// A fix for each function whose result holds one of these bytes, and for the helper if it is missing.
pub fn fixes(text: &str, results: &[usize]) -> Vec<Fix> {
    let mut search = Search { results, outer: Vec::new(), fixes: Vec::new() };
    for file in syn::parse_str(text).iter() {
        search.visit_file(file);
    }
    if !search.fixes.is_empty() && !text.contains(HELPER) {
        search.fixes.push(vec![(text.len()..text.len(), HELPER.into())]);
    }
    search.fixes
}

struct Search<'a> {
    results: &'a [usize],
    /// The lifetimes of the impl around the function.
    outer: Vec<String>,
    fixes: Vec<Fix>,
}

fn declared(generics: &syn::Generics) -> Vec<String> {
    generics.lifetimes().map(|parameter| parameter.lifetime.to_string()).collect()
}

impl Visit<'_> for Search<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        let own =
            if let syn::Item::Impl(item) = item { declared(&item.generics) } else { Vec::new() };
        let outer = std::mem::replace(&mut self.outer, own);
        visit::visit_item(self, item);
        self.outer = outer;
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        let (mut inputs, mut output) = (Parts::default(), Parts::default());
        for input in &signature.inputs {
            inputs.visit_fn_arg(input);
        }
        output.visit_return_type(&signature.output);
        let is_meant =
            self.results.iter().any(|at| signature.output.span().byte_range().contains(at));
        if !is_meant || output.is_fixed {
            return;
        }
        let names: Vec<_> =
            (1..=inputs.elided.len()).map(|number| format!("'held{number}")).collect();
        let named = |(range, name): (Range<usize>, &String)| {
            (range.clone(), format!("{name}{}", if range.is_empty() { " " } else { "" }))
        };
        let mut fix: Fix = inputs.elided.into_iter().zip(&names).map(named).collect();
        if !names.is_empty() {
            fix.push(match signature.generics.lt_token {
                Some(open) => (after(open.span), format!("{}, ", names.join(", "))),
                None => (after(signature.ident.span()), format!("<{}>", names.join(", "))),
            });
        }
        let mut lifetimes = [self.outer.clone(), declared(&signature.generics), names].concat();
        // Then the lifetime hides in a path, as in `Iter<T>`.
        if lifetimes.is_empty() {
            lifetimes.push("'_".into());
        }
        let bounds: String =
            lifetimes.iter().map(|lifetime| format!(" crate::__Captures<{lifetime}> +")).collect();
        fix.extend(output.opaque.into_iter().map(|at| (at, bounds.clone())));
        self.fixes.push(fix);
    }
}

fn after(span: proc_macro2::Span) -> Range<usize> {
    span.byte_range().end..span.byte_range().end
}

#[derive(Default)]
struct Parts {
    /// Each `'_`, and each place after a `&` where a lifetime is left out.
    elided: Vec<Range<usize>>,
    /// The place after each `impl`.
    opaque: Vec<Range<usize>>,
    is_fixed: bool,
}

impl Visit<'_> for Parts {
    fn visit_type_reference(&mut self, reference: &syn::TypeReference) {
        self.elided.extend(reference.lifetime.is_none().then(|| after(reference.and_token.span)));
        visit::visit_type_reference(self, reference);
    }

    fn visit_receiver(&mut self, receiver: &syn::Receiver) {
        if let syn::ReceiverKind::Reference(and, None, _) = &receiver.kind {
            self.elided.push(after(and.span));
        }
        visit::visit_receiver(self, receiver);
    }

    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        let (start, end) = (
            lifetime.ident.span().byte_range().end.saturating_sub(2),
            lifetime.ident.span().byte_range().end,
        );
        self.elided.extend((lifetime.ident == "_").then_some(start..end));
    }

    fn visit_type_impl_trait(&mut self, opaque: &syn::TypeImplTrait) {
        self.opaque.push(after(opaque.impl_token.span));
        visit::visit_type_impl_trait(self, opaque);
    }

    fn visit_path_segment(&mut self, segment: &syn::PathSegment) {
        self.is_fixed |= segment.ident == "__Captures";
        visit::visit_path_segment(self, segment);
    }

    // The lifetimes left out of `Fn(&T)` and `fn(&T)` are theirs, not the function's.
    fn visit_parenthesized_generic_arguments(&mut self, _: &syn::ParenthesizedGenericArguments) {}
    fn visit_type_fn_ptr(&mut self, _: &syn::TypeFnPtr) {}
}
