//! Stage 6: has rustc build the file as the judge will, and reports errors at the authors' lines.

mod captures;
mod editions;
mod report;
mod rustc;

pub use rustc::{Rustc, is_error};

use crate::edition::Edition;
use crate::emit::{ALLOW, Text};
use crate::program::Program;
use crate::reach::Reached;
use crate::workspace::{Role, SOLUTION};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use rustc::code;
use std::collections::BTreeSet;
use std::ffi::OsString;

/// Unoptimised, which is quicker, but with the cfgs of `-O`.
const QUICK_BUILD: [&str; 2] = ["-Cdebug-assertions=off", "-Copt-level=0"];

pub struct Checker<'c, 'a> {
    pub program: &'c Program<'a>,
    pub reached: &'c Reached,
    pub edition: Edition,
    /// The judge's cfgs and crates.
    pub flags: Vec<OsString>,
    /// Knows the newest editions, which the judge's may not.
    pub current: &'c Rustc,
    pub judges: &'c Rustc,
    pub warnings: Vec<String>,
}

/// The bundle does not compile: perhaps the author's fault, perhaps that of pruning.
#[derive(Debug)]
pub struct BuildFailure(String);

impl std::fmt::Display for BuildFailure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BuildFailure {}

impl Checker<'_, '_> {
    /// A real build: `--emit=metadata` would miss errors in generic constants.
    pub fn build(&self, text: &mut Text) -> Result<()> {
        let mut allowed = BTreeSet::new();
        loop {
            let errors = self.errors(text.as_str())?;
            if errors.is_empty() {
                return Ok(());
            }
            let foreign = errors.iter().filter(|error| self.is_foreign_lint(error, text));
            let lints: Vec<_> =
                foreign.map(code).filter(|lint| allowed.insert(lint.to_string())).collect();
            if lints.is_empty() {
                return Err(BuildFailure(self.report(&errors, text)).into());
            }
            self.allow_in_libraries(&lints.join(", "), text);
        }
    }

    pub fn errors(&self, text: &str) -> Result<Vec<Diagnostic>> {
        let diagnostics =
            self.judges.compile(text, self.edition, &self.flags_with(&QUICK_BUILD), None)?;
        Ok(diagnostics.into_iter().filter(is_error).collect())
    }

    fn flags_with(&self, more: &[&str]) -> Vec<OsString> {
        self.flags.iter().cloned().chain(more.iter().map(OsString::from)).collect()
    }

    /// A lint that stops the bundle but not Cargo, which caps those of other people's crates and
    /// does not apply the solution's `deny`, or a newer edition's, to a library.
    fn is_foreign_lint(&self, error: &Diagnostic, text: &Text) -> bool {
        let Some(span) = report::primary(error) else { return false };
        let library = text.crate_at(span.line_start - 1);
        let krate = &self.program.graph.crates[library];
        let is_by_default =
            error.children.iter().any(|note| note.message.ends_with("on by default"));
        let is_lint = code(error).starts_with(char::is_lowercase);
        is_lint
            && library != SOLUTION
            && (krate.role == Role::ThirdParty || krate.edition != self.edition || !is_by_default)
    }

    fn allow_in_libraries(&self, lints: &str, text: &mut Text) {
        for (_, lines) in text.crates().into_iter().skip(1) {
            let start = text.byte_of(lines.start);
            if let Some(at) = text.as_str()[start..].find(ALLOW).map(|at| start + at + ALLOW.len())
            {
                text.replace(at..at, &format!(", {lints}"));
            }
        }
        // No `allow` overrides a `forbid`.
        for forbid in &self.reached.forbids {
            let is_its_line = |&(line, origin): &(&str, Option<crate::source::Extent>)| {
                origin.is_some_and(|at| {
                    at.file == forbid.file
                        && (at.start..at.start + line.len()).contains(&forbid.start)
                })
            };
            let start =
                text.lines().position(|line| is_its_line(&line)).map(|line| text.byte_of(line));
            if let Some(at) = start.and_then(|start| {
                Some(start + text.as_str()[start..].lines().next()?.find("forbid")?)
            }) {
                text.replace(at..at + "forbid".len(), "deny");
            }
        }
    }
}
