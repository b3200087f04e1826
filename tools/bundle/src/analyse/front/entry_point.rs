//! The functions that a crate offers as procedural macros.

use crate::tokens::{flat, name_of, split_at_commas};
use proc_macro2::TokenTree;
use quote::ToTokens;

#[derive(Clone, Copy, PartialEq)]
pub enum MacroKind {
    FunctionLike,
    Attribute,
    Derive,
}

pub struct EntryPoint {
    pub kind: MacroKind,
    pub function: String,
    /// The function's `cfg` attributes.
    pub cfgs: String,
    /// The attributes that a derive reads.
    pub helpers: Vec<String>,
}

impl EntryPoint {
    /// With the macro's name.
    pub(super) fn of(function: &syn::ItemFn) -> Option<(String, Self)> {
        let find = |name| function.attrs.iter().find(|attribute| attribute.path().is_ident(name));
        let (mut name, mut helpers) = (name_of(&function.sig.ident), Vec::new());
        let kind = if let Some(derive) = find("proc_macro_derive") {
            let arguments = flat(derive.meta.require_list().ok()?.tokens.clone());
            name = arguments.first()?.to_string();
            if let Some(TokenTree::Group(list)) = arguments.get(3) {
                helpers.extend(split_at_commas(list.stream()).iter().map(|it| it[0].to_string()));
            }
            MacroKind::Derive
        } else if find("proc_macro_attribute").is_some() {
            MacroKind::Attribute
        } else {
            find("proc_macro").map(|_| MacroKind::FunctionLike)?
        };
        let cfgs = function.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        let cfgs = cfgs.map(|cfg| cfg.to_token_stream().to_string()).collect();
        Some((name, Self { kind, function: function.sig.ident.to_string(), cfgs, helpers }))
    }
}
