//! The features of one build. `cargo metadata` unifies them over the workspace; `cargo tree` does not.

use super::Target;
use anyhow::Result;
use cargo_metadata::Package;
use problems::cargo;
use problems::workspace::folder_of;
use std::collections::BTreeSet;

pub(super) struct FeatureTree {
    /// As a target triple.
    pub system: String,
    lines: String,
}

impl FeatureTree {
    pub fn of(target: &Target, system: &str) -> Result<Self> {
        let dev = if target.program.is_example() { "dev," } else { "" };
        let mut command = cargo::command("tree", folder_of(&target.package));
        command.args(["--package", &target.package.id.repr, "--target", system]);
        command.arg(format!("--edges=normal,{dev}no-proc-macro"));
        let lines = cargo::output(command.args(["--prefix", "none", "--format", "{f}|{p} "]))?;
        Ok(Self { system: system.into(), lines })
    }

    /// `None` if the package is no part of this build.
    pub fn features(&self, package: &Package) -> Option<BTreeSet<String>> {
        let mut title = format!("{} v{} ", package.name, package.version);
        let lines = || self.lines.lines().filter_map(|line| line.split_once('|'));
        let by_version = lines().find(|(_, shown)| shown.starts_with(&title));
        // A path dependency may share its name and version with one from a registry.
        if package.source.is_none() {
            title += &format!("({}) ", package.manifest_path.parent()?);
        }
        let exact = lines().find(|(_, shown)| {
            shown.trim_end_matches([' ', '(', '*', ')']) == title.trim_end_matches([' ', ')'])
        });
        let (features, _) = exact.or(by_version)?;
        Some(features.split_terminator(',').map(String::from).collect())
    }
}
