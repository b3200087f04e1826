//! Removes dead nodes, and gives live ones the form that they need in one file.

use super::Emitter;
use super::edits::Edit;
use crate::analyse::{Kind, NodeId};
use crate::source::Extent;
use crate::tokens::{any_position, cfg_prefix, escaped, is_punct, is_word};
use crate::workspace::{CrateId, Role, SOLUTION};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Item, UseTree};

impl Emitter<'_, '_> {
    pub(super) fn prune(&mut self) {
        for node in 0..self.program.nodes.len() {
            match self.program.nodes[node].parent {
                Some(parent) if !self.is_live(parent) => {}
                _ if self.is_live(node) => self.adapt(node),
                _ => self.remove(node),
            }
        }
        // `#[macro_use] extern crate` works only at the root, whoever wrote it.
        let sources =
            self.modules.keys().flat_map(|&krate| &self.program.loaded(krate).macro_sources);
        for library in sources
            .filter(|source| source.is_provided)
            .map(|source| source.library)
            .collect::<Vec<_>>()
        {
            self.provided.insert(library);
            let item = format!(
                "#[allow(unused_imports)] #[macro_use] extern crate {} as _;",
                self.program.graph.crates[library].name
            );
            self.add_to_module(self.program.loaded(SOLUTION).scope, &item);
        }
    }

    pub(super) fn remove(&mut self, node: NodeId) {
        let info = &self.program.nodes[node];
        match info.extent {
            Some(extent) if info.site.whole => self.edits.remove(&self.program.sources, extent),
            Some(extent) => {
                self.edits.remove_with_comments(&self.program.sources, info.lead, extent)
            }
            None => {}
        }
    }

    fn adapt(&mut self, node: NodeId) {
        let info = &self.program.nodes[node];
        let (syntax, extent) = (info.syntax.clone(), info.extent);
        match (&info.kind, syntax.item()) {
            (&Kind::Module { file: Some(file), .. }, Some(Item::Mod(item))) => {
                let semicolon = item.semi.and_then(|semi| self.program.sources.extent(semi.span));
                if let Some(at) = semicolon {
                    self.edits.set(at, Edit::Splice(" {", file, "}"));
                }
            }
            (&Kind::Splice(file), _) => {
                if let Some(at) = extent {
                    self.edits.set(at, Edit::Splice("", file, ""));
                }
            }
            (Kind::Use, Some(Item::Use(item))) if extent.is_some() => self.prune_use(node, item),
            (&Kind::ExternCrate(library), Some(Item::ExternCrate(item))) => {
                self.replace_extern_crate(node, item, library)
            }
            (&Kind::Macro { exported, .. }, Some(Item::Macro(item))) => {
                self.point_at_own_crate(node, item);
                if exported {
                    self.export(node, item)
                }
            }
            _ => {}
        }
        // The cfgs of a call that its expansion replaces pass to each item.
        let mut splices = std::iter::successors(self.program.nodes[node].parent, |&outer| {
            self.program.nodes[outer].parent
        })
        .take_while(|&outer| matches!(self.program.nodes[outer].kind, Kind::Splice(_)))
        .peekable();
        if let (Some(_), Some(extent), false) =
            (splices.peek(), extent, matches!(self.program.nodes[node].kind, Kind::Splice(_)))
        {
            let own = |splice: NodeId| {
                self.program.active(
                    self.program.nodes[splice].syntax.attributes(),
                    self.program.nodes[splice].site.scope,
                )
            };
            let conditions: Vec<_> =
                splices.filter_map(own).flat_map(|active| active.conditions).collect();
            if !conditions.is_empty() && !self.vanishes(node) && !self.merged.contains(&node) {
                self.edits.replace(extent.before(), cfg_prefix(&conditions));
            }
        }
    }

    /// Whether a live item leaves no text all the same.
    fn vanishes(&self, node: NodeId) -> bool {
        let info = &self.program.nodes[node];
        match info.kind {
            Kind::Use => {
                !info.children.is_empty() && !info.children.iter().any(|&leaf| self.is_live(leaf))
            }
            Kind::ExternCrate(Some(library)) => {
                let is_module = info.site.scope == self.program.loaded(SOLUTION).scope
                    && self.modules.get(&library) == Some(&escaped(&info.name));
                is_module || self.program.graph.crates[library].role == Role::ProcMacro
            }
            _ => false,
        }
    }

    fn prune_use(&mut self, node: NodeId, item: &syn::ItemUse) {
        let leaves: Vec<_> =
            self.program.nodes[node].children.iter().map(|&leaf| self.is_live(leaf)).collect();
        if self.vanishes(node) {
            self.remove(node);
        } else if leaves.contains(&false)
            && let Some(kept) = self.live_tree(&item.tree, &mut leaves.into_iter())
            && let Some(extent) =
                self.program.sources.extent_between(item.tree.span(), item.semi_token.span)
        {
            self.edits.replace(extent, kept + ";");
        }
    }

    fn live_tree(&self, tree: &UseTree, leaves: &mut impl Iterator<Item = bool>) -> Option<String> {
        let word = |span: Span| {
            self.program.sources.extent(span).map(|at| self.edits.edited(&self.program.sources, at))
        };
        match tree {
            UseTree::Path(step) => Some(format!(
                "{1}::{0}",
                self.live_tree(&step.tree, leaves)?,
                word(step.ident.span())?
            )),
            UseTree::Group(group) => {
                let kept: Vec<_> =
                    group.items.iter().filter_map(|tree| self.live_tree(tree, leaves)).collect();
                match &kept[..] {
                    [] => None,
                    [only] if only.split(' ').next() != Some("self") => Some(only.clone()),
                    _ => Some(format!("{{{}}}", kept.join(", "))),
                }
            }
            _ if !leaves.next()? => None,
            UseTree::Name(leaf) => word(leaf.ident.span()),
            UseTree::Rename(leaf) => {
                Some(format!("{} as {}", word(leaf.ident.span())?, leaf.rename))
            }
            UseTree::Glob(_) => Some("*".into()),
        }
    }

    fn replace_extern_crate(
        &mut self,
        node: NodeId,
        item: &syn::ItemExternCrate,
        library: Option<CrateId>,
    ) {
        let is_solution = self.program.crate_of(node) == SOLUTION;
        let provided =
            library.filter(|&library| self.program.graph.crates[library].role == Role::Provided);
        self.provided.extend(provided);
        if self.vanishes(node) {
            return self.remove(node);
        }
        let name = escaped(&self.program.nodes[node].name);
        let path = library.map_or_else(|| "::std".into(), |library| self.root_path(library));
        let is_still_right = library.is_none() || path == format!("::{}", item.ident);
        if is_solution && is_still_right {
            return;
        }
        let (edits, sources) = (&mut self.edits, &self.program.sources);
        for attribute in
            item.attrs.iter().filter(|attribute| attribute.path().is_ident("macro_use"))
        {
            if let Some(at) = sources.extent(attribute.span()) {
                edits.remove_prefix(sources, at);
            }
        }
        if let Some(extent) = sources.extent_between(item.extern_token.span, item.semi_token.span) {
            edits.replace(extent, format!("use {path} as {name};"));
        }
    }

    /// Also in the rules that nothing calls, so that the pasted file can still be edited.
    fn point_at_own_crate(&mut self, node: NodeId, item: &syn::ItemMacro) {
        let root = self.root_path(self.program.crate_of(node));
        any_position(item.mac.tokens.clone(), &mut |tokens| {
            if is_punct(tokens.first(), '$')
                && is_word(tokens.get(1), "crate")
                && let Some(at) = self.program.sources.extent(tokens[1].span())
            {
                self.edits.replace(at, &*root);
            }
            false
        });
    }

    fn export(&mut self, node: NodeId, item: &syn::ItemMacro) {
        let (info, exported) = (&self.program.nodes[node], self.export_name(node));
        let (krate, Kind::Macro { rules, .. }) = (self.program.crate_of(node), &info.kind) else {
            return;
        };
        let alias = format!(
            "{}pub use crate::{exported} as {};",
            cfg_prefix(&info.site.conditions),
            escaped(&info.name)
        );
        let prefix = format!("${}::", self.root_path(krate));
        let extent = |span| self.program.sources.extent(span);
        let own_calls =
            rules.bare_calls().into_iter().filter(|_| rules.calls_own_crate).filter_map(extent);
        let mut edits: Vec<(Extent, _)> =
            own_calls.map(|call| (call.before(), prefix.clone())).collect();
        edits.extend(extent(item.ident.span()).map(|name| (name, exported)));
        for (at, text) in edits {
            self.edits.replace(at, text);
        }
        self.add_to_module(self.program.loaded(krate).scope, &alias);
    }
}
