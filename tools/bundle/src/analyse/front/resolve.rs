//! Gives a path its items, by scope, through imports, globs and re-exports.
//!
//! A path may have several: both sides of a cfg left to the judge, or an item of ours and
//! whatever a glob from std may hold.

use super::Path;
use super::{Kind, NodeId, Program, ScopeId, Site, Space};
use crate::analyse::macros::marked_crate;
use crate::edition::Edition;
use crate::workspace::{CrateId, Role};

#[derive(Clone, PartialEq)]
pub enum Target {
    Node(NodeId),
    /// Something of std, or of a crate that the judge provides.
    External {
        provider: Option<CrateId>,
        name: String,
    },
}

#[derive(Clone, PartialEq)]
pub struct Found {
    pub target: Target,
    /// The imports and modules that the path needs on its way.
    pub via: Vec<NodeId>,
    /// The segments that were resolved. The rest name members of the target.
    pub depth: usize,
    /// False if it is only what an external glob might hold.
    pub certain: bool,
}

impl Found {
    fn node(node: NodeId) -> Self {
        Self { target: Target::Node(node), via: Vec::new(), depth: 1, certain: true }
    }

    pub(super) fn external(provider: Option<CrateId>, name: &str) -> Self {
        Self {
            target: Target::External { provider, name: name.into() },
            via: Vec::new(),
            depth: 1,
            certain: true,
        }
    }

    pub fn as_node(&self) -> Option<NodeId> {
        if let Target::Node(node) = self.target { Some(node) } else { None }
    }
}

/// How the first segment was found, which decides whether it still works in one file.
#[derive(Clone, PartialEq)]
pub enum Anchor {
    Scope,
    /// `crate` or `$crate`.
    Root(CrateId),
    /// A path of edition 2015, which starts at its crate's root without saying so.
    ImpliedRoot(CrateId),
    /// A crate by its name; `None` is one that comes with Rust.
    Extern(Option<CrateId>),
    TextualMacro,
    /// A macro of a `#[macro_use] extern crate`.
    UsedMacro,
    /// Nothing of ours has the name: it is std's, a variable or a generic parameter.
    Unknown,
}

pub struct Resolution {
    pub anchor: Anchor,
    pub found: Vec<Found>,
}

pub struct Resolver<'p, 'a> {
    pub(super) program: &'p mut Program<'a>,
}

impl Resolver<'_, '_> {
    pub fn resolve(
        &mut self,
        path: &Path,
        space: Space,
        site: &Site,
        is_import: bool,
    ) -> Resolution {
        let space_at =
            |index: usize| if index + 1 == path.segments.len() { space } else { Space::Type };
        let (anchor, mut found) = self.resolve_first(path, space_at(0), site, is_import);
        for (index, segment) in path.segments.iter().enumerate().skip(1) {
            let mut further = Vec::new();
            for so_far in found {
                let inner = if so_far.depth == index {
                    self.step(&so_far, &segment.name, space_at(index), site)
                } else {
                    Vec::new()
                };
                if inner.is_empty() {
                    further.push(so_far);
                    continue;
                }
                for mut next in inner {
                    next.via.extend(so_far.via.iter().copied().chain(so_far.as_node()));
                    further.push(Found {
                        depth: index + 1,
                        certain: next.certain && so_far.certain,
                        ..next
                    });
                }
            }
            found = further;
        }
        Resolution { anchor, found }
    }

    fn step(&mut self, from: &Found, name: &str, space: Space, site: &Site) -> Vec<Found> {
        match from.target {
            Target::External { provider, .. } => vec![Found::external(provider, name)],
            Target::Node(node) => match self.program.nodes[node].inner_scope() {
                Some(scope) if name == "super" => self.parent_module(scope),
                Some(scope) => self.lookup(scope, name, space, site.scope),
                None => Vec::new(),
            },
        }
    }

    fn parent_module(&self, module: ScopeId) -> Vec<Found> {
        let parent = self.program.scopes[module]
            .parent
            .and_then(|parent| self.program.scopes[self.program.module_of(parent)].owner);
        parent.map(Found::node).into_iter().collect()
    }

    pub fn crate_root(&mut self, library: Option<CrateId>, name: &str) -> Found {
        match library {
            Some(library) if self.program.graph.crates[library].role != Role::Provided => {
                Found::node(self.program.loader().root(library))
            }
            provider => Found::external(provider, name),
        }
    }

    fn resolve_first(
        &mut self,
        path: &Path,
        space: Space,
        site: &Site,
        is_import: bool,
    ) -> (Anchor, Vec<Found>) {
        let krate = self.program.scopes[site.scope].krate;
        let (name, module) = (
            path.segments.first().map_or("crate", |first| &first.name),
            self.program.module_of(site.scope),
        );
        if let Some(root) = marked_crate(name)
            .filter(|&id| id < self.program.crates.len())
            .or((name == "crate").then_some(krate))
        {
            return (
                Anchor::Root(root),
                if space == Space::Type {
                    vec![Found::node(self.program.loader().root(root))]
                } else {
                    Vec::new()
                },
            );
        }
        match name {
            "self" | "super" if space != Space::Type => return (Anchor::Unknown, Vec::new()),
            "self" => {
                return (
                    Anchor::Scope,
                    self.program.scopes[module].owner.map(Found::node).into_iter().collect(),
                );
            }
            "super" => return (Anchor::Scope, self.parent_module(module)),
            _ => {}
        }
        let is_global = path.root_colons.is_some();
        if self.program.graph.crates[krate].edition < Edition::E2018 && (is_import || is_global) {
            let found = self.lookup(self.program.loaded(krate).scope, name, space, site.scope);
            if found.iter().any(|found| found.certain) {
                return (Anchor::ImpliedRoot(krate), found);
            }
        }
        let mut found = Vec::new();
        if space == Space::Macro && !is_global && self.textual_macros(name, site, &mut found) {
            return (Anchor::TextualMacro, found);
        }
        let textual = found.len();
        let library = self.extern_name(krate, name).filter(|_| space == Space::Type);
        let mut next = Some(site.scope).filter(|_| !is_global);
        while let Some(scope) = next {
            // In an import, a glob's name that hides a crate's would be an error.
            let is_hidden =
                self.lookup_into(scope, name, space, !(is_import && library.is_some()), &mut found);
            next = self.program.scopes[scope].parent.filter(|_| !is_hidden && scope != module);
        }
        if textual > 0 {
            return (Anchor::TextualMacro, found);
        }
        if found
            .iter()
            .any(|found| found.certain && (found.as_node().is_some() || space == Space::Type))
        {
            return (Anchor::Scope, found);
        }
        if let Some(library) = library {
            return (Anchor::Extern(library), vec![self.crate_root(library, name)]);
        }
        let used = if space == Space::Macro { self.used_macros(krate, name) } else { Vec::new() };
        let anchor = match () {
            _ if !used.is_empty() => Anchor::UsedMacro,
            _ if found.iter().any(|found| found.certain) => Anchor::Scope,
            _ => Anchor::Unknown,
        };
        (anchor, [used, found].concat())
    }

    fn extern_name(&self, krate: CrateId, name: &str) -> Option<Option<CrateId>> {
        let named = self.program.loaded(krate).extern_names.get(name).copied();
        named.or(matches!(name, "std" | "core").then_some(None))
    }

    /// Adds the definitions in scope, and says whether one of them is sure to be compiled.
    fn textual_macros(&self, name: &str, site: &Site, found: &mut Vec<Found>) -> bool {
        site.macros.iter().filter(|&node| self.program.nodes[node].name == name).any(|node| {
            found.push(Found::node(node));
            self.program.nodes[node]
                .site
                .conditions
                .iter()
                .all(|condition| site.conditions.contains(condition))
        })
    }

    /// A later `#[macro_use]` hides an earlier one.
    fn used_macros(&mut self, krate: CrateId, name: &str) -> Vec<Found> {
        for source in self.program.loaded(krate).macro_sources.clone().iter().rev() {
            if !source.is_provided
                && (source.names.is_empty() || source.names.iter().any(|listed| listed == name))
            {
                self.program.loader().root(source.library);
                let found = self.lookup(
                    self.program.loaded(source.library).scope,
                    name,
                    Space::Macro,
                    self.program.loaded(krate).scope,
                );
                let ours: Vec<_> =
                    found.into_iter().filter(|found| found.as_node().is_some()).collect();
                if !ours.is_empty() {
                    return ours;
                }
            }
        }
        Vec::new()
    }

    /// An import does not see the name that it binds: `use grid::grid;` starts at the crate.
    pub fn resolve_import(&mut self, node: NodeId, path: &Path, space: Space) -> Resolution {
        let site = self.program.nodes[node].site.clone();
        self.program.following.open.push(node);
        let resolution = self.resolve(path, space, &site, true);
        self.program.following.open.pop();
        if self.program.following.open.is_empty() {
            self.program.following.answers.clear();
        }
        resolution
    }

    /// What a node stands for as a name: an import's or `extern crate`'s target, else itself.
    pub fn follow(&mut self, node: NodeId, space: Space) -> Vec<Found> {
        if let Some(answer) = self.program.following.answers.get(&(node, space)) {
            return answer.clone();
        }
        let found = match &self.program.nodes[node].kind {
            Kind::Import { .. } if self.program.following.open.contains(&node) => {
                return Vec::new();
            }
            Kind::Import { path, .. } => {
                let path = path.clone();
                let Resolution { anchor, mut found } = self.resolve_import(node, &path, space);
                // It starts at a name of the prelude, as `use Option::Some as Found` does.
                if anchor == Anchor::Unknown && !path.segments.is_empty() {
                    found.push(Found {
                        depth: path.segments.len(),
                        certain: false,
                        ..Found::external(None, &path.last().name)
                    });
                }
                found.into_iter().filter(|found| found.depth >= path.segments.len()).collect()
            }
            &Kind::ExternCrate(library) => vec![self.crate_root(library, "")],
            _ => return vec![Found::node(node)],
        };
        let mut found = self.merged(found, self.program.nodes[node].site.scope);
        for found in &mut found {
            found.via.push(node);
            found.depth = 1;
        }
        if !self.program.following.open.is_empty() {
            self.program.following.answers.insert((node, space), found.clone());
        }
        found
    }
}
