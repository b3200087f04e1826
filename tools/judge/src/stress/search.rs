//! Tries generated inputs until one fails.

use super::Arguments;
use super::progress::Progress;
use super::schedule::Schedule;
use super::tally::{Tally, measures_of_text};
use super::trial::{Failure, Trial, Trials};
use crate::input::Description;
use crate::programs::Program;
use anyhow::Result;
use fastrand::Rng;
use problems::console;
use problems::console::BAD;
use std::time::Instant;

pub enum Source<'a> {
    Generator(Program),
    Description(&'a Description),
}

impl Source<'_> {
    fn advice(&self) -> &'static str {
        match self {
            Self::Generator(_) => "check that the generator's inputs are valid",
            Self::Description(_) => "check the metadata's `input` against the statement",
        }
    }
}

pub fn search(
    arguments: &Arguments,
    trials: &mut Trials,
    source: &Source,
    description: Option<&Description>,
) -> Result<Option<Failure>> {
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let (mut rng, start) = (Rng::with_seed(seed), Instant::now());
    let paints = matches!(source, Source::Description(_));
    let schedule = Schedule::new(description, trials.checks_answers(), paints);
    let length = arguments.count.map_or(arguments.seconds.0 * 1000, u64::from);
    let mut progress = Progress::start();
    let (mut tally, mut has_warned) = (Tally::default(), false);
    for round in 0.. {
        let done = arguments.count.map_or(start.elapsed().as_millis() as u64, |_| round as u64);
        if done >= length {
            break;
        }
        progress.show(format_args!(
            "{}%, seed {seed}: {} passed",
            100 * done / length,
            tally.passed
        ));
        let order = schedule.order(round);
        let (input, measures) = match source {
            Source::Description(description) => {
                let Some(tree) = description.generate(&mut rng, order) else { continue };
                (description.text(&tree), description.measures(&tree))
            }
            Source::Generator(generator) => {
                let input = trials.generate(generator, rng.u32(..1 << 31), order.size)?;
                let read = description.map(|it| it.read(&input).map(|tree| it.measures(&tree)));
                if let Some(Err(misfit)) = &read
                    && !std::mem::replace(&mut has_warned, true)
                {
                    console::warn(format_args!(
                        "the generator's output does not fit the metadata's `input`: {misfit}"
                    ));
                }
                let measures =
                    read.and_then(Result::ok).unwrap_or_else(|| measures_of_text(&input));
                (input, measures)
            }
        };
        let is_compared = order.is_compared;
        match if is_compared { trials.compare(input)? } else { trials.survive(input)? } {
            Trial::Passed => tally.add(measures, is_compared, None),
            Trial::Skipped => {}
            Trial::Rejected(rejection) => tally.add(measures, is_compared, Some(rejection)),
            Trial::Failed(failure) => {
                drop(progress);
                let (verdict, after) = (
                    failure.outcome.verdict.name(),
                    crate::report::counted(tally.passed, "good input"),
                );
                console::print_line(format_args!(
                    "{BAD}{verdict}{BAD:#} after {after}; --seed {seed} repeats this"
                ))?;
                if tally.passed == 0 && !trials.checks_answers() {
                    console::note(format_args!(
                        "the very first input failed, so {}",
                        source.advice()
                    ));
                }
                return Ok(Some(*failure));
            }
        }
    }
    drop(progress);
    tally.report(seed, trials.checks_answers(), source.advice()).map(|()| None)
}
