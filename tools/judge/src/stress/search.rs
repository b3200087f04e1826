//! Tries generated inputs until one fails.

use super::Arguments;
use super::progress::Progress;
use super::tally::{Tally, measures_of_text};
use super::trial::{Failure, Trial, Trials};
use crate::input::{DEFAULT_REFERENCE_SIDE, Shape};
use crate::programs::Program;
use anyhow::Result;
use fastrand::Rng;
use problems::console;
use problems::console::BAD;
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
    let mut progress = Progress::start();
    let mut tally = Tally::default();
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
        let (size, is_full) = sizes.of_round(round);
        let input = match source {
            Source::Generator(generator) => trials.generate(generator, rng.u32(..1 << 31), size)?,
            Source::Shape(shape) => match shape.generate(&mut rng, size, is_full) {
                Some(boards) => shape.text(&boards),
                None => continue,
            },
        };
        let measures =
            shape.and_then(|it| it.measures(&input)).unwrap_or_else(|| measures_of_text(&input));
        let is_compared = size <= sizes.compared;
        match if is_compared { trials.compare(input)? } else { trials.survive(input)? } {
            Trial::Passed => tally.add(measures, is_compared, None),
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
                if tally.passed == 0 && trials.reference.is_none() {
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
    tally.report(seed, trials.reference.is_some(), source.advice()).map(|()| None)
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
                (
                    least,
                    reference_side.unwrap_or(DEFAULT_REFERENCE_SIDE.max(least + 3)).max(least),
                    largest,
                )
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
            let size = self.least + 2 + round % 500 / 12;
            return (size.min(self.compared).min(self.largest), round == 0);
        }
        // Each size comes twice, and they double until the largest has come four times.
        let doublings = self.largest.div_ceil(16).next_power_of_two().ilog2() as usize;
        (
            (16 << (turn / 2 % (doublings + 2))).clamp(self.least, self.largest),
            turn.is_multiple_of(2),
        )
    }
}
