//! The judge and the machine that a submission is made for.

use cargo_metadata::Package;
use problems::judges::Judge;

/// What `--lean` sets.
pub const LEAN: &str = "lean";
/// Always set, so that a library can keep code for use at home out of every submission.
pub const BUNDLED: &str = "bundle_rs";

#[derive(Clone, Copy)]
pub struct Platform<'a> {
    /// The target of this machine.
    pub host: &'a str,
    pub judge: Option<&'static Judge>,
    /// Further crates to leave to the judge.
    pub externs: &'a [String],
    pub is_lean: bool,
}

impl Platform<'_> {
    /// The judge's target, if it runs another system than this machine.
    pub(super) fn foreign_target(&self) -> Option<&'static str> {
        let system = self.judge?.system?;
        (!self.host.contains(system.name())).then_some(system.target())
    }

    pub(super) fn provides(&self, package: &Package, library: &str) -> bool {
        let is_named = |given: &String| package.name == given || given.replace('-', "_") == library;
        let mut listed = self.judge.into_iter().flat_map(Judge::provided);
        // A path crate is the user's own, whatever it is called.
        self.externs.iter().any(is_named)
            || package.source.is_some() && listed.any(|(name, _)| package.name == name)
    }
}

/// The cfg that tells a target's system from the others.
pub(super) fn cfg_of(target: &str) -> &'static str {
    match target {
        _ if target.contains("windows") => "windows",
        _ if target.contains("linux") => "target_os = \"linux\"",
        _ => "not(any(windows, target_os = \"linux\"))",
    }
}
