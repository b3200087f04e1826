//! Runs the stages: workspace → analyse → emit → editions → check.

use crate::analyse::{Facts, analyse};
use crate::compiler::{BuildFailure, Compiler, Rustc};
use crate::edition::Edition;
use crate::emit::{Emitted, emit, explain, minified};
use crate::submission::Submission;
use crate::workspace::{Graph, SOLUTION, Target};
use anyhow::{Result, bail};
use problems::judges::Judge;
use std::ffi::OsString;
use std::path::PathBuf;

/// Syntax trees and macro expansions are walked by recursion.
const STACK_BYTES: usize = 512 << 20;

/// How to bundle. The default suits the judge in the package's metadata.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[non_exhaustive]
pub struct Options {
    /// The judge whose edition, cfgs, source limit and crates to fit [default: from the metadata]
    #[arg(long, value_name = "NAME", value_parser = |name: &str| Judge::named(name).map(|judge| judge.name.to_string()))]
    pub judge: Option<String>,
    /// The edition of the submission: 2018, 2021 or 2024
    #[arg(long, value_name = "YEAR")]
    pub edition: Option<Edition>,
    /// The rustc that builds the submission [default: the judge's version, if rustup has it]
    #[arg(long, value_name = "PATH")]
    pub rustc: Option<PathBuf>,
    /// Leave this crate to the judge; may be repeated
    #[arg(long = "extern", value_name = "CRATE")]
    pub externs: Vec<String>,
    /// Shrink the inlined crates, and leave the solution readable
    #[arg(long)]
    pub minify: bool,
}

/// The work that a caller may do without.
pub(crate) struct Extras {
    pub checks: bool,
    pub explains: bool,
}

struct Job<'a> {
    graph: Graph<'a>,
    options: &'a Options,
    judge: Option<&'static Judge>,
    current: Rustc,
    extras: Extras,
}

pub(crate) fn run(target: &Target, options: &Options, extras: Extras) -> Result<Submission> {
    let work = || {
        let judge = match &options.judge {
            Some(name) => Some(Judge::named(name)?),
            None => target.site().map(Judge::of_site),
        };
        let by_judge = judge.iter().flat_map(|judge| judge.provided).map(|&(name, _)| name);
        let provided: Vec<_> = by_judge.chain(options.externs.iter().map(String::as_str)).collect();
        let current = Rustc::current()?;
        let job = Job {
            graph: Graph::new(target, &current.host, &provided)?,
            options,
            judge,
            current,
            extras,
        };
        job.check_externs()?;
        job.pruned_or_whole()
    };
    std::thread::scope(|threads| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(threads, work)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Job<'_> {
    fn check_externs(&self) -> Result<()> {
        let known = || {
            self.graph
                .crates
                .iter()
                .skip(1)
                .flat_map(|krate| [krate.package.name.as_str(), &krate.name])
        };
        match self
            .options
            .externs
            .iter()
            .find(|name| !known().any(|known| known == *name || known == name.replace('-', "_")))
        {
            Some(name) => bail!(
                "--extern {name}: the program depends on no such crate{}",
                problems::did_you_mean(name, known())
            ),
            None => Ok(()),
        }
    }

    /// If pruning is what broke the build, a larger file is better than none.
    fn pruned_or_whole(&self) -> Result<Submission> {
        match self.bundle(false) {
            Err(failure) if failure.is::<BuildFailure>() && self.graph.crates.len() > 1 => {
                let Ok(mut whole) = self.bundle(true) else { return Err(failure) };
                let cause = failure.to_string().lines().nth(1).unwrap_or_default().to_string();
                whole.warnings.push(format!(
                    "the libraries are inlined whole, as pruning them broke the build: {cause}"
                ));
                Ok(whole)
            }
            result => result,
        }
    }

    fn bundle(&self, keeps_all: bool) -> Result<Submission> {
        let own = self.graph.crates[SOLUTION].edition.max(Edition::E2018);
        let edition = self
            .options
            .edition
            .unwrap_or(self.judge.map_or(own, |judge| Edition(judge.edition_for(own.0))));
        let facts = analyse(&self.graph, keeps_all)?;
        let Emitted { mut text, provided } = emit(&facts, edition)?;
        let Facts { program, reached } = facts;

        let cfgs = self
            .judge
            .iter()
            .flat_map(|judge| judge.cfgs)
            .map(|cfg| OsString::from(format!("--cfg={cfg}")));
        let flags: Vec<_> = cfgs.chain(self.graph.extern_flags(&provided)?).collect();
        let judge_version = self.judge.and_then(|judge| judge.rustc);
        let rustc = match (&self.options.rustc, judge_version) {
            (Some(path), _) => Rustc::at(path)?,
            // Our builds of provided crates work only with the rustc that made them.
            (None, Some(version)) if provided.is_empty() && !self.current.is_version(version) => {
                Rustc::installed(version).unwrap_or_else(|| self.current.clone())
            }
            _ => self.current.clone(),
        };
        let checker = Compiler {
            program: &program,
            reached: &reached,
            edition,
            flags: flags.clone(),
            current: &self.current,
            judges: &rustc,
        };
        let mut warnings = Vec::from_iter(checker.align_editions(&mut text)?);
        if self.extras.checks {
            checker.build(&mut text)?;
        }
        let source = if self.options.minify { minified(&text)? } else { text.as_str().into() };
        if self.extras.checks
            && self.options.minify
            && let Some(error) = checker.errors(&source)?.first()
        {
            bail!("minifying broke the submission, which is a fault of bundle: {}", error.message);
        }

        warnings.extend(
            reached.debug_calls.iter().map(|&at| {
                format!("{}: a dbg! is left in the solution", program.sources.place(at))
            }),
        );
        if let Some(judge) = self.judge {
            warnings.extend(
                provided
                    .iter()
                    .filter_map(|&krate| judge.version_warning(&self.graph.crates[krate].package)),
            );
            warnings.extend(judge.check_size(&source, self.options.minify)?);
        }
        let target = self.graph.target;
        let sources = program
            .sources
            .files
            .iter()
            .map(|file| file.path.clone())
            .chain(program.sources.data_files.clone());
        let packages = self.graph.crates.iter().map(|krate| &krate.package);
        let of_packages = packages.flat_map(|package| {
            package.targets.iter().map(|target| &target.src_path).chain([&package.manifest_path])
        });
        let of_workspace =
            ["Cargo.toml", "Cargo.lock"].map(|name| target.workspace.root().join(name));
        Ok(Submission {
            explanation: if self.extras.explains {
                explain(&program, &reached, &text)
            } else {
                String::new()
            },
            inputs: sources.chain(of_packages.map(PathBuf::from)).chain(of_workspace).collect(),
            missing_rustc: judge_version
                .filter(|version| !rustc.is_version(version) && self.options.rustc.is_none()),
            default_path: target.default_output(),
            judge: self.judge.map(|judge| judge.name).filter(|&name| name != "other"),
            text: source,
            edition,
            warnings,
            rustc,
            flags,
        })
    }
}
