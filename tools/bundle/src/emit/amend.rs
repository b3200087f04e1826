//! Changes to a written submission, which rustc's diagnostics call for.

use super::{ALLOW, Text};
use crate::source::Extent;
use std::ops::Range;

/// Replacements that work only together.
pub type Fix = Vec<(Range<usize>, String)>;

impl Text {
    /// Applies each fix whole, or leaves it for the next round if it overlaps another.
    pub fn apply(&mut self, fixes: Vec<Fix>) {
        let mut edits: Fix = Vec::new();
        for fix in fixes {
            let touches = |(range, _): &(Range<usize>, _)| {
                edits.iter().any(|(other, _)| range.start <= other.end && other.start <= range.end)
            };
            if !fix.iter().any(touches) {
                edits.extend(fix);
            }
        }
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        for (range, new) in edits.into_iter().rev() {
            self.fixed.extend(self.origin(self.line_of(range.start)));
            self.replace(range, &new);
        }
    }

    pub fn allow_everywhere(&mut self, lint: &str) {
        self.replace(0..0, &format!("#![allow({lint})]\n"));
    }

    /// `forbids` are the places of the solution's own `forbid`.
    pub fn allow_in_libraries(&mut self, lints: &str, forbids: &[Extent]) {
        for (_, lines) in self.crates().into_iter().skip(1) {
            let start = self.byte_of(lines.start);
            if let Some(at) = self.as_str()[start..].find(ALLOW).map(|at| start + at + ALLOW.len())
            {
                self.replace(at..at, &format!(", {lints}"));
            }
        }
        // No `allow` overrides a `forbid`.
        for forbid in forbids {
            let is_its_line = |&(line, origin): &(&str, Option<Extent>)| {
                origin.is_some_and(|at| {
                    at.file == forbid.file
                        && (at.start..at.start + line.len()).contains(&forbid.start)
                })
            };
            let start =
                self.lines().position(|line| is_its_line(&line)).map(|line| self.byte_of(line));
            if let Some(at) = start.and_then(|start| {
                Some(start + self.as_str()[start..].lines().next()?.find("forbid")?)
            }) {
                self.replace(at..at + "forbid".len(), "deny");
            }
        }
    }
}
