//! `--explain`: where the bytes go, and why.

use super::Text;
use crate::analyse::Reached;
use crate::analyse::{Kind, NodeId, Program};
use crate::workspace::SOLUTION;
use std::collections::{BTreeMap, HashMap};

const LARGEST_ITEMS: usize = 8;

pub fn explain(program: &Program, reached: &Reached, text: &Text) -> String {
    let mut by_start = BTreeMap::new();
    for &node in reached.live.keys().filter(|&&node| is_item(program, node)) {
        by_start
            .extend(program.nodes[node].extent.map(|extent| ((extent.file, extent.start), node)));
    }
    let item_at = |at: crate::source::Extent| {
        let (_, &nearest) = by_start.range((at.file, 0)..=(at.file, at.start)).next_back()?;
        let mut outwards = std::iter::successors(Some(nearest), |&node| program.nodes[node].parent);
        let holds = |node: NodeId| {
            program.nodes[node].extent.is_some_and(|own| own.file == at.file && at.start < own.end)
        };
        outwards.find(|&node| is_item(program, node) && holds(node))
    };
    let lines: Vec<_> = text.lines().collect();
    let mut report = String::new();
    for (krate, range) in text.crates() {
        let (mut total, mut sizes) = (0, HashMap::<NodeId, usize>::new());
        for (line, origin) in &lines[range] {
            total += line.len();
            if let Some(node) = origin.and_then(item_at) {
                *sizes.entry(node).or_default() += line.len();
            }
        }
        let role = if krate == SOLUTION { " (the solution)" } else { "" };
        report += &format!("{total:>7} bytes  {}{role}\n", program.graph.crates[krate].name);
        let mut sizes: Vec<_> = sizes.into_iter().filter(|_| krate != SOLUTION).collect();
        sizes.sort_by_key(|&(node, size)| (usize::MAX - size, node));
        for (node, size) in sizes.into_iter().take(LARGEST_ITEMS) {
            let chain = std::iter::successors(Some(node), |node| reached.live[node]);
            let mut chain: Vec<_> = chain
                .filter(|&step| is_item(program, step))
                .map(|step| label(program, step))
                .collect();
            chain.reverse();
            report +=
                &format!("{size:>13}  {}\n{:17}{}\n", label(program, node), "", chain.join(" > "));
        }
    }
    report
}

fn is_item(program: &Program, node: NodeId) -> bool {
    !matches!(program.nodes[node].kind, Kind::Module { .. } | Kind::Splice(_) | Kind::Use)
}

fn label(program: &Program, node: NodeId) -> String {
    let info = &program.nodes[node];
    match (&info.kind, info.syntax.item()) {
        (Kind::Member(member), _) => {
            format!("{}::{}", owner_label(program, member.owner), info.name)
        }
        (Kind::Macro { .. }, _) => format!("{}!", info.name),
        (Kind::Import { .. }, _) => format!("use {}", info.name),
        (_, Some(syn::Item::Impl(item))) => match &item.trait_ {
            Some((path, _)) => format!(
                "impl {} for {}",
                crate::analyse::Path::from(path).last().name,
                owner_label(program, node)
            ),
            None => format!("impl {}", owner_label(program, node)),
        },
        _ => info.name.clone(),
    }
}

fn owner_label(program: &Program, owner: NodeId) -> String {
    let Some(syn::Item::Impl(syn::ItemImpl { self_ty, .. })) = program.nodes[owner].syntax.item()
    else {
        return program.nodes[owner].name.clone();
    };
    match &**self_ty {
        syn::Type::Path(ty) => crate::analyse::Path::from(&ty.path).last().name.clone(),
        other => quote::quote!(#other).to_string(),
    }
}
