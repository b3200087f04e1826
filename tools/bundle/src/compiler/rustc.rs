//! Runs bare rustc on a text, in an empty folder.

use crate::edition::Edition;
use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use problems::cargo::output;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub const FILE_NAME: &str = "main.rs";

#[derive(Clone)]
pub struct Rustc {
    program: PathBuf,
    /// As in `1.95.0`.
    pub version: String,
    pub host: String,
}

impl Rustc {
    /// The one that Cargo uses.
    pub fn current() -> Result<Self> {
        static CURRENT: LazyLock<Result<Rustc>> = LazyLock::new(|| {
            Rustc::at(Path::new(&std::env::var_os("RUSTC").unwrap_or("rustc".into())))
        });
        CURRENT.as_ref().cloned().map_err(|error| anyhow!("{error:#}"))
    }

    pub fn at(program: &Path) -> Result<Self> {
        let about = output(Command::new(program).arg("-vV"))?;
        let field = |name| about.lines().find_map(|line| line.strip_prefix(name)).map(String::from);
        let (version, host) = field("release: ")
            .zip(field("host: "))
            .with_context(|| format!("{} is not a rustc", program.display()))?;
        Ok(Self { program: program.into(), version, host })
    }

    /// The toolchain of that version, such as `1.73`, if rustup has it.
    pub fn installed(version: &str) -> Option<Self> {
        let list = output(Command::new("rustup").args(["toolchain", "list"])).ok()?;
        let mut names = list.lines().filter_map(|line| line.split(' ').next());
        let name = names.find(|name| {
            name.strip_prefix(version).is_some_and(|rest| rest.starts_with(['.', '-']))
        })?;
        let program =
            output(Command::new("rustup").args(["which", "--toolchain", name, "rustc"])).ok()?;
        Self::at(Path::new(program.trim())).ok()
    }

    pub fn is_version(&self, version: &str) -> bool {
        self.version.strip_prefix(version).is_some_and(|rest| rest.starts_with('.'))
    }

    /// Leaves the program, if one was asked for, at `program`. Fails only if rustc gives no diagnostics.
    pub fn compile(
        &self,
        text: &str,
        edition: Edition,
        flags: &[OsString],
        program: Option<&Path>,
    ) -> Result<Vec<Diagnostic>> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let source = folder.path().join(FILE_NAME);
        std::fs::write(&source, text)?;
        let mut command = Command::new(&self.program);
        // rustup picks a toolchain by the current folder, so rustc stays in ours and only writes to the empty one.
        command
            .arg(&source)
            .arg(format!("--edition={edition}"))
            .arg("--error-format=json")
            .args(flags);
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.extend([folder.path().as_os_str(), "=".as_ref()]);
        command.arg(remap).arg("-o").arg(program.unwrap_or(&folder.path().join("main")));
        let output =
            command.output().with_context(|| format!("cannot run {}", self.program.display()))?;
        let said = String::from_utf8_lossy(&output.stderr);
        let diagnostics: Vec<Diagnostic> =
            said.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        if !output.status.success() && !diagnostics.iter().any(is_error) {
            bail!("{} failed ({}): {}", self.program.display(), output.status, said.trim());
        }
        Ok(diagnostics)
    }
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == DiagnosticLevel::Error && !diagnostic.message.starts_with("aborting due to")
}

pub fn code(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}
