//! Turns items into nodes, and binds their names.

use super::Finding;
use super::{Active, Cursor};
use super::{Binding, Form, Kind, Loader, Member, Node, NodeId, ScopeId, Site, Space, Syntax};
use crate::analyse::macros::Rules;
use crate::tokens::name_of;
use crate::workspace::SOLUTION;
use std::mem::take;
use std::rc::Rc;
use syn::{ImplItem, Item, TraitItem, Visibility};

const TYPE: &[Space] = &[Space::Type];
const VALUE: &[Space] = &[Space::Value];
const TYPE_AND_VALUE: &[Space] = &[Space::Type, Space::Value];

impl Loader<'_, '_> {
    pub fn add_items(&mut self, items: Vec<Item>, cursor: &mut Cursor) {
        for item in items {
            self.add(Syntax::Item(item.into()), cursor);
        }
    }

    pub fn add(&mut self, mut syntax: Syntax, cursor: &mut Cursor) {
        let inner = take_children(&mut syntax);
        let extent = cursor
            .site
            .call
            .is_none()
            .then(|| self.program.sources.extent(syntax.span()))
            .flatten();
        let lead = std::mem::replace(&mut cursor.lead, extent.map_or(0, |extent| extent.end));
        let Some(active) = self.program.active(syntax.attributes(), cursor.site.scope) else {
            match extent {
                Some(extent) if cursor.site.whole => self.program.found(extent, Finding::Inactive),
                Some(extent) => self.program.found(extent, Finding::InactiveItem { lead }),
                None => self.settle_attributes(syntax.attributes(), cursor.site.scope),
            }
            return;
        };
        let node = self.add_node(Kind::Value, String::new(), syntax, &cursor.site, cursor.parent);
        self.program.nodes[node].site.conditions.extend(active.conditions.iter().cloned());
        (self.program.nodes[node].extent, self.program.nodes[node].lead) = (extent, lead);
        let syntax = self.program.nodes[node].syntax.clone();
        match &*syntax {
            _ if syntax.call().is_some() => self.add_call(node, cursor),
            Syntax::Item(item) => self.declare(node, item, inner, &active, cursor),
            Syntax::ForeignItem(item) => self.declare_foreign(node, item),
            _ => self.declare_member(node, &syntax),
        }
    }

    pub fn settle_attributes(&mut self, attributes: &[syn::Attribute], scope: ScopeId) {
        let settings = self.program.settings(scope);
        for attribute in attributes.iter() {
            self.settle_attribute(&attribute.meta, &settings);
        }
    }

    pub(super) fn add_node(
        &mut self,
        kind: Kind,
        name: String,
        syntax: Syntax,
        site: &Site,
        parent: NodeId,
    ) -> NodeId {
        let (node, syntax, site) = (self.program.nodes.len(), Rc::new(syntax), site.clone());
        self.program.nodes.push(Node {
            kind,
            name,
            syntax,
            site,
            parent: Some(parent),
            children: Vec::new(),
            extent: None,
            lead: 0,
        });
        self.program.nodes[parent].children.push(node);
        node
    }

    pub(super) fn bind(&mut self, node: NodeId, spaces: &'static [Space], within: Option<ScopeId>) {
        self.bind_in(
            self.program.nodes[node].site.scope,
            self.program.nodes[node].name.clone(),
            Binding { node, spaces, within },
        );
    }

    pub(super) fn bind_in(&mut self, scope: ScopeId, name: String, binding: Binding) {
        self.program.scopes[scope].names.entry(name).or_default().push(binding);
    }

    /// The module that a visibility confines a name to.
    pub(super) fn confinement(&self, visibility: &Visibility, scope: ScopeId) -> Option<ScopeId> {
        let module = self.program.module_of(scope);
        let root = self.program.loaded(self.program.scopes[scope].krate).scope;
        let step = |at: ScopeId, segment: &syn::PathSegment| match name_of(&segment.ident).as_str()
        {
            "self" => at,
            "super" => {
                self.program.scopes[at].parent.map_or(root, |parent| self.program.module_of(parent))
            }
            name => {
                let is_named = |&outer: &ScopeId| {
                    self.program.scopes[outer]
                        .owner
                        .is_some_and(|owner| self.program.nodes[owner].name == name)
                };
                self.program.ancestors(module).filter(is_named).last().unwrap_or(root)
            }
        };
        match visibility {
            Visibility::Public(_) => None,
            Visibility::Inherited => Some(module),
            Visibility::Restricted(restricted) => {
                Some(restricted.path.segments.iter().fold(module, step))
            }
        }
    }

    fn declare(
        &mut self,
        node: NodeId,
        item: &Item,
        inner: Vec<Syntax>,
        active: &Active,
        cursor: &mut Cursor,
    ) {
        let scope = cursor.site.scope;
        let plain_type = Kind::Type { variants: None };
        let (kind, ident, visibility, spaces) = match item {
            Item::Const(item) => (Kind::Value, &item.ident, &item.vis, VALUE),
            Item::Static(item) => (Kind::Value, &item.ident, &item.vis, VALUE),
            Item::Fn(item) => (Kind::Function, &item.sig.ident, &item.vis, VALUE),
            Item::Type(item) => (Kind::Alias, &item.ident, &item.vis, TYPE),
            Item::Union(item) => (plain_type, &item.ident, &item.vis, TYPE),
            Item::Struct(item) => {
                let has_constructor = !matches!(item.fields, syn::Fields::Named(_));
                (
                    plain_type,
                    &item.ident,
                    &item.vis,
                    if has_constructor { TYPE_AND_VALUE } else { TYPE },
                )
            }
            Item::Enum(item) => {
                let variants = self.program.add_scope(
                    self.program.scopes[scope].krate,
                    Some(scope),
                    Some(node),
                );
                for variant in &item.variants {
                    self.bind_in(
                        variants,
                        name_of(&variant.ident),
                        Binding { node, spaces: TYPE_AND_VALUE, within: None },
                    );
                }
                (Kind::Type { variants: Some(variants) }, &item.ident, &item.vis, TYPE)
            }
            Item::Trait(item) => {
                self.program.nodes[node].kind = Kind::Trait;
                self.add_members(node, inner, &item.attrs, item.brace_token, cursor);
                (Kind::Trait, &item.ident, &item.vis, TYPE)
            }
            Item::Impl(item) => {
                self.program.nodes[node].kind = Kind::Impl;
                return self.add_members(node, inner, &item.attrs, item.brace_token, cursor);
            }
            Item::Mod(item) => return self.add_module(node, item, inner, active, cursor),
            Item::Use(item) => return self.add_use(node, item),
            Item::ExternCrate(item) => return self.add_extern_crate(node, item, active),
            Item::Macro(item) => return self.define_macro(node, item, active, cursor),
            Item::ForeignMod(block) => {
                return self.add_members(node, inner, &block.attrs, block.brace_token, cursor);
            }
            _ => return,
        };
        (self.program.nodes[node].kind, self.program.nodes[node].name) = (kind, name_of(ident));
        self.bind(node, spaces, self.confinement(visibility, scope));
    }

    fn declare_foreign(&mut self, node: NodeId, item: &syn::ForeignItem) {
        let name = match item {
            syn::ForeignItem::Fn(function) => &function.sig.ident,
            syn::ForeignItem::Static(variable) => &variable.ident,
            syn::ForeignItem::Type(opaque) => &opaque.ident,
            _ => return,
        };
        self.program.nodes[node].name = name_of(name);
        self.bind(node, if matches!(item, syn::ForeignItem::Type(_)) { TYPE } else { VALUE }, None);
    }

    fn add_members(
        &mut self,
        owner: NodeId,
        members: Vec<Syntax>,
        attributes: &[syn::Attribute],
        brace: syn::token::Brace,
        outer: &Cursor,
    ) {
        let lead = self.start_of_body(attributes, brace);
        let mut cursor = Cursor {
            site: self.program.nodes[owner].site.clone(),
            parent: owner,
            folders: outer.folders.clone(),
            lead,
        };
        for member in members {
            self.add(member, &mut cursor);
        }
    }

    pub(super) fn start_of_body(
        &self,
        attributes: &[syn::Attribute],
        brace: syn::token::Brace,
    ) -> usize {
        let after_brace = || Some(self.program.sources.extent(brace.span.open())?.end);
        self.end_of_inner_attributes(attributes).or_else(after_brace).unwrap_or(0)
    }

    fn declare_member(&mut self, node: NodeId, syntax: &Syntax) {
        let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
        let (ident, form, is_public) = match syntax {
            Syntax::ImplItem(item) => match &**item {
                ImplItem::Fn(item) => {
                    (Some(&item.sig.ident), form_of(&item.sig), is_public(&item.vis))
                }
                ImplItem::Const(item) => {
                    (Some(&item.ident), Form::Associated, is_public(&item.vis))
                }
                _ => (None, Form::Fixed, true),
            },
            Syntax::TraitItem(item) => match &**item {
                TraitItem::Fn(item) => (Some(&item.sig.ident), form_of(&item.sig), true),
                TraitItem::Const(item) => (Some(&item.ident), Form::Associated, true),
                _ => (None, Form::Fixed, true),
            },
            _ => return,
        };
        let owner = self.program.owner_of(node).expect("a member is in an impl or trait");
        self.program.nodes[node].name = ident.map(name_of).unwrap_or_default();
        self.program.nodes[node].kind = Kind::Member(Member { owner, form, is_public });
    }

    fn define_macro(
        &mut self,
        node: NodeId,
        item: &syn::ItemMacro,
        active: &Active,
        cursor: &mut Cursor,
    ) {
        let krate = self.program.crate_of(node);
        let export = active.find("macro_export");
        let calls_own_crate = export.is_some_and(|meta| meta.require_list().is_ok());
        let rules = Rules::new(
            item.mac.tokens.clone(),
            krate,
            self.program.graph.crates[krate].edition,
            calls_own_crate,
        );
        // The solution's root is the submission's, so its own exports need no help.
        self.program.nodes[node].kind =
            Kind::Macro { rules: Rc::new(rules), exported: export.is_some() && krate != SOLUTION };
        self.program.nodes[node].name = item.ident.as_ref().map(name_of).unwrap_or_default();
        cursor.site.macros.push(node);
        if export.is_some() {
            let binding = Binding { node, spaces: &[Space::Macro], within: None };
            self.bind_in(
                self.program.loaded(krate).scope,
                self.program.nodes[node].name.clone(),
                binding,
            );
        }
    }
}

fn form_of(signature: &syn::Signature) -> Form {
    let has_attributes =
        |input: &syn::FnArg| matches!(input, syn::FnArg::Typed(typed) if !typed.attrs.is_empty());
    match signature.receiver() {
        Some(_) => Form::Method(
            (!signature.inputs.iter().any(has_attributes)).then(|| signature.inputs.len() - 1),
        ),
        None => Form::Associated,
    }
}

fn take_children(syntax: &mut Syntax) -> Vec<Syntax> {
    let Syntax::Item(item) = syntax else { return Vec::new() };
    match &mut **item {
        Item::Impl(item) => {
            take(&mut item.items).into_iter().map(|item| Syntax::ImplItem(item.into())).collect()
        }
        Item::Trait(item) => {
            take(&mut item.items).into_iter().map(|item| Syntax::TraitItem(item.into())).collect()
        }
        Item::ForeignMod(block) => take(&mut block.items)
            .into_iter()
            .map(|item| Syntax::ForeignItem(item.into()))
            .collect(),
        Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
            take(items).into_iter().map(|item| Syntax::Item(item.into())).collect()
        }
        _ => Vec::new(),
    }
}
