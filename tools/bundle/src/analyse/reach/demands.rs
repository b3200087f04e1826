//! What live code demands of the judge: a version of Rust, and a system.
//!
//! Items of std are left to clippy, other than its macros, its prelude and the items that moved,
//! which clippy passes by.

use super::newer_syntax::{Demand, has_words, of_item};
use super::walk::Walker;
use crate::analyse::front::{Anchor, Kind, NodeId, Path, Resolution, Space, Syntax};
use crate::tokens::name_of;
use syn::Meta;
use syn::spanned::Spanned;

/// Two steps of a path that std gained in Rust 1.N, for items that it had elsewhere before.
const MOVED: [(&str, &str, u32, &str); 6] = [
    ("hash", "DefaultHasher", 76, "`DefaultHasher` outside `std::collections::hash_map`"),
    ("hash", "RandomState", 76, "`RandomState` outside `std::collections::hash_map`"),
    ("core", "net", 77, "`core::net`"),
    ("core", "error", 81, "`core::error`"),
    ("ffi", "os_str", 87, "`ffi::os_str`"),
    ("ffi", "c_str", 88, "`ffi::c_str`"),
];

impl Walker<'_, '_, '_> {
    pub fn note_demand(&mut self, demand: Demand, code: &impl Spanned) {
        if let Some((minor, reason)) = demand
            && let Some(at) = self.reach.program.sources.extent(code.span()).or(self.site.call)
        {
            self.reach.reached.newer_syntax.insert((at, minor, reason));
        }
    }

    pub fn note_demands_of_item(&mut self, syntax: &Syntax) {
        if let Some(demand) = of_item(syntax) {
            self.note_demand(Some(demand), &syntax.span());
        }
    }

    pub fn note_demands_of_attribute(&mut self, meta: &Meta) {
        let is_named = |name| meta.path().is_ident(name);
        let demand = if is_named("unsafe") {
            Some((82, "`#[unsafe(..)]`"))
        } else if is_named("expect") && self.is_in_solution() {
            Some((81, "`#[expect]`"))
        } else {
            let is_level = ["allow", "expect", "warn", "deny", "forbid"].into_iter().any(is_named);
            (is_level && has_words(meta, "reason")).then_some((81, "a lint's `reason`"))
        };
        self.note_demand(demand, meta);
    }

    pub fn note_demands_of_path(&mut self, path: &Path, space: Space, resolution: &Resolution) {
        let mut ours = resolution.found.iter().filter_map(|found| found.as_node()).peekable();
        if ours.peek().is_some() {
            for node in ours {
                self.note_foreign_call(node, path);
            }
            return;
        }
        let is_prelude = resolution.anchor == Anchor::Unknown && resolution.found.is_empty();
        let is_import = matches!(self.reach.program.nodes[self.node].kind, Kind::Import { .. });
        let demand = match (space, &*path.last().name) {
            (Space::Macro, "offset_of") if !is_import => Some((77, "`offset_of!`")),
            (Space::Macro, "cfg_select") if !is_import => Some((95, "`cfg_select!`")),
            (Space::Macro, "assert_matches" | "debug_assert_matches") if !is_import => {
                Some((96, "`assert_matches!`"))
            }
            (Space::Value, "size_of" | "size_of_val" | "align_of" | "align_of_val")
                if is_prelude && path.as_name().is_some() =>
            {
                Some((80, "`size_of` or `align_of` without `std::mem::`"))
            }
            _ => path.segments.windows(2).find_map(|pair| {
                let moved = MOVED.iter().find(|it| pair[0].name == it.0 && pair[1].name == it.1)?;
                Some((moved.2, moved.3))
            }),
        };
        if let Some((minor, reason)) = demand
            && let Some(at) = self.reach.program.sources.extent(path.last().span).or(self.site.call)
        {
            self.reach.reached.newer_names.insert((
                at,
                minor,
                reason,
                self.site.conditions.clone(),
            ));
        }
        for pair in path.segments.windows(2).filter(|pair| pair[0].name == "os") {
            if let Some(at) = self.reach.program.sources.extent(pair[1].span) {
                let found = (at, pair[1].name.clone(), self.site.conditions.clone());
                self.reach.reached.system_paths.insert(found);
            }
        }
    }

    fn note_foreign_call(&mut self, node: NodeId, path: &Path) {
        let program = &*self.reach.program;
        if let Syntax::ForeignItem(item) = &*program.nodes[node].syntax
            && let syn::ForeignItem::Fn(function) = &**item
            && let Some(at) = program.sources.extent(path.last().span)
        {
            let conditions =
                [&self.site.conditions[..], &program.nodes[node].site.conditions].concat();
            self.reach.reached.foreign_calls.insert((at, name_of(&function.sig.ident), conditions));
        }
    }
}
