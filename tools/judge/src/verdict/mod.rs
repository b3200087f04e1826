//! From a run to a verdict, with the reason.

mod compare;
mod diff;

use crate::programs::{Builder, Program};
use crate::run::{AID_LIMITS, MAX_OUTPUT_BYTES, PANIC, Run, Runner};
use anyhow::{Result, bail};
use problems::metadata::{Comparison, Limits};
use problems::text;
use std::path::Path;

const STDERR_LINES: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    NoAnswer,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::NoAnswer => "NOANS",
        }
    }
}

pub struct Outcome {
    pub verdict: Verdict,
    pub run: Run,
    /// Whole lines; empty if accepted.
    pub reason: String,
    pub output: Vec<u8>,
}

/// A solution, with all that judges it.
pub struct Examiner {
    solution: Program,
    limits: Limits,
    comparison: Comparison,
    checker: Option<Program>,
}

impl Examiner {
    pub fn new(solution: Program, limits: Limits, builder: &Builder) -> Result<Self> {
        let comparison = builder.problem.metadata.compare.clone();
        let checker = match &comparison {
            Comparison::Checker(name) => Some(builder.aid(name)?),
            _ => None,
        };
        Ok(Self { solution, limits, comparison, checker })
    }

    /// `input` is an absolute path, and both it and `answer` are clean.
    pub fn examine(
        &self,
        runner: &mut Runner,
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Outcome> {
        let path = runner.scratch("output");
        let run = runner.run(&self.solution, Some(input), &path, self.limits)?;
        let output = if run.output_bytes > MAX_OUTPUT_BYTES {
            Vec::new()
        } else {
            problems::files::read(&path)?
        };
        let (verdict, mut reason) = match (breach(&run, self.limits), answer) {
            (Some((verdict, reason)), _) => (verdict, format!("  {reason}\n")),
            (None, None) => (Verdict::NoAnswer, "  no .out or .ans file to compare with\n".into()),
            (None, Some(answer)) => match self.objection(runner, input, &output, answer)? {
                Some(reason) => (Verdict::WrongAnswer, reason),
                None => (Verdict::Accepted, String::new()),
            },
        };
        if verdict != Verdict::Accepted {
            reason += &stderr_end(&run);
        }
        Ok(Outcome { verdict, run, reason, output })
    }

    fn objection(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &[u8],
        answer: &[u8],
    ) -> Result<Option<String>> {
        let Some(checker) = &self.checker else {
            let [answer, output] = [answer, output].map(compare::decode);
            let places = compare::first_difference(&answer, &output, &self.comparison);
            return Ok(places.map(|places| diff::render([&answer, &output], places)));
        };
        let files =
            [input.into(), runner.write("actual", output)?, runner.write("answer", answer)?];
        let said = runner.scratch("checker-output");
        let run = runner.run(&checker.with_arguments(files), None, &said, AID_LIMITS)?;
        let said = String::from_utf8_lossy(&text::read(&said)?).into_owned() + &run.stderr_tail;
        let said = crate::report::indented(said.lines().take(STDERR_LINES));
        match run.code {
            Some(0) => Ok(None),
            Some(1 | 2) => Ok(Some(format!("  the checker rejects the output:\n{said}"))),
            _ => bail!("the checker failed ({})\n{}", run.ending, said.trim_end()),
        }
    }
}

/// The verdict that a run earns whatever it printed, in order of rank.
pub fn breach(run: &Run, limits: Limits) -> Option<(Verdict, String)> {
    let was_refused_memory =
        run.code != Some(0) && run.stderr_tail.contains("memory allocation of ");
    Some(if run.memory_kb > limits.memory_mb << 10 || was_refused_memory {
        (Verdict::MemoryLimit, format!("over the memory limit of {} MB", limits.memory_mb))
    } else if run.output_bytes > MAX_OUTPUT_BYTES {
        (Verdict::OutputLimit, format!("over the output limit of {} MiB", MAX_OUTPUT_BYTES >> 20))
    } else if run.time_ms > limits.time_ms {
        (Verdict::TimeLimit, format!("over the time limit of {} ms", limits.time_ms))
    } else if let Some((place, message)) = panic_of(run) {
        let [place, message] = [place, message].map(crate::report::excerpt);
        (Verdict::RuntimeError, format!("panicked at {place} {message}"))
    } else if run.code != Some(0) {
        (Verdict::RuntimeError, format!("ended with {}", run.ending))
    } else {
        return None;
    })
}

/// The place and the message of the panic that ended a run.
pub fn panic_of(run: &Run) -> Option<(&str, &str)> {
    let mut lines = run.stderr_tail.split_once(PANIC)?.1.lines();
    Some((lines.next()?, lines.next().unwrap_or_default())).filter(|_| run.code != Some(0))
}

pub fn stderr_end(run: &Run) -> String {
    let lines: Vec<_> = run.stderr_tail.trim_matches('\n').lines().collect();
    match lines.len().saturating_sub(STDERR_LINES) {
        _ if lines.is_empty() => String::new(),
        0 => format!("  stderr:\n{}", crate::report::indented(lines)),
        skipped => {
            format!("  the end of stderr:\n{}", crate::report::indented(lines[skipped..].to_vec()))
        }
    }
}
