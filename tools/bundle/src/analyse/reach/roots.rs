//! Items that act although nothing names them.

use crate::analyse::front::{NodeId, Program, Syntax};
use crate::tokens::{any_position, is_word, starts_macro_call};
use quote::ToTokens;
use syn::visit::{self, Visit};

const LINKER_ATTRIBUTES: [&str; 6] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "unsafe"];

pub fn is_root(program: &Program, node: NodeId) -> bool {
    let info = &program.nodes[node];
    let active = program.active(info.syntax.attributes(), info.site.scope).unwrap_or_default();
    if LINKER_ATTRIBUTES.iter().any(|name| active.find(name).is_some()) {
        return true;
    }
    if let Some(syn::Item::Const(item)) = info.syntax.item().filter(|_| info.name == "_") {
        let may_implement = |tokens: &[_]| {
            is_word(tokens.first(), "impl")
                || starts_macro_call(tokens) && !is_word(tokens.first(), "assert")
        };
        return any_position(item.expr.to_token_stream(), &mut { may_implement });
    }
    let mut body = Body::default();
    match &*info.syntax {
        Syntax::Item(item) => body.visit_item(item),
        Syntax::ImplItem(item) => body.visit_impl_item(item),
        Syntax::TraitItem(item) => body.visit_trait_item(item),
        _ => {}
    }
    // An impl inside a function holds everywhere, unless it is about a type that only the function has.
    let names_a_local = |header: &proc_macro2::TokenStream| {
        any_position(header.clone(), &mut |tokens| {
            body.declared.iter().any(|name| is_word(tokens.first(), name))
        })
    };
    !body.impl_headers.iter().all(names_a_local)
}

#[derive(Default)]
struct Body {
    declared: Vec<String>,
    impl_headers: Vec<proc_macro2::TokenStream>,
}

impl Visit<'_> for Body {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Union(syn::ItemUnion { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. }) => {
                self.declared.push(ident.to_string())
            }
            syn::Item::Impl(syn::ItemImpl { trait_, self_ty, .. }) => {
                let trait_path = trait_.as_ref().map(|(path, _)| path);
                self.impl_headers.push(quote::quote!(#trait_path #self_ty));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}
