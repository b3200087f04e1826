//! One input, through the reference and the solution.

use crate::programs::Program;
use crate::run::{AID_LIMITS, Rules, Run, Runner};
use crate::verdict::{Examiner, Outcome, Verdict, breach, panic_of, stderr_end};
use anyhow::{Result, bail};
use problems::metadata::Limits;
use problems::text;
use std::path::Path;

/// The reference is asked about a large input only to learn whether it is valid.
const BRIEF: Limits = Limits { time_ms: 1000, ..AID_LIMITS };

pub struct Trials {
    pub runner: Runner,
    pub examiner: Examiner,
    pub reference: Option<Program>,
    /// The bytes of input from which the reference is known to be too slow for a brief run.
    pub slow_from: usize,
}

pub enum Trial {
    Passed,
    /// It could not be judged.
    Skipped,
    Rejected(Rejection),
    Failed(Box<Failure>),
}

pub struct Rejection {
    pub input: String,
    /// How the reference ended, and then its stderr.
    pub said: String,
    /// A panic or a signal, which may not have been meant as a rejection.
    pub is_crash: bool,
    /// The solution did worse on this input than to refuse it too.
    pub excuses_a_failure: bool,
}

pub struct Failure {
    pub input: String,
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
}

enum Reply {
    Answer(Vec<u8>),
    Rejection(Rejection),
    OverLimit(String),
    Silence,
}

impl Trials {
    /// Compares the solution's answer with the reference's.
    pub fn compare(&mut self, input: String) -> Result<Trial> {
        let path = self.runner.write("input", input.as_bytes())?;
        let mut reply = self.ask_reference(&path, BRIEF)?;
        if let Reply::OverLimit(_) = reply {
            // What is slow for the reference may be too slow for the solution, which settles it.
            if !self.examiner.is_interactive()
                && let outcome = self.examiner.examine(&mut self.runner, &path, None)?
                && outcome.verdict == Verdict::TimeLimit
            {
                self.slow_from = self.slow_from.min(input.len() / 2);
                return Ok(Failure { input, answer: None, outcome }.into_trial());
            }
            reply = self.ask_reference(&path, AID_LIMITS)?;
        }
        self.compare_with(reply, input, &path)
    }

    fn compare_with(&mut self, reply: Reply, input: String, path: &Path) -> Result<Trial> {
        let answer = match reply {
            Reply::Answer(answer) => Some(answer),
            Reply::Rejection(rejection) => return Ok(Trial::Rejected(rejection)),
            Reply::OverLimit(limit) => bail!("the reference is {limit}; lower `reference-side`"),
            Reply::Silence => None,
        };
        let outcome = self.examiner.examine(&mut self.runner, path, answer.as_deref())?;
        Ok(Failure { input, answer, outcome }.into_trial())
    }

    /// Looks only for panics and breaches of limits, so the input may be too large for the
    /// reference. If that then crashes or is slow, the failure stands.
    pub fn survive(&mut self, input: String) -> Result<Trial> {
        let path = self.runner.write("input", input.as_bytes())?;
        if self.examiner.is_interactive() && self.reference.is_some() {
            // The interactor may need the answer.
            if input.len() < self.slow_from {
                let reply = self.ask_reference(&path, BRIEF)?;
                if !matches!(reply, Reply::OverLimit(_)) {
                    return self.compare_with(reply, input, &path);
                }
            }
            self.slow_from = self.slow_from.min(input.len());
            return Ok(Trial::Skipped);
        }
        let outcome = self.examiner.examine(&mut self.runner, &path, None)?;
        let mut answer = None;
        if outcome.verdict.is_failure() && input.len() < self.slow_from {
            match self.ask_reference(&path, BRIEF)? {
                Reply::Answer(given) => answer = Some(given),
                Reply::Rejection(it) if !it.is_crash => {
                    let excuses_a_failure =
                        outcome.verdict != Verdict::RuntimeError || has_crashed(&outcome.run);
                    return Ok(Trial::Rejected(Rejection { excuses_a_failure, ..it }));
                }
                Reply::OverLimit(_) => self.slow_from = input.len() / 2,
                _ => {}
            }
        }
        Ok(Failure { input, answer, outcome }.into_trial())
    }

    /// Asks for an answer that a brief run did not get, at length unless the input is a slow one.
    pub fn complete(&mut self, failure: &mut Failure) -> Result<()> {
        if failure.answer.is_none() {
            let path = self.runner.write("input", failure.input.as_bytes())?;
            let is_slow = failure.outcome.verdict == Verdict::TimeLimit;
            let limits = if is_slow { BRIEF } else { AID_LIMITS };
            if let Reply::Answer(answer) = self.ask_reference(&path, limits)? {
                failure.answer = Some(answer);
            }
        }
        Ok(())
    }

    pub fn add_frames(&mut self, failure: &mut Failure, root: &Path) -> Result<()> {
        let path = self.runner.write("input", failure.input.as_bytes())?;
        let case = (path.as_path(), failure.answer.as_deref());
        self.examiner.add_frames(&mut self.runner, case, root, &mut failure.outcome)
    }

    /// Whether anything tells a right answer from a wrong one.
    pub fn checks_answers(&self) -> bool {
        self.reference.is_some() || self.examiner.is_interactive()
    }

    fn ask_reference(&mut self, input: &Path, limits: Limits) -> Result<Reply> {
        let Some(reference) = &self.reference else { return Ok(Reply::Silence) };
        let rules = Rules { limits, is_reference: true, ..self.examiner.rules.clone() };
        let (run, output) = self.runner.run_case(reference, input, &rules)?;
        Ok(match breach(&run, limits) {
            None => Reply::Answer(text::clean(&output.unwrap_or_default())),
            Some((Verdict::RuntimeError, why)) => Reply::Rejection(Rejection {
                input: String::from_utf8_lossy(&problems::files::read(input)?).into(),
                said: format!("{why}\n{}", stderr_end(&run)),
                is_crash: has_crashed(&run),
                excuses_a_failure: false,
            }),
            Some((_, limit)) => Reply::OverLimit(limit),
        })
    }

    /// The text of `generator SEED SIZE`.
    pub fn generate(&mut self, generator: &Program, seed: u32, size: usize) -> Result<String> {
        let program = generator.with_arguments([seed.to_string(), size.to_string()]);
        let (run, output) = self.runner.run_aid(&program, None)?;
        if let Some((_, why)) = breach(&run, AID_LIMITS) {
            bail!("the generator failed on seed {seed}: {why}\n{}", stderr_end(&run).trim_end());
        }
        Ok(String::from_utf8_lossy(&output).into())
    }
}

fn has_crashed(run: &Run) -> bool {
    panic_of(run).is_some() || run.code.is_none_or(|code| !(0..128).contains(&code))
}

impl Failure {
    fn into_trial(self) -> Trial {
        if self.outcome.verdict.is_failure() {
            Trial::Failed(Box::new(self))
        } else {
            Trial::Passed
        }
    }

    /// Shrinking must not wander from one fault to another.
    pub fn is_like(&self, other: &Self) -> bool {
        let place = |failure: &Self| panic_of(&failure.outcome.run).map(|it| it.0.to_string());
        self.outcome.verdict == other.outcome.verdict && place(self) == place(other)
    }
}
