//! Gets the programs to run: a problem's binary, its submission, a test aid or any command.

mod build;
mod portable_executable;

pub use build::{Build, Builder};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const SCRIPTS: [&str; 6] = ["py", "sh", "js", "rb", "pl", "ps1"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub path: OsString,
    arguments: Vec<OsString>,
    folder: Option<OsString>,
}

impl Program {
    fn at(path: PathBuf) -> Self {
        Self { path: path.into(), arguments: Vec::new(), folder: None }
    }

    /// Splits a command at spaces, minding quotes. No shell sees it.
    pub fn parse(command: &str, folder: Option<&Path>) -> Result<Self> {
        let escaped = if cfg!(windows) { &command.replace('\\', r"\\") } else { command };
        let words = match folder.unwrap_or(Path::new("")).join(command) {
            file if command.contains(['/', '\\']) && file.is_file() => vec![command.into()],
            _ => {
                shlex::split(escaped).with_context(|| format!("a quote is open in `{command}`"))?
            }
        };
        let (first, rest) = words.split_first().context("the command is empty")?;
        let within = folder.filter(|_| first.contains(['/', '\\'])).unwrap_or(Path::new(""));
        let arguments = rest.iter().map(OsString::from).collect();
        Ok(Self { path: within.join(first).into(), arguments, folder: folder.map(OsString::from) })
    }

    /// A command that runs in a problem's folder.
    fn script(command: &str, folder: &Path) -> Result<Self> {
        let program = Self::parse(command, Some(folder))?;
        // An interpreter's exit code for a missing script would pass for a verdict.
        if let Some(script) = program.arguments.first().map(|word| folder.join(word))
            && script.extension().is_some_and(|end| SCRIPTS.iter().any(|known| end == *known))
            && !script.exists()
        {
            bail!("{} does not exist", problems::shown(&script));
        }
        Ok(program)
    }

    pub fn with_arguments(&self, more: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let mut program = self.clone();
        program.arguments.extend(more.into_iter().map(Into::into));
        program
    }

    /// The words of the command, some of which may name its files.
    pub fn words(&self) -> impl Iterator<Item = &OsString> {
        [&self.path].into_iter().chain(&self.arguments)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}
