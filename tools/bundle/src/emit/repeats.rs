//! A module file that several cfgs declare is written once, under any of them.

use super::Emitter;
use crate::analyse::{Kind, NodeId};
use crate::tokens::cfg_prefix;
use quote::ToTokens;
use std::collections::BTreeMap;
use syn::spanned::Spanned;

impl Emitter<'_, '_> {
    pub(super) fn merge_repeats(&mut self) {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (node, info) in self.program.nodes.iter().enumerate() {
            if let (&Kind::Module { file: Some(file), .. }, Some(syn::Item::Mod(item))) =
                (&info.kind, info.syntax.item())
                && self.is_live(node)
                && !info.site.conditions.is_empty()
                && let Some(active) = self.program.active(&item.attrs, info.site.scope)
                && !item.attrs.iter().any(is_inner_cfg)
            {
                let metas = active.metas.iter().filter(|(meta, _)| !meta.path().is_ident("doc"));
                let mut header = item.vis.to_token_stream();
                header.extend(metas.map(|(meta, condition)| quote::quote!(#meta #condition)));
                let path = &self.program.sources.files[file].path;
                let key =
                    (info.site.scope, &info.name, path, header.to_string(), self.kept_in(node));
                groups.entry(key).or_default().push(node);
            }
        }
        for mut group in groups.into_values().filter(|group| group.len() > 1) {
            let conditions: Vec<_> = group.iter().map(|&node| self.own_condition(node)).collect();
            self.merged.extend(&group);
            let first = &self.program.nodes[group.remove(0)];
            let sources = &self.program.sources;
            for cfg in first.syntax.attributes().iter().filter(|it| it.path().is_ident("cfg")) {
                if let Some(at) = sources.extent(cfg.span()) {
                    self.edits.remove_prefix(sources, at);
                }
            }
            if let Some(extent) = first.extent {
                let any = format!("any({})", conditions.join(", "));
                self.edits.replace(extent.before(), cfg_prefix(&[any]));
            }
            for node in group {
                self.remove(node);
            }
        }
    }

    /// Which of all the nodes in a module stay.
    fn kept_in(&self, node: NodeId) -> Vec<bool> {
        let inner = self.program.nodes[node].children.iter().flat_map(|&it| self.kept_in(it));
        [self.is_live(node)].into_iter().chain(inner).collect()
    }

    /// The cfgs of a node, without those of the module that it is in.
    fn own_condition(&self, node: NodeId) -> String {
        let site = &self.program.nodes[node].site;
        let module = self.program.scopes[self.program.module_of(site.scope)].owner;
        let outer = module.map_or(0, |module| self.program.nodes[module].site.conditions.len());
        match &site.conditions[outer..] {
            [only] => only.clone(),
            all => format!("all({})", all.join(", ")),
        }
    }
}

fn is_inner_cfg(attribute: &syn::Attribute) -> bool {
    attribute.path().is_ident("cfg") && matches!(attribute.style, syn::AttrStyle::Inner(_))
}
