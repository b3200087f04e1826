//! `judge test`: each sample gets a verdict.

use crate::problem::LimitFlags;
use crate::problem::Location;
use crate::programs::{Build, Builder};
use crate::report::{Status, or_report};
use crate::run::{Runner, note_shortfalls};
use crate::verdict::{Examiner, Verdict};
use anyhow::{Context, Result, ensure};
use problems::console::{BAD, GOOD};
use problems::shown;
use problems::{Problem, Workspace, clipboard, samples};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem; by default the one whose folder this is, or else all
    pub problem: Option<String>,
    /// A folder of one problem's NAME.in and NAME.out files [default: samples/PROBLEM]
    #[arg(long, value_name = "DIR")]
    pub samples: Option<PathBuf>,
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
    pub build: Build,
}

pub fn main(location: &Location, arguments: &Arguments) -> Result<Status> {
    let mut runner = Runner::start()?;
    let mut round = || arguments.test_chosen(location, &mut runner);
    let subject = super::watch::Subject {
        problem: arguments.problem.as_deref(),
        samples: arguments.samples.as_deref(),
        command: arguments.build.command.as_deref(),
    };
    if arguments.watch { super::watch::repeat(location, &subject, round) } else { round() }
}

impl Arguments {
    fn test_chosen(&self, location: &Location, runner: &mut Runner) -> Result<Status> {
        let stands_alone =
            self.build.command.is_some() && self.samples.is_some() && self.problem.is_none();
        let workspace = location.workspace_if_any(!stands_alone)?;
        let Some(workspace) = &workspace else {
            return self.test(&Problem::default(), None, runner);
        };
        match workspace.chosen(self.problem.as_deref())? {
            Some(package) => self.test(&workspace.problem(package)?, Some(workspace), runner),
            None if stands_alone => self.test(&Problem::default(), None, runner),
            None => self.test_all(workspace, runner),
        }
    }

    fn test_all(&self, workspace: &Workspace, runner: &mut Runner) -> Result<Status> {
        ensure!(
            self.samples.is_none() && self.build.command.is_none() && !self.copy,
            "--samples, --command and --copy are for one problem: name it"
        );
        let (mut worst, mut failed, mut count) = (Status::Passed, Vec::new(), 0);
        for package in workspace.problems() {
            let problem = workspace.problem(package);
            let result = problem.and_then(|problem| self.test(&problem, Some(workspace), runner));
            let status = or_report(result.context(package.name.clone()));
            failed.extend((status != Status::Passed).then_some(package.name.as_str()));
            (worst, count) = (worst.max(status), count + 1);
        }
        ensure!(
            count > 0,
            "the workspace has no problems; make one with `{} new`",
            crate::report::tool()
        );
        let problems = crate::report::counted(count, "problem");
        self.say(&match failed.len() {
            0 => format!("{GOOD}{problems} passed{GOOD:#}\n"),
            some => format!("{BAD}{some} of {problems} failed{BAD:#}: {}\n", failed.join(", ")),
        });
        Ok(worst)
    }

    fn test(
        &self,
        problem: &Problem,
        workspace: Option<&Workspace>,
        runner: &mut Runner,
    ) -> Result<Status> {
        let folder = self.samples.as_ref().unwrap_or(&problem.samples);
        let samples = samples::list(folder)?;
        let advice = format!("store one with `{} add`", crate::report::tool());
        ensure!(!samples.is_empty(), "no NAME.in files in {}; {advice}", shown(folder));
        let limits = self.limits.of(problem);
        crate::input::described(problem)?;
        note_shortfalls(limits, self.build.command.is_none());
        let builder = Builder { problem, workspace, scratch: runner.scratch("") };
        let (solution, submission) = builder.solution(&self.build, limits)?;
        let examiner = Examiner::new(solution, limits, &builder)?;
        let label =
            if problem.name.is_empty() { String::new() } else { format!("{} ", problem.name) };
        let width = samples.iter().map(|sample| sample.name.chars().count()).max().unwrap_or(0);
        let mut passed = 0;
        for sample in &samples {
            let answer = sample.answer()?;
            let input = runner.clean_input(&sample.input)?;
            let outcome = examiner.examine(runner, &input, answer.as_deref());
            let outcome = outcome.with_context(|| sample.name.clone())?;
            let (verdict, time, memory) =
                (outcome.verdict.name(), outcome.run.time_ms, outcome.run.memory_kb);
            if self.json {
                let line = serde_json::json!({
                    "problem": problem.name, "case": sample.name, "verdict": verdict,
                    "time_ms": time, "memory_kb": memory,
                });
                anstream::println!("{line}");
            }
            let style = if outcome.verdict == Verdict::Accepted { GOOD } else { BAD };
            let (name, megabytes) = (crate::report::excerpt(&sample.name), memory as f64 / 1024.0);
            self.say(&format!(
                "{style}{verdict:3}{style:#} {label}{name:width$} {time:5} ms {megabytes:6.1} MB\n{}",
                outcome.reason
            ));
            passed += usize::from(outcome.verdict == Verdict::Accepted);
        }
        let cases = crate::report::counted(samples.len(), "case");
        self.say(&format!("{label}passed {passed} of {cases}\n"));
        if passed < samples.len() {
            if self.copy {
                self.say("nothing was copied\n");
            }
            return Ok(Status::Failed);
        }
        if let Some(submission) = submission {
            let mut summary = submission.write(None)?;
            if self.copy {
                summary = clipboard::copy_submission(submission.text(), summary);
            }
            self.say(&format!("{summary}\n"));
        }
        Ok(Status::Passed)
    }

    fn say(&self, lines: &str) {
        if self.json { anstream::eprint!("{lines}") } else { anstream::print!("{lines}") }
    }
}
