//! From a run to a verdict, with the reason.

mod breach;
mod checker;
mod compare;
mod decimal;
mod diff;

pub use breach::{Verdict, breach, panic_of, stderr_end};

use crate::programs::{Builder, Program};
use crate::run::{Rules, Run, Runner};
use anyhow::Result;
use checker::Checker;
use problems::metadata::{Comparison, Limits};
use std::path::Path;

pub struct Outcome {
    pub verdict: Verdict,
    pub run: Run,
    /// Whole lines; as a rule empty if accepted.
    pub reason: String,
    pub output: Vec<u8>,
}

/// A solution, with all that judges it.
pub struct Examiner {
    solution: Program,
    pub rules: Rules,
    comparison: Comparison,
    checker: Option<Checker>,
}

impl Examiner {
    pub fn new(solution: Program, limits: Limits, builder: &Builder) -> Result<Self> {
        let metadata = &builder.problem.metadata;
        let checker = match &metadata.compare {
            Comparison::Checker(name) => Some(Checker(builder.aid(name)?)),
            _ => None,
        };
        let rules = Rules { files: metadata.files(), limits, is_reference: false };
        Ok(Self { solution, rules, comparison: metadata.compare.clone(), checker })
    }

    /// `input` is an absolute path, and both it and `answer` are clean.
    pub fn examine(
        &self,
        runner: &mut Runner,
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Outcome> {
        let (run, output) = runner.run_case(&self.solution, input, &self.rules)?;
        let (verdict, mut reason) = match (breach(&run, self.rules.limits), &output, answer) {
            (Some((verdict, reason)), ..) => (verdict, format!("  {reason}\n")),
            (None, None, _) => {
                let name = self.rules.files.output.as_deref().unwrap_or("output");
                (Verdict::WrongAnswer, format!("  it wrote no {name}, and only that file counts\n"))
            }
            (None, _, None) => {
                (Verdict::NoAnswer, "  no .out or .ans file to compare with\n".into())
            }
            (None, Some(output), Some(answer)) => match &self.checker {
                Some(checker) => checker.judge(runner, input, output, answer)?,
                None => self.compare(output, answer),
            },
        };
        if verdict != Verdict::Accepted {
            runner.ensure_disk_has_room()?;
            reason += &stderr_end(&run);
        }
        Ok(Outcome { verdict, run, reason, output: output.unwrap_or_default() })
    }

    fn compare(&self, output: &[u8], answer: &[u8]) -> (Verdict, String) {
        if output == answer {
            return (Verdict::Accepted, String::new());
        }
        let [answer, output] = [answer, output].map(compare::decode);
        match compare::first_difference(&answer, &output, &self.comparison) {
            Some(places) => (Verdict::WrongAnswer, diff::render([&answer, &output], places)),
            None => (Verdict::Accepted, String::new()),
        }
    }
}
