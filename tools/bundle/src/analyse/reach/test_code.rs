//! The solution's own items that only its tests use.
//!
//! It goes by words, so an item stays if its name is anywhere else, even in a comment.

use super::Reach;
use crate::analyse::front::{ALL_SPACES, Finding, Kind, NodeId, Syntax};
use crate::source::Extent;
use crate::tokens::words;
use crate::workspace::SOLUTION;
use std::collections::HashMap;

impl Reach<'_, '_> {
    pub(super) fn drop_test_code(&mut self) {
        let sources = &self.program.sources;
        let is_test = |at: Extent| {
            let text = sources.text(at);
            sources.files[at.file].krate == SOLUTION
                && (text.contains("#[test]") || text.contains("#[cfg(test)]"))
        };
        let inactive =
            self.program.findings.iter().filter(|(_, it)| matches!(it, Finding::Inactive));
        let mut gone: Vec<_> = inactive.map(|&(at, _)| at).filter(|&at| is_test(at)).collect();
        gone.sort();
        gone.dedup();
        if gone.is_empty() {
            return;
        }
        let mut uses = HashMap::<String, usize>::new();
        for file in sources.in_use().filter(|file| file.krate == SOLUTION) {
            for word in words(&file.text) {
                *uses.entry(word.into()).or_default() += 1;
            }
        }
        let mut items = HashMap::<String, Vec<_>>::new();
        for node in 0..self.program.nodes.len() {
            if let Some(extent) = self.removable_text(node) {
                let name = self.program.nodes[node].name.clone();
                items.entry(name).or_default().push((node, extent));
            }
        }
        while let Some(removed) = gone.pop() {
            let sources = &self.program.sources;
            for word in words(sources.text(removed)) {
                let Some(left) = uses.get_mut(word) else { continue };
                *left = left.saturating_sub(1);
                let own_uses = |&(_, extent): &(NodeId, Extent)| {
                    words(sources.text(extent)).filter(|&own| own == word).count()
                };
                if items
                    .get(word)
                    .is_some_and(|all| *left == all.iter().map(own_uses).sum::<usize>())
                {
                    for (node, extent) in items.remove(word).into_iter().flatten() {
                        self.reached.dropped.insert(node);
                        gone.push(extent);
                    }
                }
            }
        }
    }

    /// The text of an item of the solution that acts only where it is named.
    fn removable_text(&mut self, node: NodeId) -> Option<Extent> {
        let info = &self.program.nodes[node];
        if self.program.crate_of(node) != SOLUTION
            || info.site.call.is_some()
            || info.name == "main"
        {
            return None;
        }
        match (&info.kind, &*info.syntax) {
            (Kind::Function | Kind::Value | Kind::Alias | Kind::Type { .. }, _) => {
                info.extent.filter(|_| !super::roots::is_root(self.program, node))
            }
            (Kind::Import { .. }, &Syntax::Leaf(name)) => {
                let found = ALL_SPACES.iter().map(|&it| self.program.resolver().follow(node, it));
                let targets: Vec<_> = found.flatten().map(|found| found.as_node()).collect();
                // A trait acts by being in scope, and a name of std may be one.
                let is_plain = |target: &Option<NodeId>| {
                    target.is_some_and(|it| !matches!(self.program.nodes[it].kind, Kind::Trait))
                };
                self.program.sources.extent(name).filter(|_| targets.iter().all(is_plain))
            }
            _ => None,
        }
    }
}
