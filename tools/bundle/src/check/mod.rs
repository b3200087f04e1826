//! Stage 5: has rustc build the file as the judge will.

mod demands;

pub use demands::Demands;

use crate::compiler::{BuildFailure, Compiler, code, is_error, primary};
use crate::emit::Text;
use crate::workspace::{Role, SOLUTION};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;

/// Unoptimised, which is quicker, but with the cfgs of `-O`.
const QUICK_BUILD: [&str; 2] = ["-Cdebug-assertions=off", "-Copt-level=0"];

impl Compiler<'_, '_> {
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
            text.allow_in_libraries(&lints.join(", "), &self.reached.forbids);
        }
    }

    pub fn errors(&self, text: &str) -> Result<Vec<Diagnostic>> {
        let diagnostics =
            self.judges.compile(text, self.edition, &self.flags_with(&QUICK_BUILD), None)?;
        Ok(diagnostics.into_iter().filter(is_error).collect())
    }

    /// A lint that stops the bundle but not Cargo, which caps those of other people's crates and
    /// does not apply the solution's `deny`, or a newer edition's, to a library.
    fn is_foreign_lint(&self, error: &Diagnostic, text: &Text) -> bool {
        let Some(span) = primary(error) else { return false };
        let library = text.crate_at(span.line_start - 1);
        let krate = &self.program.graph.crates[library];
        let is_by_default =
            error.children.iter().any(|note| note.message.ends_with("on by default"));
        let is_lint = code(error).starts_with(char::is_lowercase);
        is_lint
            && library != SOLUTION
            && (krate.role == Role::ThirdParty || krate.edition != self.edition || !is_by_default)
    }
}
