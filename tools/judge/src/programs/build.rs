//! Builds solutions and test aids.

use super::{Program, portable_executable};
use anyhow::{Context, Result, bail, ensure};
use bundle::Submission;
use cargo_metadata::{Package, Target};
use problems::judges::Judge;
use problems::metadata::Limits;
use problems::workspace::{binaries, folder_of};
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

impl Build {
    /// Whether the program has the lines of the user's files.
    pub fn has_symbols(&self) -> bool {
        !self.bundle && self.command.is_none()
    }
}

#[derive(Clone, Copy)]
enum Profile<'a> {
    /// Optimised, with overflow checks and debug assertions.
    Checked,
    /// Optimised, with a judge's cfgs.
    Release(&'a [&'a str]),
    Debug,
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
            let (manifest, binary) = (self.problem.folder.join(MANIFEST), &self.problem.binary);
            let submission = bundle::bundle_binary(&manifest, binary.as_deref(), &build.options)?;
            for warning in submission.warnings().iter() {
                console::warn(warning);
            }
            console::note(submission.checked_with());
            submission.compile(&copy)?;
            Some(submission)
        } else {
            let site = self.problem.metadata.site.as_deref().unwrap_or_default();
            let release = Profile::Release(Judge::of_site(site).cfgs);
            copy_program(
                &self.binary(if build.release { release } else { Profile::Checked })?,
                &copy,
            )?;
            None
        };
        if cfg!(windows) {
            portable_executable::set_stack(&copy, limits.memory_mb << 20)?;
        }
        Ok((Program::at(copy), submission))
    }

    /// It stays where Cargo put it, beside its symbols.
    pub fn for_debugger(&self) -> Result<PathBuf> {
        self.binary(Profile::Debug)
    }

    /// The problem's package, and the binary that is meant.
    pub fn target(&self) -> Result<(&Package, &Target)> {
        let package = self.workspace.context("no workspace")?.named(&self.problem.name)?;
        let wanted = self.problem.binary.as_ref().or(package.default_run.as_ref());
        let found: Vec<_> =
            binaries(package).filter(|it| wanted.is_none_or(|name| it.name == *name)).collect();
        match found[..] {
            [only] => Ok((package, only)),
            [] => bail!("{} has no binary", package.name),
            _ => bail!(
                "{} has several binaries; choose one with --bin, or `default-run` in its manifest",
                package.name
            ),
        }
    }

    fn binary(&self, profile: Profile) -> Result<PathBuf> {
        let (package, binary) = self.target()?;
        self.cargo_build(package, ["--bin", &binary.name], profile)
    }

    /// An aid that the metadata names.
    pub fn aid(&self, name: &str) -> Result<Program> {
        self.aid_in(name, &self.problem.folder)
    }

    /// A Cargo example, or else a command that runs in `folder`.
    pub fn aid_in(&self, name: &str, folder: &Path) -> Result<Program> {
        let Some(owner) = self.owner_of_example(name) else {
            let program = Program::script(name, folder)?;
            self.sources.borrow_mut().extend(program.files());
            return Ok(program);
        };
        let copy = self.copy_path(&format!("aid-{name}"));
        copy_program(&self.cargo_build(owner, ["--example", name], Profile::Checked)?, &copy)?;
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

    /// The profiles are given on the command line, so that they exist in any workspace.
    fn cargo_build(
        &self,
        package: &Package,
        target: [&str; 2],
        profile: Profile,
    ) -> Result<PathBuf> {
        let (name, parent, checks, symbols) = match profile {
            Profile::Checked => ("judge", "release", true, "'line-tables-only'"),
            Profile::Release(_) => ("judge-release", "release", false, "'line-tables-only'"),
            Profile::Debug => ("judge-debug", "dev", true, "true"),
        };
        let mut settings = vec![format!("inherits='{parent}'"), format!("debug={symbols}")];
        settings.push("strip=false".into());
        for key in ["overflow-checks", "debug-assertions", "incremental"] {
            settings.push(format!("{key}={checks}"));
        }
        if let Profile::Debug = profile {
            settings.push("opt-level=0".into());
        }
        let cargo = |subcommand| {
            let mut cargo = cargo::command(subcommand, folder_of(package));
            cargo.args(["--quiet", "--profile", name]);
            cargo.args(settings.iter().map(|setting| format!("--config=profile.{name}.{setting}")));
            if let Profile::Release(cfgs) = profile {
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
        let artifact = built.artifacts().find(|artifact| artifact.executable.is_some());
        let program = artifact.and_then(|artifact| artifact.executable.as_ref());
        // Windows keeps the symbols in a file of their own, and looks for it beside the program.
        for file in artifact.iter().flat_map(|artifact| &artifact.filenames) {
            if let (Some("pdb"), Some(name)) = (file.extension(), file.file_name()) {
                _ = std::fs::copy(file, self.scratch.join(name));
            }
        }
        Ok(program.context("Cargo built no program")?.into())
    }
}

/// The next build replaces Cargo's file, perhaps while this one is being tested.
fn copy_program(built: &Path, copy: &Path) -> Result<()> {
    std::fs::copy(built, copy).map(drop).context("cannot write a temporary file")
}
