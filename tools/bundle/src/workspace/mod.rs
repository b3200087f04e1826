//! Stage 1: asks Cargo for the program, its crates, their features and build-script results.

mod build;
mod graph;
mod notice;
mod select;

pub use graph::{Crate, CrateId, Graph, Role, SOLUTION};
pub use select::{Selection, Target, select};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Metadata, MetadataCommand};
use std::path::Path;
use std::process::Command;

fn cargo(subcommand: &str, manifest: Option<&Path>) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args([subcommand, "--color", "never"]);
    if let Some(manifest) = manifest {
        command.arg("--manifest-path").arg(manifest);
    }
    command
}

/// The standard output of a command that has to succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        bail!("{}", said.trim().trim_start_matches("error: "));
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn metadata(manifest: Option<&Path>, flags: &[&str]) -> Result<Metadata> {
    let json = output(cargo("metadata", manifest).args(["--format-version", "1"]).args(flags))?;
    Ok(MetadataCommand::parse(json)?)
}
