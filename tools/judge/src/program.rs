//! Gets the programs to run: a problem's binary, its submission, a test aid or any command.

use crate::metadata::Limits;
use crate::runner::Runner;
use crate::workspace::{MANIFEST, Problem, Workspace};
use anyhow::{Context, Result, bail, ensure};
use bundle::Submission;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const SCRIPTS: [&str; 6] = ["py", "sh", "js", "rb", "pl", "ps1"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub path: OsString,
    arguments: Vec<OsString>,
    folder: Option<OsString>,
}

/// Which build of a solution to run.
#[derive(clap::Args)]
pub struct Build {
    /// Build as the judge does, without overflow checks and debug assertions
    #[arg(long)]
    release: bool,
    /// Run the submission, compiled by bare rustc in an empty folder
    #[arg(long)]
    pub bundle: bool,
    /// Run any program in place of the problem's own
    #[arg(long, value_name = "CMD ARGS", conflicts_with_all = ["release", "bundle"])]
    pub command: Option<String>,
    #[command(flatten, next_help_heading = "With --bundle")]
    options: bundle::Options,
}

impl Build {
    pub fn solution(
        &self,
        problem: &Problem,
        limits: Limits,
        runner: &Runner,
    ) -> Result<(Program, Option<Submission>)> {
        ensure!(
            self.bundle || self.options == Default::default(),
            "--judge, --edition, --rustc, --extern and --minify need --bundle"
        );
        crate::runner::note_shortfalls(limits, self.command.is_none());
        if let Some(command) = &self.command {
            return Ok((Program::parse(command, None)?, None));
        }
        let copy =
            runner.scratch(&format!("program-{}{}", problem.name, std::env::consts::EXE_SUFFIX));
        let (built, submission) = if self.bundle {
            let submission = bundle::bundle(&problem.folder.join(MANIFEST), &self.options)?;
            submission.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
            submission.rustc_notice().inspect(|notice| eprintln!("note: {notice}"));
            submission.compile(&copy)?;
            (copy.clone(), Some(submission))
        } else {
            let target = problem.default_run.as_ref().map(|name| ["--bin", name]);
            let site = problem.metadata.site.as_deref().unwrap_or_default();
            let cfgs = self.release.then(|| bundle::judge_cfgs(site));
            (cargo_build(&problem.folder, target, cfgs)?, None)
        };
        Ok((Program::at(crate::runner::with_stack(built, copy, limits)?), submission))
    }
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

    /// A reference, generator or checker: a Cargo example, or else a command in the problem's folder.
    pub fn aid(name: &str, problem: &Problem, workspace: Option<&Workspace>) -> Result<Self> {
        match workspace.and_then(|workspace| workspace.owner_of_example(name, problem)) {
            Some(owner) => {
                cargo_build(&owner.folder, Some(["--example", name]), None).map(Self::at)
            }
            None => {
                let program = Self::parse(name, Some(&problem.folder))?;
                // An interpreter's exit code for a missing script would pass for a verdict.
                let script = program.arguments.first().map(|word| problem.folder.join(word));
                let is_script = |it: &PathBuf| {
                    it.extension().is_some_and(|end| SCRIPTS.iter().any(|known| end == *known))
                };
                match script.filter(|script| is_script(script) && !script.exists()) {
                    Some(missing) => bail!("{} does not exist", bundle::shown(&missing)),
                    None => Ok(program),
                }
            }
        }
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

/// Builds optimised: with checks, or else with a judge's cfgs. The profiles are given on the
/// command line, so that they exist in any workspace.
fn cargo_build(folder: &Path, target: Option<[&str; 2]>, cfgs: Option<&[&str]>) -> Result<PathBuf> {
    let (profile, checks) = if cfgs.is_some() { ("judge-release", false) } else { ("judge", true) };
    let mut cargo = cargo("build", folder);
    cargo.args(["--quiet", "--message-format=json-render-diagnostics", "--profile", profile]);
    cargo.args(target.into_iter().flatten());
    cargo.arg(format!("--config=profile.{profile}.inherits='release'"));
    for key in ["overflow-checks", "debug-assertions", "incremental"] {
        cargo.arg(format!("--config=profile.{profile}.{key}={checks}"));
    }
    if let Some(cfgs) = cfgs {
        // This outranks all of the user's own flags, which the judge does not have.
        let flags: Vec<_> = cfgs.iter().map(|cfg| format!("--cfg={cfg}")).collect();
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    }
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    let what = target.map_or(bundle::shown(folder).to_string(), |[_, name]| name.into());
    ensure!(output.status.success(), "{what} does not build");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten();
    let built = |message: serde_json::Value| message["executable"].as_str().map(PathBuf::from);
    match &messages.filter_map(built).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        [] => bail!("{what} has no binary"),
        _ => bail!("{what} has several binaries; choose one with `default-run` in its manifest"),
    }
}

pub fn cargo(subcommand: &str, folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.arg(subcommand).current_dir(folder).stdin(Stdio::null());
    cargo
}
