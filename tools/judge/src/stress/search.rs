//! Tries generated inputs until one fails.

use super::Arguments;
use super::trial::{Failure, Rejection, Trial, Trials};
use crate::input::{DEFAULT_REFERENCE_SIDE, Shape};
use crate::programs::Program;
use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use problems::console::{BAD, GOOD};
use std::time::Instant;

pub enum Source<'a> {
    Generator(Program),
    Shape(&'a Shape),
}

impl Source<'_> {
    fn advice(&self) -> &'static str {
        match self {
            Self::Generator(_) => "check that the generator's inputs are valid",
            Self::Shape(_) => "check [package.metadata.judge.input] against the statement",
        }
    }
}

pub fn search(
    arguments: &Arguments,
    trials: &mut Trials,
    source: &Source,
    shape: Option<&Shape>,
) -> Result<Option<Failure>> {
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let (mut rng, start) = (Rng::with_seed(seed), Instant::now());
    let sizes = Sizes::new(shape, trials.reference.is_some());
    let length = arguments.count.map_or(arguments.seconds.0 * 1000, u64::from);
    let bar = ProgressBar::new(length).with_style(ProgressStyle::with_template("{bar:30} {msg}")?);
    let mut tally = Tally::default();
    for round in 0.. {
        let done = arguments.count.map_or(start.elapsed().as_millis() as u64, |_| round as u64);
        if done >= length {
            break;
        }
        bar.set_position(done);
        bar.set_message(format!("seed {seed}: {} passed", tally.passed));
        let (size, is_full) = sizes.of_round(round);
        let input = match source {
            Source::Generator(generator) => trials.generate(generator, rng.u32(..1 << 31), size)?,
            Source::Shape(shape) => match shape.generate(&mut rng, size, is_full) {
                Some(boards) => shape.text(&boards),
                None => continue,
            },
        };
        let is_compared = size <= sizes.compared;
        match if is_compared { trials.compare(input)? } else { trials.survive(input)? } {
            Trial::Passed => {
                tally.passed += 1;
                tally.any_compared |= is_compared;
            }
            Trial::Rejected(rejection) => {
                tally.rejected += 1;
                tally.excused += usize::from(rejection.excuses_a_failure);
                tally.telling = tally.telling.take().filter(|it| it.is_crash).or(Some(rejection));
            }
            Trial::Failed(failure) => {
                bar.finish_and_clear();
                let (verdict, after) = (
                    failure.outcome.verdict.name(),
                    crate::report::counted(tally.passed, "good input"),
                );
                anstream::println!(
                    "{BAD}{verdict}{BAD:#} after {after}; --seed {seed} repeats this"
                );
                if tally.passed == 0 && trials.reference.is_none() {
                    eprintln!("note: the very first input failed, so {}", source.advice());
                }
                return Ok(Some(*failure));
            }
        }
    }
    bar.finish_and_clear();
    tally.report(seed, source).map(|()| None)
}

#[derive(Default)]
struct Tally {
    passed: usize,
    any_compared: bool,
    rejected: usize,
    /// Large inputs on which the solution failed, but which the reference rejected.
    excused: usize,
    /// The first crash, or else the last rejection.
    telling: Option<Rejection>,
}

impl Tally {
    fn report(&self, seed: u64, source: &Source) -> Result<()> {
        match &self.telling {
            Some(it) if !self.any_compared => {
                bail!(
                    "the reference rejected every input, so {}; it {}",
                    source.advice(),
                    it.said.trim_end()
                )
            }
            Some(it) if it.is_crash => {
                eprintln!("warning: on some inputs the reference {}", it.said.trim_end())
            }
            _ => ensure!(
                self.passed > 0,
                "no input was made: the marks do not fit, or are among the cells"
            ),
        }
        if self.excused > 0 {
            let inputs = crate::report::counted(self.excused, "large input");
            eprintln!("warning: the solution failed on {inputs} that the reference rejected");
        }
        let rejected = match self.rejected {
            0 => String::new(),
            count => format!("; the reference rejected {count} more"),
        };
        let inputs = crate::report::counted(self.passed, "input");
        anstream::println!("{GOOD}no failure{GOOD:#} in {inputs} with --seed {seed}{rejected}");
        Ok(())
    }
}

/// Longest sides. The clock plays no part in them, so a seed repeats a run.
struct Sizes {
    least: usize,
    compared: usize,
    largest: usize,
    /// One round in so many is a large one.
    period: usize,
}

impl Sizes {
    fn new(shape: Option<&Shape>, has_reference: bool) -> Self {
        let (least, compared, largest) = match shape {
            Some(Shape { sides, reference_side, .. }) => {
                let ends = |(least, most): (usize, usize),
                            side: &std::ops::RangeInclusive<usize>| {
                    (least.max(*side.start()), most.max(*side.end()))
                };
                let (least, largest) = sides.iter().fold((1, 1), ends);
                (least, *reference_side.max(&least), largest)
            }
            None if has_reference => (1, DEFAULT_REFERENCE_SIDE, DEFAULT_REFERENCE_SIDE),
            None => (1, DEFAULT_REFERENCE_SIDE, 1000),
        };
        Self { least, compared, largest, period: if has_reference { 16 } else { 4 } }
    }

    /// The round's size, and whether every side has it.
    fn of_round(&self, round: usize) -> (usize, bool) {
        let turn = round / self.period;
        if !(round + 1).is_multiple_of(self.period) {
            // Starting over keeps small inputs coming, as most faults show in them.
            return ((self.least + round % 500 / 12).min(self.compared).min(self.largest), false);
        }
        // Each size comes twice, and they double until the largest has come four times.
        let doublings = self.largest.div_ceil(16).next_power_of_two().ilog2() as usize;
        (
            (16 << (turn / 2 % (doublings + 2))).clamp(self.least, self.largest),
            turn.is_multiple_of(2),
        )
    }
}
