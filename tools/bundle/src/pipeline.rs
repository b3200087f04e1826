//! Runs the stages: workspace, then those of a draft, then check.

use crate::analyse::Facts;
use crate::check::Demands;
use crate::compiler::{BuildFailure, Compiler, Rustc, minor_of};
use crate::draft::{Draft, Drafter};
use crate::edition::Edition;
use crate::emit::{Text, explain, minified};
use crate::submission::Submission;
use crate::workspace::{Graph, Platform, SOLUTION, Target};
use anyhow::{Result, bail};
use problems::judges::Judge;
use std::cell::RefCell;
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
    /// Set cfg(lean), behind which libraries keep their diagnostics, and drop their comments
    #[arg(long)]
    pub lean: bool,
    /// The judge's version of rustc, such as 1.85, in place of the one in our table
    #[arg(long, value_name = "VERSION", value_parser = |text: &str| minor_of(text).map(|minor| format!("1.{minor}")).ok_or("write it as 1.85"))]
    pub judge_rustc: Option<String>,
}

/// The work that a caller may do without.
pub(crate) struct Extras {
    pub checks: bool,
    pub explains: bool,
}

struct Job<'a> {
    drafter: Drafter<'a>,
    options: &'a Options,
    judge: Option<&'static Judge>,
    extras: Extras,
}

/// A draft's text that passed the check, which may have mended it.
struct Checked {
    before: String,
    text: Text,
    rustc: Rustc,
    with: String,
}

pub(crate) fn run(target: &Target, options: &Options, extras: Extras) -> Result<Submission> {
    let work = || {
        let judge = match &options.judge {
            Some(name) => Some(Judge::named(name)?),
            None => target.site().map(Judge::of_site),
        };
        let current = Rustc::current()?;
        let (host, externs) = (&current.host, &options.externs);
        let graph = Graph::new(target, Platform { host, judge, externs, is_lean: options.lean })?;
        let own = graph.crates[SOLUTION].edition.max(Edition::E2018);
        let judges = judge.map_or(own, |judge| Edition(judge.edition_for(own.0)));
        let drafter = Drafter {
            graph: &graph,
            edition: options.edition.unwrap_or(judges),
            current: &current,
            // Trimming takes builds, which are worth it unasked only where size matters.
            trims: extras.checks || judge.is_some() || options.lean,
        };
        Job { drafter, options, judge, extras }.pruned_or_whole()
    };
    std::thread::scope(|threads| {
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(threads, work)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Job<'_> {
    /// If pruning is what broke the build, a larger file is better than none.
    fn pruned_or_whole(&self) -> Result<Submission> {
        let bundle = |keeps_all| {
            let early = RefCell::new(None);
            let check_early = |facts: &Facts, draft: &Draft| {
                early.replace(self.checked(facts, draft).ok());
            };
            self.drafter.with_best(keeps_all, &check_early, |facts, draft| {
                let checked = match early.take().filter(|it| it.before == draft.text.as_str()) {
                    Some(checked) => checked,
                    None => self.checked(facts, &draft)?,
                };
                self.finish(facts, draft, checked)
            })
        };
        match bundle(false) {
            Err(failure) if failure.is::<BuildFailure>() => {
                let Ok(mut whole) = bundle(true) else { return Err(failure) };
                let cause = failure.to_string().lines().nth(1).unwrap_or_default().to_string();
                whole.warnings.push(format!(
                    "the libraries are inlined whole, as pruning them broke the build: {cause}"
                ));
                Ok(whole)
            }
            result => result,
        }
    }

    fn judge_version(&self) -> Option<&str> {
        self.options.judge_rustc.as_deref().or(self.judge?.rustc)
    }

    fn rustc_for(&self, draft: &Draft) -> Result<Rustc> {
        let current = self.drafter.current;
        Ok(match (&self.options.rustc, self.judge_version()) {
            (Some(path), _) => Rustc::at(path)?,
            // Our builds of provided crates work only with the rustc that made them.
            (None, Some(version)) if draft.provided.is_empty() && !current.is_version(version) => {
                Rustc::installed(version).unwrap_or_else(|| current.clone())
            }
            _ => current.clone(),
        })
    }

    /// Says what the file was checked with.
    fn check(&self, compiler: &Compiler, text: &mut Text) -> Result<String> {
        let (ours, edition) = (compiler.judges, compiler.edition);
        let older_rustc = self.judge_version().filter(|it| minor_of(it) < minor_of(&ours.version));
        let demands = Demands { judge: self.judge, older_rustc };
        demands.check_system(compiler)?;
        if !self.extras.checks {
            demands.check_version(compiler, text, &[])?;
            return Ok("the file was not checked".into());
        }
        let (unchanged, current, flags) = (text.clone(), compiler.current, &compiler.flags);
        let (built, newer_items) = std::thread::scope(|threads| {
            let clippy = threads
                .spawn(|| current.newer_items(unchanged.as_str(), edition, flags, older_rustc?));
            (compiler.build(text), clippy.join().expect("it does not panic"))
        });
        built?;
        demands.check_version(compiler, &unchanged, newer_items.as_deref().unwrap_or_default())?;

        let mut said = format!("checked with rustc {} for {}", ours.version, ours.host);
        match (self.judge_version(), older_rustc, newer_items) {
            (_, Some(version), Some(_)) => {
                said += &format!(", and by clippy for what {version} lacks")
            }
            (_, Some(version), None) => {
                said += &format!(
                    ", but not for the items of std that {version} lacks: that needs clippy"
                )
            }
            (Some(version), ..) if !ours.is_version(version) => {
                said += &format!(", not the judge's {version}")
            }
            _ => {}
        }
        if let Some(system) =
            self.judge.and_then(|it| it.system).filter(|it| !ours.host.contains(it.name()))
        {
            said +=
                &format!("; the judge runs {system:?}, and code for that alone was not compiled");
        }
        Ok(said)
    }

    fn checked(&self, facts: &Facts, draft: &Draft) -> Result<Checked> {
        let (rustc, mut text) = (self.rustc_for(draft)?, draft.text.clone());
        let with = self.check(&self.drafter.compiler(facts, draft, &rustc), &mut text)?;
        Ok(Checked { before: draft.text.as_str().into(), text, rustc, with })
    }

    fn finish(&self, facts: &Facts, mut draft: Draft, checked: Checked) -> Result<Submission> {
        let (Facts { program, reached }, graph) = (facts, self.drafter.graph);
        let Checked { text, rustc, with: checked_with, .. } = checked;
        draft.text = text;
        let compiler = self.drafter.compiler(facts, &draft, &rustc);
        let mut source = draft.text.as_str().to_string();
        if self.options.minify {
            let shown = draft.text.lines_holding(&reached.stringified, &program.sources);
            source = minified(&draft.text, &shown)?;
            if self.extras.checks
                && let Some(error) = compiler.errors(&source)?.first()
            {
                bail!(
                    "minifying broke the submission, which is a fault of bundle: {}",
                    error.message
                );
            }
        }

        let mut warnings = Vec::from_iter(draft.doubt);
        for &at in &reached.debug_calls {
            warnings.push(format!("{}: a dbg! is left in the solution", program.sources.place(at)));
        }
        if let Some(judge) = self.judge {
            let provided = draft.provided.iter().map(|&krate| &graph.crates[krate].package);
            warnings.extend(provided.filter_map(|package| judge.version_warning(package)));
            warnings.extend(judge.check_size(&source, self.options.minify)?);
        }
        let is_missing =
            |version: &&str| !rustc.is_version(version) && self.options.rustc.is_none();
        Ok(Submission {
            explanation: match self.extras.explains {
                true => explain(program, reached, &draft.text),
                false => String::new(),
            },
            inputs: inputs(facts),
            missing_rustc: self.judge_version().filter(is_missing).map(String::from),
            default_path: graph.target.default_output(),
            judge: self.judge.map(|judge| judge.name).filter(|&name| name != "other"),
            text: source,
            edition: self.drafter.edition,
            warnings,
            checked_with,
            flags: compiler.flags,
            rustc,
        })
    }
}

/// The sources, data and manifests that a submission was read from.
fn inputs(Facts { program, .. }: &Facts) -> Vec<PathBuf> {
    let mut inputs = program.sources.data_files.clone();
    inputs.extend(program.sources.files.iter().map(|file| file.path.clone()));
    for package in program.graph.crates.iter().map(|krate| &krate.package) {
        inputs.extend(package.targets.iter().map(|target| target.src_path.clone().into()));
        inputs.push(package.manifest_path.clone().into());
    }
    let root = program.graph.target.workspace.root();
    inputs.extend(["Cargo.toml", "Cargo.lock"].map(|name| root.join(name)));
    inputs
}
