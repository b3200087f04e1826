//! From a run to a verdict, with the reason.

mod breach;
mod checker;
mod compare;
mod decimal;
mod diff;
mod frames;
mod interactor;
mod method;
mod ruling;

pub use breach::{Verdict, breach, panic_of, stderr_end};
pub use method::MethodFlags;

use crate::programs::{Builder, Program};
use crate::run::{AID_LIMITS, Detail, Rules, Run, Runner};
use anyhow::Result;
use interactor::Interactor;
use method::Method;
use problems::metadata::Limits;
use std::path::Path;

pub struct Outcome {
    pub verdict: Verdict,
    pub run: Run,
    /// Whole lines; as a rule empty if accepted.
    pub reason: String,
    /// For an interactive problem, the dialogue.
    pub output: Vec<u8>,
}

/// A solution, with all that judges it.
pub struct Examiner {
    solution: Program,
    pub rules: Rules,
    method: Method,
}

impl Examiner {
    pub fn new(
        solution: Program,
        limits: Limits,
        flags: &MethodFlags,
        builder: &Builder,
    ) -> Result<Self> {
        let files = builder.problem.metadata.files();
        let rules = Rules { files, limits, is_reference: false, detail: Detail::Usual };
        Ok(Self { solution, rules, method: Method::new(flags, builder)? })
    }

    pub fn is_interactive(&self) -> bool {
        self.method.interactor.is_some()
    }

    /// `input` is an absolute path, and both it and `answer` are clean.
    pub fn examine(
        &self,
        runner: &mut Runner,
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Outcome> {
        let mut outcome = match &self.method.interactor {
            Some(interactor) => self.examine_talk(interactor, runner, input, answer)?,
            None => self.examine_output(runner, input, answer)?,
        };
        if outcome.verdict != Verdict::Accepted {
            runner.ensure_disk_has_room()?;
            if self.rules.detail == Detail::Usual {
                outcome.reason += &stderr_end(&outcome.run);
            }
        }
        Ok(outcome)
    }

    fn examine_output(
        &self,
        runner: &mut Runner,
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Outcome> {
        let (run, output) = runner.run_case(&self.solution, input, &self.rules)?;
        let (verdict, reason) = match (breach(&run, self.rules.limits), &output, answer) {
            (Some((verdict, reason)), ..) => (verdict, format!("  {reason}\n")),
            (None, None, _) => {
                let name = self.rules.files.output.as_deref().unwrap_or("output");
                (Verdict::WrongAnswer, format!("  it wrote no {name}, and only that file counts\n"))
            }
            (None, _, None) => {
                (Verdict::NoAnswer, "  no .out or .ans file to compare with\n".into())
            }
            (None, Some(output), Some(answer)) => match &self.method.checker {
                Some(checker) => checker.judge(runner, input, output, Some(answer))?,
                None => self.compare(output, answer),
            },
        };
        Ok(Outcome { verdict, run, reason, output: output.unwrap_or_default() })
    }

    fn examine_talk(
        &self,
        interactor: &Interactor,
        runner: &mut Runner,
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Outcome> {
        let talk = interactor.talk(runner, &self.solution, &self.rules, (input, answer))?;
        let (mut verdict, mut reason) = interactor.verdict(runner, &talk, &self.rules)?;
        if let (Verdict::Accepted, Some(checker)) = (verdict, &self.method.checker) {
            let log = problems::files::read(&runner.scratch(interactor::LOG))?;
            (verdict, reason) = checker.judge(runner, input, &log, answer)?;
        }
        if verdict != Verdict::Accepted && self.rules.detail == Detail::Usual {
            reason += &interactor::dialogue_end(&talk);
        }
        let output = interactor::dialogue(&talk).into();
        Ok(Outcome { verdict, run: talk.solution, reason, output })
    }

    fn compare(&self, output: &[u8], answer: &[u8]) -> (Verdict, String) {
        if output == answer {
            return (Verdict::Accepted, String::new());
        }
        let texts = [answer, output].map(compare::decode);
        let texts = [&*texts[0], &*texts[1]];
        let Method { comparison, ignores_case, .. } = &self.method;
        let folded = ignores_case.then(|| texts.map(compare::in_lower_case));
        let [answer, output] = folded.as_ref().map_or(texts, |it| [&it[0], &it[1]]);
        match compare::first_difference(answer, output, comparison) {
            Some(places) => (Verdict::WrongAnswer, diff::render(texts, places)),
            None => (Verdict::Accepted, String::new()),
        }
    }

    /// After a panic, runs the case again for its frames under `root`. The judged run prints none,
    /// as that takes time and memory.
    pub fn add_frames(
        &self,
        runner: &mut Runner,
        case: (&Path, Option<&[u8]>),
        root: &Path,
        outcome: &mut Outcome,
    ) -> Result<()> {
        if outcome.verdict != Verdict::RuntimeError || panic_of(&outcome.run).is_none() {
            return Ok(());
        }
        let Limits { time_ms, memory_mb } = self.rules.limits;
        let limits = Limits { time_ms: time_ms + AID_LIMITS.time_ms, memory_mb: memory_mb + 256 };
        let rules = Rules { limits, detail: Detail::Backtrace, ..self.rules.clone() };
        let run = match &self.method.interactor {
            Some(interactor) => interactor.talk(runner, &self.solution, &rules, case)?.solution,
            None => runner.run_case(&self.solution, case.0, &rules)?.0,
        };
        outcome.reason += &frames::own_frames(&run.stderr_tail, root);
        Ok(())
    }
}
