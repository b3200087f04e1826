//! Macro calls that stand for items: expanded to see what they define, and replaced by their
//! expansion only where a call cannot work in one file.

use super::{ALL_SPACES, Binding, Kind, Loader, NodeId, Site, Space, Syntax};
use super::{Cursor, Folders};
use super::{Path, Target};
use crate::analyse::macros::{Rules, print, respects_hygiene};
use crate::source::{Extent, File, FileId};
use crate::tokens::{any_position, is_punct, is_word, name_of, starts_macro_call};
use crate::workspace::{CrateId, SOLUTION};
use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::HashSet;
use std::rc::Rc;
use syn::parse::{Parse, ParseStream, Parser};

const DEEPEST_EXPANSION: usize = 2048;
const MOST_TOKENS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Inlining {
    Needless,
    /// It lets us settle and prune what the call makes.
    Better,
    Needed,
}

impl Loader<'_, '_> {
    pub(super) fn add_call(&mut self, node: NodeId, cursor: &mut Cursor) {
        self.program.nodes[node].kind = Kind::Call { expanded: false };
        if !self.expand_call(node, cursor) {
            let krate = self.program.crate_of(node);
            match self.program.loaded(krate).complete {
                true => self.declare_unexpanded(node),
                // The import that names the macro may come later.
                false => self.loaded_mut(krate).deferred.push((node, cursor.clone())),
            }
        }
    }

    pub(super) fn expand_deferred(&mut self, krate: CrateId) {
        let mut stuck = Vec::new();
        while let Some((node, mut cursor)) = self.loaded_mut(krate).deferred.pop() {
            if self.expand_call(node, &mut cursor) {
                self.loaded_mut(krate).deferred.splice(..0, stuck.drain(..));
            } else {
                stuck.push((node, cursor));
            }
        }
        stuck.into_iter().for_each(|(node, _)| self.declare_unexpanded(node));
    }

    /// The definitions that a call may mean: several, if a cfg left to the judge chooses.
    pub fn macros_named(&mut self, path: &Path, site: &Site) -> Vec<(NodeId, Rc<Rules>)> {
        let found = self.program.resolver().resolve(path, Space::Macro, site, false).found;
        let rules = |target| match target {
            Target::Node(node) => match &self.program.nodes[node].kind {
                Kind::Macro { rules, .. } => Some((node, rules.clone())),
                _ => None,
            },
            Target::External { .. } => None,
        };
        let mut macros: Vec<_> =
            found.into_iter().filter_map(|found| rules(found.target)).collect();
        macros.dedup_by_key(|(node, _)| *node);
        macros
    }

    /// Refuses a runaway macro. `None` also if no rule matches.
    pub fn expand(
        &mut self,
        rules: &Rules,
        arguments: &TokenStream,
        path: &Path,
        site: &Site,
    ) -> Option<TokenStream> {
        let mut size = 0;
        let is_huge = any_position(arguments.clone(), &mut |_| {
            size += 1;
            size > MOST_TOKENS
        });
        if site.depth > DEEPEST_EXPANSION || is_huge {
            let limits = format!(
                "more than {DEEPEST_EXPANSION} times, or over more than {MOST_TOKENS} tokens"
            );
            self.program.refuse_at(
                path.last().span,
                format_args!("macro `{}` recurses {limits}", path.last().name),
            );
        }
        self.program.refusal.is_none().then(|| rules.expand(arguments.clone()))?
    }

    /// False if the macro is none that we know.
    fn expand_call(&mut self, node: NodeId, cursor: &mut Cursor) -> bool {
        let (syntax, site) =
            (self.program.nodes[node].syntax.clone(), self.program.nodes[node].site.clone());
        let call = syntax.call().expect("the node is a call");
        let path = Path::from(&call.path);
        self.program.nodes[node].name = format!("{}!", path.last().name);
        let macros = self.macros_named(&path, &site);
        if macros.is_empty() && path.last().name == "include" {
            let read = self.read_included(call, &site);
            let spliced =
                read.and_then(|(file, tokens)| self.splice(node, file, tokens, cursor, true));
            spliced.unwrap_or_else(|error| {
                self.program.refuse_at(path.last().span, format_args!("{error:#}"))
            });
            return true;
        }
        let mut expanded = true;
        for (definition, rules) in &macros {
            let Some(tokens) = self.expand(rules, &call.tokens, &path, &site) else {
                expanded = false;
                continue;
            };
            if let (Some(extent), [_]) = (self.program.nodes[node].extent, &macros[..])
                && self.should_inline(node, rules, call, &tokens)
            {
                let (text, origins) = print(tokens, &self.program.sources, extent);
                self.splice_text(node, text, origins, cursor);
                return true;
            }
            let mut inner = Cursor {
                site: site.clone(),
                parent: node,
                folders: cursor.folders.clone(),
                lead: 0,
            };
            inner.site.enter_expansion(self.program.nodes[node].extent);
            inner
                .site
                .conditions
                .extend(self.program.nodes[*definition].site.conditions.iter().cloned());
            inner.site.macros = cursor.site.macros.clone();
            match parse_like(&syntax, tokens) {
                Ok(items) => items.into_iter().for_each(|item| self.add(item, &mut inner)),
                Err(_) => expanded = false,
            }
            cursor.site.macros = inner.site.macros;
        }
        if !macros.is_empty() {
            self.program.nodes[node].kind = Kind::Call { expanded };
            if !expanded {
                self.declare_unexpanded(node);
            }
        }
        !macros.is_empty()
    }

    fn should_inline(
        &mut self,
        node: NodeId,
        rules: &Rules,
        call: &syn::Macro,
        expansion: &TokenStream,
    ) -> bool {
        let site = self.program.nodes[node].site.clone();
        let inlining = self.inlining(
            call.tokens.clone().into_iter().chain(rules.every_body()).collect(),
            &site,
            &mut HashSet::new(),
        );
        let is_solution = self.program.crate_of(node) == SOLUTION;
        let arguments = self.program.sources.extent(call.delimiter.span().join());
        (inlining == Inlining::Needed || inlining == Inlining::Better && !is_solution)
            && arguments.is_some_and(|arguments| {
                respects_hygiene(expansion.clone(), &self.program.sources, arguments)
            })
    }

    /// Looks through the tokens, and the macros that they call, for what a call cannot carry.
    fn inlining(
        &mut self,
        tokens: TokenStream,
        site: &Site,
        seen: &mut HashSet<NodeId>,
    ) -> Inlining {
        let (mut inlining, mut calls) = (Inlining::Needless, Vec::new());
        let needed = any_position(tokens, &mut |tokens| {
            let skip = usize::from(is_punct(tokens.get(1), '$'));
            let declares_file =
                is_word(tokens.first(), "mod") && is_punct(tokens.get(2 + skip), ';');
            let builds_feature = is_word(tokens.first(), "feature")
                && is_punct(tokens.get(1), '=')
                && is_punct(tokens.get(2), '$');
            let builds_cfg = is_word(tokens.first(), "cfg")
                && matches!(tokens.get(1), Some(TokenTree::Group(group)) if any_position(group.stream(), &mut |rest| is_punct(rest.first(), '$')));
            if builds_cfg || is_word(tokens.first(), "macro_export") {
                inlining = Inlining::Better;
            }
            let (path, length) = Path::at_start(tokens);
            if length > 0 && starts_macro_call(&tokens[length - 1..]) {
                calls.push(path);
            }
            declares_file || builds_feature
        });
        if needed {
            return Inlining::Needed;
        }
        for path in calls {
            for (definition, rules) in self.macros_named(&path, site) {
                if seen.insert(definition) {
                    inlining = inlining.max(self.inlining(rules.every_body(), site, seen));
                }
            }
        }
        inlining
    }

    pub(super) fn splice_text(
        &mut self,
        node: NodeId,
        text: String,
        line_origins: Vec<Extent>,
        cursor: &mut Cursor,
    ) {
        let caller = self.program.nodes[node].extent.expect("only written text is replaced").file;
        let file = File {
            path: self.program.sources.files[caller].path.clone(),
            text,
            krate: self.program.crate_of(node),
            line_origins,
        };
        let spliced = self
            .program
            .sources
            .add(file)
            .and_then(|(file, tokens)| self.splice(node, file, tokens, cursor, false));
        spliced.unwrap_or_else(|error| self.program.refuse(error));
    }

    fn splice(
        &mut self,
        node: NodeId,
        file: FileId,
        tokens: TokenStream,
        cursor: &mut Cursor,
        is_own_file: bool,
    ) -> Result<()> {
        let items = parse_like(&self.program.nodes[node].syntax, tokens);
        let items = items.map_err(|error| {
            anyhow::anyhow!("{}: {error}", self.program.sources.place_of(error.span()))
        })?;
        self.program.nodes[node].kind = Kind::Splice(file);
        let folders = if is_own_file {
            Folders::beside(&self.program.sources.files[file].path)
        } else {
            cursor.folders.clone()
        };
        let mut inner =
            Cursor { site: self.program.nodes[node].site.clone(), parent: node, folders, lead: 0 };
        (inner.site.call, inner.site.depth) = (None, inner.site.depth + 1);
        items.into_iter().for_each(|item| self.add(item, &mut inner));
        cursor.site.macros = inner.site.macros;
        Ok(())
    }

    /// `thread_local!` and the like declare the names that follow `static`.
    fn declare_unexpanded(&mut self, node: NodeId) {
        let (syntax, scope) =
            (self.program.nodes[node].syntax.clone(), self.program.nodes[node].site.scope);
        let tokens = syntax.call().expect("the node is a call").tokens.clone();
        let statics: Vec<_> = tokens.into_iter().collect();
        let mut names = Vec::new();
        for pair in statics.windows(2) {
            if let TokenTree::Ident(name) = &pair[1]
                && is_word(pair.first(), "static")
                && !crate::tokens::is_keyword(&name.to_string())
            {
                names.push(name_of(name));
            }
        }
        // A call that declares nothing that we can see may be needed for anything.
        if names.is_empty() {
            self.program.nodes[node].name.clear();
        }
        for name in names {
            self.bind_in(scope, name, Binding { node, spaces: &ALL_SPACES[..2], within: None });
        }
    }
}

/// Parses an expansion as whatever its call stands among.
fn parse_like(call: &Syntax, tokens: TokenStream) -> syn::Result<Vec<Syntax>> {
    fn all<T: Parse>(tokens: TokenStream, wrap: fn(Box<T>) -> Syntax) -> syn::Result<Vec<Syntax>> {
        let parser = |input: ParseStream| {
            std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse().map(wrap))).collect()
        };
        parser.parse2(tokens)
    }
    match call {
        Syntax::ImplItem(_) => all(tokens, Syntax::ImplItem),
        Syntax::TraitItem(_) => all(tokens, Syntax::TraitItem),
        _ => all(tokens, Syntax::Item),
    }
}
