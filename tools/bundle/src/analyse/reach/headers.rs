//! When an impl can matter: its trait is live, and so are the types without which it cannot apply.

use super::{Event, Reach};
use crate::analyse::front::Path;
use crate::analyse::front::{Kind, NodeId, Site, Space};
use crate::tokens::name_of;
use std::rc::Rc;
use syn::visit::{self, Visit};

/// Traits whose argument is a result, which inference can pick although no code names it.
const CONVERSIONS: [&str; 6] = ["AsRef", "AsMut", "Borrow", "BorrowMut", "Into", "TryInto"];
const DEEPEST_ALIAS: usize = 32;

#[derive(Default)]
pub struct Header {
    pub is_inherent: bool,
    /// Empty for a trait of std, whose methods the language itself may call.
    pub traits: Vec<NodeId>,
    /// The types that it is an impl for, as far as they are ours.
    pub owners: Vec<NodeId>,
    /// One of each list must be live; a list has several where a cfg chooses.
    needs: Vec<Vec<NodeId>>,
}

impl Reach<'_, '_> {
    pub(super) fn is_impl_due(&mut self, node: NodeId) -> bool {
        !self.header(node).is_inherent && self.is_header_live(node, node)
    }

    pub(super) fn is_header_live(&mut self, waiter: NodeId, impl_node: NodeId) -> bool {
        let header = self.header(impl_node);
        header
            .needs
            .iter()
            .all(|choices| self.after_any(waiter, choices.iter().map(|&node| Event::Live(node))))
    }

    pub(super) fn header(&mut self, node: NodeId) -> Rc<Header> {
        if let Some(header) = self.headers.get(&node) {
            return header.clone();
        }
        let (syntax, site) =
            (self.program.nodes[node].syntax.clone(), self.program.nodes[node].site.clone());
        let mut header = Header::default();
        if let Some(syn::Item::Impl(item)) = syntax.item() {
            let mut types = Types {
                parameters: parameters(&item.generics),
                reach: self,
                site,
                depth: 0,
                found: Vec::new(),
            };
            types.visit_type(&item.self_ty);
            header.owners = types.found.concat();
            header.is_inherent = item.trait_.is_none();
            if let Some((path, _)) = &item.trait_ {
                header.traits = types.resolve(path).unwrap_or_default();
                let is_conversion = CONVERSIONS.contains(&&*Path::from(path).last().name);
                if !header.traits.is_empty() {
                    types.found.push(header.traits.clone());
                } else if !is_conversion {
                    visit::visit_path(&mut types, path);
                }
            }
            header.needs = types.found;
        }
        self.headers.entry(node).or_insert(Rc::new(header)).clone()
    }

    /// The types of ours that a type is made of, through aliases; none if we cannot tell.
    pub(super) fn types_behind(&mut self, alias: NodeId) -> Vec<NodeId> {
        let site = self.program.nodes[alias].site.clone();
        let mut types =
            Types { parameters: Vec::new(), reach: self, site, depth: 0, found: Vec::new() };
        types.enter_alias(alias);
        types.found.concat()
    }
}

pub fn parameters(generics: &syn::Generics) -> Vec<String> {
    let types = generics.type_params().map(|parameter| &parameter.ident);
    types.chain(generics.const_params().map(|parameter| &parameter.ident)).map(name_of).collect()
}

/// Gathers the outermost types of ours in a type. Their own arguments may be inferred, so they do not count.
struct Types<'r, 'p, 'a> {
    reach: &'r mut Reach<'p, 'a>,
    site: Site,
    parameters: Vec<String>,
    depth: usize,
    found: Vec<Vec<NodeId>>,
}

impl Types<'_, '_, '_> {
    /// Empty if the path may be external; `None` if it is a parameter or an associated type.
    fn resolve(&mut self, path: &syn::Path) -> Option<Vec<NodeId>> {
        let path = Path::from(path);
        if self.parameters.contains(&path.segments[0].name) {
            return None;
        }
        let found =
            self.reach.program.resolver().resolve(&path, Space::Type, &self.site, false).found;
        let certain = found.iter().filter(|found| found.certain);
        let is_complete = certain.clone().all(|found| found.depth == path.segments.len());
        // A module named like a primitive type does not hide the type.
        let is_type =
            |&node: &NodeId| !matches!(self.reach.program.nodes[node].kind, Kind::Module { .. });
        is_complete.then(|| {
            certain
                .map(|found| found.as_node().filter(is_type))
                .collect::<Option<_>>()
                .unwrap_or_default()
        })
    }

    fn enter_alias(&mut self, alias: NodeId) {
        let (syntax, site) = (
            self.reach.program.nodes[alias].syntax.clone(),
            self.reach.program.nodes[alias].site.clone(),
        );
        if let Some(syn::Item::Type(item)) = syntax.item().filter(|_| self.depth < DEEPEST_ALIAS) {
            let parameters = parameters(&item.generics);
            let mut inner = Types {
                reach: self.reach,
                site,
                parameters,
                depth: self.depth + 1,
                found: Vec::new(),
            };
            inner.visit_type(&item.ty);
            self.found.extend(inner.found);
        }
    }

    fn add(&mut self, path: &syn::Path) {
        let Some(nodes) = self.resolve(path) else { return };
        let is_alias = |&node: &NodeId| matches!(self.reach.program.nodes[node].kind, Kind::Alias);
        match nodes[..] {
            [] => visit::visit_path(self, path),
            [alias] if is_alias(&alias) => self.enter_alias(alias),
            _ if nodes.iter().any(is_alias) => {}
            _ => self.found.push(nodes),
        }
    }
}

impl Visit<'_> for Types<'_, '_, '_> {
    fn visit_type_path(&mut self, ty: &syn::TypePath) {
        if ty.qself.is_none() {
            self.add(&ty.path);
        }
    }

    fn visit_trait_bound(&mut self, bound: &syn::TraitBound) {
        self.add(&bound.path);
    }

    fn visit_expr(&mut self, _: &syn::Expr) {}
}
