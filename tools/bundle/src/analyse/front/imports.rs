//! `use` and `extern crate`.

use super::Active;
use super::Path;
use super::{ALL_SPACES, Binding, Kind, Loader, NodeId, ScopeId, Space, Syntax};
use crate::tokens::{name_of, split_at_commas};
use crate::workspace::Role;
use syn::UseTree;

impl Loader<'_, '_> {
    pub(super) fn add_use(&mut self, node: NodeId, item: &syn::ItemUse) {
        self.program.nodes[node].kind = Kind::Use;
        let within = self.confinement(&item.vis, self.program.nodes[node].site.scope);
        let prefix = Path {
            root_colons: item.leading_colon.map(|colons| colons.spans[0]),
            ..Path::default()
        };
        self.add_leaves(node, &item.tree, prefix, within);
    }

    /// Adds the leaves as children, from left to right.
    fn add_leaves(
        &mut self,
        item: NodeId,
        tree: &UseTree,
        mut path: Path,
        within: Option<ScopeId>,
    ) {
        let (last, rename) = match tree {
            UseTree::Path(step) => {
                path.push(&step.ident);
                path.next_colons.get_or_insert(step.colon2_token.spans[0]);
                return self.add_leaves(item, &step.tree, path, within);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_leaves(item, tree, path.clone(), within);
                }
                return;
            }
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(&leaf.rename)),
            UseTree::Glob(_) => (None, None),
        };
        let only_type = last.is_none_or(|last| last == "self" && !path.segments.is_empty());
        if let Some(last) = last.filter(|_| !only_type) {
            path.push(last);
        }
        let name = match (last, path.segments.last()) {
            (Some(_), Some(segment)) => rename.map_or(segment.name.clone(), name_of),
            _ => "*".into(),
        };
        let end =
            rename.or(last).map_or_else(|| syn::spanned::Spanned::span(tree), syn::Ident::span);
        let site = self.program.nodes[item].site.clone();
        let kind = Kind::Import { path, only_type, renamed: rename.is_some() };
        let node = self.add_node(kind, name, Syntax::Leaf(end), &site, item);
        match last {
            Some(_) => self.bind(node, if only_type { &[Space::Type] } else { ALL_SPACES }, within),
            None => self.program.scopes[site.scope].globs.push(Binding {
                node,
                spaces: ALL_SPACES,
                within,
            }),
        }
    }

    pub(super) fn add_extern_crate(
        &mut self,
        node: NodeId,
        item: &syn::ItemExternCrate,
        active: &Active,
    ) {
        let (krate, scope) = (self.program.crate_of(node), self.program.nodes[node].site.scope);
        let real_name = name_of(&item.ident);
        let mut dependencies = self.program.graph.crates[krate].dependencies.iter();
        let library = match dependencies.find(|(name, _)| *name == real_name) {
            _ if real_name == "self" => Some(krate),
            found => found.map(|&(_, library)| library),
        };
        let name = item.rename.as_ref().map_or(real_name, |(_, rename)| name_of(rename));
        (self.program.nodes[node].kind, self.program.nodes[node].name) =
            (Kind::ExternCrate(library), name.clone());
        self.bind(node, &[Space::Type], self.confinement(&item.vis, scope));
        let is_provided = library
            .is_some_and(|library| self.program.graph.crates[library].role == Role::Provided);
        let loaded = self.loaded_mut(krate);
        if scope == loaded.scope {
            loaded.extern_names.insert(name, library);
        }
        if let (Some(library), Some(meta)) = (library, active.find("macro_use")) {
            let listed = meta
                .require_list()
                .map(|list| split_at_commas(list.tokens.clone()))
                .unwrap_or_default();
            let names = listed.iter().map(|name| name[0].to_string()).collect();
            loaded.macro_sources.push(super::MacroSource { library, names, is_provided });
        }
    }
}
