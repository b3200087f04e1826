//! One input, through the reference and the solution.

use crate::check::{Examiner, Outcome, Verdict, breach, panic_of, stderr_end};
use crate::program::Program;
use crate::runner::{AID_LIMITS, Runner};
use crate::text;
use anyhow::{Result, bail};
use std::path::Path;

pub struct Trials {
    pub runner: Runner,
    pub examiner: Examiner,
    pub reference: Option<Program>,
}

pub enum Trial {
    Passed,
    /// With what the reference said.
    Rejected(String),
    Failed(Box<Failure>),
}

pub struct Failure {
    pub input: String,
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
}

enum Reply {
    Answer(Vec<u8>),
    Rejection(String),
    OverLimit(String),
}

impl Trials {
    /// An input that is too `large` for the reference goes to it only if the solution fails.
    pub fn run(&mut self, input: String, large: bool) -> Result<Trial> {
        let path = self.runner.write("input", input.as_bytes())?;
        let mut reply = if large { None } else { self.ask_reference(&path)? };
        let answer = match &reply {
            Some(Reply::Answer(answer)) => Some(&answer[..]),
            Some(Reply::Rejection(said)) => return Ok(Trial::Rejected(said.clone())),
            Some(Reply::OverLimit(limit)) => {
                bail!("the reference is {limit}; lower `reference-side`")
            }
            None => None,
        };
        let outcome = self.examiner.examine(&mut self.runner, &path, answer)?;
        if matches!(outcome.verdict, Verdict::Accepted | Verdict::NoAnswer) {
            return Ok(Trial::Passed);
        }
        if large {
            reply = self.ask_reference(&path)?;
        }
        let answer = match reply {
            Some(Reply::Answer(answer)) => Some(answer),
            Some(Reply::Rejection(said)) => return Ok(Trial::Rejected(said)),
            _ => None,
        };
        Ok(Trial::Failed(Box::new(Failure { input, answer, outcome })))
    }

    fn ask_reference(&mut self, input: &Path) -> Result<Option<Reply>> {
        let Some(reference) = &self.reference else { return Ok(None) };
        let output = self.runner.scratch("reference-output");
        let run = self.runner.run(reference, Some(input), &output, AID_LIMITS)?;
        Ok(Some(match breach(&run, AID_LIMITS) {
            None => Reply::Answer(text::read(&output)?),
            Some((Verdict::RuntimeError, why)) => {
                Reply::Rejection(format!("{why}\n{}", stderr_end(&run)))
            }
            Some((_, limit)) => Reply::OverLimit(limit),
        }))
    }

    /// The text of `generator SEED SIZE`.
    pub fn generate(&mut self, generator: &Program, seed: u32, size: usize) -> Result<String> {
        let program = generator.with_arguments([seed.to_string(), size.to_string()]);
        let output = self.runner.scratch("generated");
        let run = self.runner.run(&program, None, &output, AID_LIMITS)?;
        if let Some((_, why)) = breach(&run, AID_LIMITS) {
            bail!("the generator failed on seed {seed}: {why}\n{}", stderr_end(&run).trim_end());
        }
        Ok(String::from_utf8_lossy(&text::read(&output)?).into())
    }
}

impl Failure {
    /// Shrinking must not wander from one fault to another.
    pub fn is_like(&self, other: &Self) -> bool {
        let place = |failure: &Self| panic_of(&failure.outcome.run).map(|it| it.0.to_string());
        self.outcome.verdict == other.outcome.verdict && place(self) == place(other)
    }
}
