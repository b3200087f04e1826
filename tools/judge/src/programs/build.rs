//! Builds solutions and test aids.

use super::{Program, portable_executable};
use anyhow::{Context, Result, bail, ensure};
use bundle::Submission;
use cargo_metadata::Package;
use problems::judges::Judge;
use problems::metadata::Limits;
use problems::workspace::folder_of;
use problems::{MANIFEST, Problem, Workspace, cargo, console};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Stdio;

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

pub type Sources = RefCell<BTreeSet<PathBuf>>;

/// Gets the programs of one problem.
pub struct Builder<'a> {
    pub problem: &'a Problem,
    pub workspace: Option<&'a Workspace>,
    /// Where the copies that are run go.
    pub scratch: PathBuf,
    /// It gains the files that the programs are made from.
    pub sources: &'a Sources,
}

impl Builder<'_> {
    pub fn solution(&self, build: &Build, limits: Limits) -> Result<(Program, Option<Submission>)> {
        ensure!(
            build.bundle || build.options == Default::default(),
            "--judge, --judge-rustc, --edition, --rustc, --extern, --lean and --minify need --bundle"
        );
        if let Some(command) = &build.command {
            let program = Program::parse(command, None)?;
            self.sources.borrow_mut().extend(program.files());
            return Ok((program, None));
        }
        let copy = self.copy_path("solution");
        let submission = if build.bundle {
            let submission = bundle::bundle(&self.problem.folder.join(MANIFEST), &build.options)?;
            submission.warnings().iter().for_each(console::warn);
            console::note(submission.checked_with());
            if let Some(notice) = submission.rustc_notice() {
                console::note(notice);
            }
            submission.compile(&copy)?;
            Some(submission)
        } else {
            let package = self.workspace.context("no workspace")?.named(&self.problem.name)?;
            let site = self.problem.metadata.site.as_deref().unwrap_or_default();
            let cfgs = build.release.then(|| Judge::of_site(site).cfgs);
            self.cargo_build(package, ["--bin", binary_of(package)?], cfgs, &copy)?;
            None
        };
        if cfg!(windows) {
            portable_executable::set_stack(&copy, limits.memory_mb << 20)?;
        }
        Ok((Program::at(copy), submission))
    }

    /// A reference, generator or checker: a Cargo example, or else a command.
    pub fn aid(&self, name: &str) -> Result<Program> {
        let Some(owner) = self.owner_of_example(name) else {
            let program = Program::script(name, &self.problem.folder)?;
            self.sources.borrow_mut().extend(program.files());
            return Ok(program);
        };
        let copy = self.copy_path(&format!("aid-{name}"));
        self.cargo_build(owner, ["--example", name], None, &copy)?;
        Ok(Program::at(copy))
    }

    pub fn owner_of_example(&self, name: &str) -> Option<&Package> {
        self.workspace?.owner_of_example(name, self.problem)
    }

    fn copy_path(&self, name: &str) -> PathBuf {
        let path = self.scratch.join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
        _ = std::fs::remove_file(&path);
        path
    }

    /// Builds optimised: with checks, or else with a judge's cfgs. The profiles are given on the
    /// command line, so that they exist in any workspace.
    fn cargo_build(
        &self,
        package: &Package,
        target: [&str; 2],
        cfgs: Option<&[&str]>,
        copy: &Path,
    ) -> Result<()> {
        let (profile, checks) =
            if cfgs.is_some() { ("judge-release", false) } else { ("judge", true) };
        let cargo = |subcommand| {
            let mut cargo = cargo::command(subcommand, folder_of(package));
            cargo.args(["--quiet", "--profile", profile]);
            cargo.arg(format!("--config=profile.{profile}.inherits='release'"));
            for key in ["overflow-checks", "debug-assertions", "incremental"] {
                cargo.arg(format!("--config=profile.{profile}.{key}={checks}"));
            }
            if let Some(cfgs) = cfgs {
                // This outranks all of the user's own flags, which the judge does not have.
                let flags: Vec<_> = cfgs.iter().map(|cfg| format!("--cfg={cfg}")).collect();
                cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
            }
            cargo
        };
        let mut build = cargo("build");
        build.args(["--message-format=json-render-diagnostics", "--package", &package.id.repr]);
        build.args(target).stderr(Stdio::inherit());
        if std::io::stderr().is_terminal() {
            // `--quiet` alone would hide it.
            build.args(["--config=term.progress.when='always'", "--config=term.progress.width=70"]);
        }
        let workspace = self.workspace.context("no workspace")?;
        let built = problems::build::fresh(workspace, &mut build, &mut cargo("clean"))?;
        self.sources.borrow_mut().extend(built.sources.iter().cloned());
        ensure!(built.has_succeeded, "{} does not build", target[1]);
        let program = built.artifacts().find_map(|artifact| artifact.executable.as_ref());
        // The next build replaces Cargo's file, perhaps while this one is being tested.
        std::fs::copy(program.context("Cargo built no program")?, copy)
            .context("cannot write a temporary file")?;
        Ok(())
    }
}

fn binary_of(package: &Package) -> Result<&str> {
    let binaries: Vec<_> = package.targets.iter().filter(|target| target.is_bin()).collect();
    let name = &package.name;
    match (&package.default_run, &binaries[..]) {
        (Some(binary), _) => Ok(binary),
        (_, [only]) => Ok(&only.name),
        (_, []) => bail!("{name} has no binary"),
        _ => bail!("{name} has several binaries; choose one with `default-run` in its manifest"),
    }
}
