//! Tries generated inputs until one fails.

use super::Arguments;
use super::pace::Pace;
use super::progress::Progress;
use super::schedule::Schedule;
use super::shrink::shrunk_and_confirmed;
use super::source::Source;
use super::tally::Tally;
use super::trial::{Finding, Opinion, Patience, Trial, Trials};
use crate::input::Description;
use crate::report::counted;
use anyhow::Result;
use fastrand::Rng;
use problems::console::{self, BAD};
use std::time::Instant;

/// For a first word on a failing input. The shrunk one gets all the time that a helper may take.
const CONFIRMING_MS: u64 = 2000;

pub struct Search<'a> {
    pub arguments: &'a Arguments,
    pub description: Option<&'a Description>,
    pub reference_side: Option<usize>,
    pub source: Source<'a>,
}

impl Search<'_> {
    /// The failure, shrunk, if there is one.
    pub fn run(mut self, trials: &mut Trials) -> Result<Option<Trial>> {
        let Arguments { seed, count, seconds, .. } = *self.arguments;
        let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        let (mut seeds, start) = (Rng::with_seed(seed), Instant::now());
        let mut schedule = Schedule::new(self.description, self.reference_side);
        let length = count.map_or(seconds.0 * 1000, u64::from);
        let (mut tally, mut pace, mut progress) =
            (Tally::default(), Pace::start(), Progress::start());
        for round in 0.. {
            let done = count.map_or(start.elapsed().as_millis() as u64, |_| round);
            if done >= length {
                break;
            }
            let percent = 100 * done / length;
            progress.show(format_args!("{percent}%, seed {seed}: {} passed", tally.passed()));
            let (rng, is_large) = (&mut seeds.fork(), schedule.is_large_next());
            let order = schedule.next(rng);
            let input = match self.source.mutant(rng).filter(|_| !is_large) {
                None => self.source.make(&mut trials.runner, rng, order)?,
                mutant => mutant,
            };
            schedule.charge(input.as_ref().map_or(0, |input| input.text.len()));
            let Some(mut input) = input else { continue };

            let (text, is_allowed) = (
                std::mem::take(&mut input.text),
                self.reference_side.is_none() || order.ceiling.is_some(),
            );
            let patience = Patience {
                at_first: pace.patience_ms(text.len()).filter(|_| is_allowed),
                after_a_failure: Some(pace.cutoff_ms() + CONFIRMING_MS),
            };
            let is_curious = tally.is_curious_about(text.len());
            let mut trial = trials.run(text, patience, is_curious)?;
            pace.learn(&trial);
            if trial.is_failure() {
                let described = self.description.zip(input.tree.take());
                trial = shrunk_and_confirmed(
                    trials,
                    &mut pace,
                    trial,
                    described,
                    self.description.is_none(),
                )?;
            }
            if let Some(verdict) = trial.verdict().filter(|_| trial.is_failure()) {
                drop(progress);
                let (verdict, after) = (verdict.name(), counted(tally.passed(), "good input"));
                console::print_line(format_args!(
                    "{BAD}{verdict}{BAD:#} after {after}; --seed {seed} repeats this"
                ))?;
                if tally.passed() == 0 && !trials.checks_answers() {
                    let advice = self.source.advice();
                    console::note(format_args!("the very first input failed, so {advice}"));
                }
                return Ok(Some(trial));
            }
            let (bytes, opinion) = (trial.input.len(), trial.reply.opinion);
            let is_valid = trial.finding() == Finding::Compared;
            tally.add(trial, &input.measures, self.source.is_a_generator() && !input.is_mutant);
            if !matches!(opinion, Opinion::Unknown | Opinion::NoReference) && is_allowed {
                self.source.learn(rng, input, bytes, is_valid);
            }
        }
        drop(progress);
        tally.report(seed, trials.checks_answers(), self.source.advice()).map(|()| None)
    }
}
