//! Classifies a program's nodes by whether rustc instantiated them, and takes back those that it needs
//! all the same.

use crate::analyse::{Facts, Instances, Kind, NodeId, Program, Syntax};
use crate::source::Extent;
use crate::tokens::words;
use crate::workspace::SOLUTION;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Each instantiated function comes with the start of the line that names it.
pub fn classify(
    Facts { program, reached }: &Facts,
    instantiated: &BTreeSet<(Option<Extent>, &str)>,
) -> Instances {
    let functions = || reached.live.keys().copied().filter(|&it| signature(program, it).is_some());
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for node in functions() {
        by_name.entry(program.nodes[node].name.as_str()).or_default().push(node);
    }
    // The names that may be those of a trait's methods.
    let (mut used, mut trait_methods) = (HashSet::new(), HashSet::new());
    for &(line, name) in instantiated {
        let line = line.map(|start| program.sources.rest_of_line(start));
        let is_there = |&&node: &&NodeId| {
            program.nodes[node].extent.zip(line).is_some_and(|(own, line)| {
                own.file == line.file && own.start < line.end && line.start < own.end
            })
        };
        let nodes: Vec<_> = by_name.get(name).into_iter().flatten().filter(is_there).collect();
        if nodes.is_empty() || nodes.iter().any(|&&node| is_of_a_trait(program, node)) {
            trait_methods.insert(name);
        }
        used.extend(nodes);
    }

    let is_idle = |node: NodeId| {
        let info = &program.nodes[node];
        // A `const fn` may run in the compiler alone.
        signature(program, node).is_some_and(|it| it.constness.is_none())
            && info.extent.is_some()
            && info.site.conditions.is_empty()
            && !used.contains(&node)
    };
    // A constant that is used can only be missed, never mistaken for another.
    let may_go = |member: NodeId| {
        let info = &program.nodes[member];
        let is_constant = matches!(&*info.syntax, Syntax::ImplItem(it) if matches!(**it, syn::ImplItem::Const(_)));
        is_idle(member) || is_constant && info.extent.is_some() && info.site.conditions.is_empty()
    };
    let mut unused = HashSet::new();
    for &node in reached.live.keys().filter(|&&node| program.crate_of(node) != SOLUTION) {
        let info = &program.nodes[node];
        let is_unused = match (&info.kind, &*info.syntax) {
            (Kind::Member(_), Syntax::TraitItem(_)) => {
                is_idle(node) && !trait_methods.contains(info.name.as_str())
            }
            (Kind::Member(_), _) => is_idle(node),
            // `Drop` changes what moves and borrows, even if it never runs.
            (Kind::Impl, _) if trait_name(program, node).is_some_and(|name| name != "Drop") => {
                let mut members = program.members(node);
                members.retain(|&member| !is_associated_type(program, member));
                !members.is_empty() && members.iter().all(|&it| may_go(it) || !reached.keeps(it))
            }
            _ => false,
        };
        if is_unused {
            unused.insert(node);
        }
    }
    Instances { used, unused }
}

/// Takes back the unused nodes that the errors speak of. False if there are none.
pub fn restore(program: &Program, instances: &mut Instances, errors: &[Diagnostic]) -> bool {
    let mut ranked = Vec::new();
    for error in errors {
        let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
        let notes = error.children.iter().map(|note| note.message.as_str());
        // A list of the impls that are there says nothing of the missing one.
        let notes = notes.filter(|note| !note.contains("the following"));
        let sentences = [error.message.as_str()].into_iter().chain(labels).chain(notes);
        let quoted = sentences.flat_map(|sentence| sentence.split('`').skip(1).step_by(2));
        let said: HashSet<_> = quoted.flat_map(words).collect();
        ranked
            .extend(instances.unused.iter().map(|&node| (likelihood(program, node, &said), node)));
    }
    // A vague error often follows from a precise one, so it waits for the next round.
    let Some(&(best @ 1.., _)) = ranked.iter().max() else { return false };
    for (_, node) in ranked.into_iter().filter(|&(rank, _)| rank == best) {
        instances.unused.remove(&node);
    }
    true
}

/// How well a node fits the names in an error; 0 if not at all.
fn likelihood(program: &Program, node: NodeId, said: &HashSet<&str>) -> u8 {
    let is_named = |node: NodeId| said.contains(program.nodes[node].name.as_str());
    let Some(syn::Item::Impl(item)) = program.nodes[node].syntax.item() else {
        let has_own_say = !is_of_a_trait(program, node)
            || matches!(*program.nodes[node].syntax, Syntax::TraitItem(_));
        return if has_own_say && is_named(node) { 3 } else { 0 };
    };
    let mut self_type = &*item.self_ty;
    while let syn::Type::Reference(reference) = self_type {
        self_type = &reference.elem;
    }
    let name = match self_type {
        syn::Type::Path(named) => named.path.segments.last().map(|last| last.ident.to_string()),
        _ => None,
    };
    let names_type = name.as_ref().is_some_and(|name| said.contains(name.as_str()));
    let is_primitive = name.as_ref().is_some_and(|name| name.starts_with(char::is_lowercase));
    let is_plain_trait =
        item.trait_.iter().flat_map(|it| &it.0.segments).all(|it| it.arguments.is_none());
    let is_parameter = |name| item.generics.type_params().any(|it| it.ident == name);
    let fits_type = names_type || name.is_some_and(is_parameter);
    let fits_trait = trait_name(program, node).is_some_and(|name| said.contains(&*name))
        || program.members(node).into_iter().any(is_named);
    match (fits_type, fits_trait) {
        (true, true) => 3,
        // A generic impl that does not apply mostly lacks a bound on a primitive type.
        _ if names_type && is_primitive && is_plain_trait => 2,
        _ => u8::from(names_type || fits_trait),
    }
}

fn signature<'p>(program: &'p Program, node: NodeId) -> Option<&'p syn::Signature> {
    match &*program.nodes[node].syntax {
        Syntax::Item(item) => {
            if let syn::Item::Fn(it) = &**item {
                Some(&it.sig)
            } else {
                None
            }
        }
        Syntax::ImplItem(item) => {
            if let syn::ImplItem::Fn(it) = &**item {
                Some(&it.sig)
            } else {
                None
            }
        }
        Syntax::TraitItem(item) => {
            if let syn::TraitItem::Fn(it) = &**item {
                Some(&it.sig)
            } else {
                None
            }
        }
        _ => None,
    }
}

fn is_associated_type(program: &Program, node: NodeId) -> bool {
    matches!(&*program.nodes[node].syntax, Syntax::ImplItem(it) if matches!(**it, syn::ImplItem::Type(_)))
}

fn trait_name(program: &Program, node: NodeId) -> Option<String> {
    let Some(syn::Item::Impl(item)) = program.nodes[node].syntax.item() else { return None };
    Some(item.trait_.as_ref()?.0.segments.last()?.ident.to_string())
}

fn is_of_a_trait(program: &Program, member: NodeId) -> bool {
    program.owner_of(member).is_some_and(|owner| {
        matches!(program.nodes[owner].kind, Kind::Trait) || trait_name(program, owner).is_some()
    })
}
