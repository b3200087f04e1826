//! `judge test`: each sample gets a verdict.

use super::watch;
use crate::problem::{LimitFlags, Location};
use crate::programs::{Build, Builder, Sources};
use crate::report::{Status, counted, excerpt, or_report, tool};
use crate::run::{Runner, note_shortfalls};
use crate::verdict::{Examiner, Outcome, Verdict};
use anyhow::{Context, Result, ensure};
use problems::console::{self, BAD, GOOD};
use problems::samples::{self, Sample};
use problems::{Problem, Workspace, clipboard, shown};
use std::path::{Path, PathBuf};
use unicode_width::UnicodeWidthStr;

const NAMED_FILES: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem; by default the one whose folder this is, or else all
    problem: Option<String>,
    /// A folder of one problem's inputs and answers [default: samples/PROBLEM]
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Print one JSON line a case on stdout, and all else on stderr
    #[arg(long)]
    json: bool,
    /// Run again on each save
    #[arg(long)]
    watch: bool,
    /// Put the submission on the clipboard if every case passes
    #[arg(long, requires = "bundle")]
    copy: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    build: Build,
}

pub fn main(location: &Location, arguments: &Arguments) -> Result<Status> {
    let mut runner = Runner::start()?;
    let mut round =
        |sources: &Sources| Round { arguments, runner: &mut runner, sources }.run(location);
    if !arguments.watch {
        return round(&Sources::default());
    }
    let (problem, samples) = (arguments.problem.as_deref(), arguments.samples.as_deref());
    watch::repeat(location, &watch::Subject { problem, samples }, round)
}

/// One pass over the chosen problems.
struct Round<'a> {
    arguments: &'a Arguments,
    runner: &'a mut Runner,
    sources: &'a Sources,
}

impl Round<'_> {
    fn run(&mut self, location: &Location) -> Result<Status> {
        let Arguments { problem, samples, build, .. } = self.arguments;
        let stands_alone = build.command.is_some() && samples.is_some() && problem.is_none();
        let Some(workspace) = &location.workspace_if_any(!stands_alone)? else {
            return self.test(&Problem::default(), None);
        };
        match workspace.chosen(problem.as_deref())? {
            Some(package) => self.test(&workspace.problem(package)?, Some(workspace)),
            None if stands_alone => self.test(&Problem::default(), None),
            None => self.test_all(workspace),
        }
    }

    fn test_all(&mut self, workspace: &Workspace) -> Result<Status> {
        let Arguments { samples, build, copy, .. } = self.arguments;
        ensure!(
            samples.is_none() && build.command.is_none() && !copy,
            "--samples, --command and --copy are for one problem: name it"
        );
        let (mut worst, mut failed, mut count) = (Status::Passed, Vec::new(), 0);
        for package in workspace.problems() {
            let problem = workspace.problem(package);
            let status = match problem.and_then(|problem| self.test(&problem, Some(workspace))) {
                Err(error) if console::is_closed_pipe(&error) => return Err(error),
                result => or_report(result.context(package.name.clone())),
            };
            if status != Status::Passed {
                failed.push(package.name.as_str());
            }
            (worst, count) = (worst.max(status), count + 1);
        }
        ensure!(count > 0, "the workspace has no problems; make one with `{} new`", tool());
        let problems = counted(count, "problem");
        self.say(&match failed.len() {
            0 => format!("{GOOD}{problems} passed{GOOD:#}\n"),
            some => format!("{BAD}{some} of {problems} failed{BAD:#}: {}\n", failed.join(", ")),
        })?;
        Ok(worst)
    }

    fn test(&mut self, problem: &Problem, workspace: Option<&Workspace>) -> Result<Status> {
        let Arguments { samples, limits, build, copy, .. } = self.arguments;
        let samples = samples_in(samples.as_ref().unwrap_or(&problem.samples))?;
        let description = crate::input::described(problem).unwrap_or_else(|mistake| {
            console::warn(format_args!("{mistake:#}"));
            None
        });
        let limits = limits.of(problem);
        note_shortfalls(limits, build.command.is_none());
        let builder =
            Builder { problem, workspace, scratch: self.runner.scratch(""), sources: self.sources };
        let (solution, submission) = builder.solution(build, limits)?;
        let examiner = Examiner::new(solution, limits, &builder)?;
        let width = samples.iter().map(|sample| excerpt(&sample.name).width()).max().unwrap_or(0);
        let mut passed = 0;
        for sample in &samples {
            let answer = sample.answer()?;
            let input = self.runner.clean_input(&sample.input)?;
            let outcome = examiner.examine(self.runner, &input, answer.as_deref());
            let mut outcome = outcome.with_context(|| excerpt(&sample.name))?;
            if outcome.verdict != Verdict::Accepted
                && let Some(misfit) = description.as_ref().and_then(|it| it.misfit(&input))
            {
                outcome.reason += &format!("  the input does not fit its description: {misfit}\n");
            }
            self.report(problem, sample, &outcome, width)?;
            passed += usize::from(outcome.verdict == Verdict::Accepted);
        }
        let cases = counted(samples.len(), "case");
        self.say(&format!("{}passed {passed} of {cases}\n", label(problem)))?;
        if passed < samples.len() {
            if *copy {
                self.say("nothing was copied\n")?;
            }
            return Ok(Status::Failed);
        }
        if let Some(submission) = submission {
            let mut summary = submission.write(None)?;
            if *copy {
                summary = clipboard::copy_submission(submission.text(), summary);
            }
            self.say(&format!("{summary}\n"))?;
        }
        Ok(Status::Passed)
    }

    fn report(
        &self,
        problem: &Problem,
        sample: &Sample,
        outcome: &Outcome,
        width: usize,
    ) -> Result<()> {
        let Outcome { verdict, run, reason, .. } = outcome;
        let style = if *verdict == Verdict::Accepted { GOOD } else { BAD };
        let verdict = verdict.name();
        if self.arguments.json {
            let line = serde_json::json!({
                "problem": problem.name, "case": sample.name, "verdict": verdict,
                "time_ms": run.time_ms, "wall_ms": run.wall_ms, "memory_kb": run.memory_kb,
            });
            console::print_verbatim(format!("{line}\n"))?;
        }
        let (label, name) = (label(problem), excerpt(&sample.name));
        let padding = " ".repeat(width - name.width());
        let (time, megabytes) = (run.time_ms, run.memory_kb as f64 / 1024.0);
        self.say(&format!(
            "{style}{verdict:3}{style:#} {label}{name}{padding} {time:5} ms {megabytes:6.1} MB\n{reason}"
        ))
    }

    fn say(&self, lines: &str) -> Result<()> {
        if self.arguments.json {
            console::tell(lines);
            return Ok(());
        }
        console::print(lines)
    }
}

fn label(problem: &Problem) -> String {
    if problem.name.is_empty() { String::new() } else { format!("{} ", problem.name) }
}

/// At least one. A file that is no part of any is named, as it may have been meant for one.
fn samples_in(folder: &Path) -> Result<Vec<Sample>> {
    let samples::Listing { samples, unused } = samples::list(folder)?;
    if !unused.is_empty() {
        let name =
            |path: &PathBuf| excerpt(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy());
        let mut names: Vec<_> = unused.iter().take(NAMED_FILES).map(name).collect();
        if unused.len() > NAMED_FILES {
            names.push(format!("and {} more", unused.len() - NAMED_FILES));
        }
        console::warn(format_args!("not used, in {}: {}", shown(folder), names.join(", ")));
    }
    ensure!(
        !samples.is_empty(),
        "no NAME.in files in {}; store one with `{} add`",
        shown(folder),
        tool()
    );
    Ok(samples)
}
