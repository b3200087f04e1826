//! Makes a failure as small as it can, and has the reference confirm it.

use super::pace::Pace;
use super::progress::Progress;
use super::trial::{Finding, Patience, Trial, Trials};
use crate::input::{self, Description, Shrinker, Tree};
use crate::run::HELPER_LIMITS;
use crate::verdict::Verdict;
use anyhow::Result;
use problems::console;
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(30);
/// Each step then takes the whole limit, and the end of them would be an input that barely fails.
const SHRINK_TIME_OF_A_TLE: Duration = Duration::from_secs(8);

/// The result is no failure if the reference rejects the input after all. The input's rules are
/// guessed only if `may_guess`.
pub fn shrunk_and_confirmed(
    trials: &mut Trials,
    pace: &mut Pace,
    mut first: Trial,
    described: Option<(&Description, Tree)>,
    may_guess: bool,
) -> Result<Trial> {
    let smallest = match described {
        Some((description, tree)) => shrink(trials, pace, &first, description, tree)?,
        None => match may_guess.then(|| input::guess(&first.input)).flatten() {
            Some((description, tree)) => {
                console::note(
                    "without metadata the input's rules are guessed, so check that it is valid",
                );
                shrink(trials, pace, &first, &description, tree)?
            }
            None => {
                console::note("the input is not shrunk, as no description fits it");
                None
            }
        },
    };
    if let Some(mut smallest) = smallest {
        confirm(trials, &mut smallest)?;
        if smallest.is_failure() {
            return Ok(smallest);
        }
    }
    confirm(trials, &mut first).map(|()| first)
}

fn confirm(trials: &mut Trials, trial: &mut Trial) -> Result<()> {
    if trial.finding() == Finding::Unconfirmed {
        let seconds = HELPER_LIMITS.time_ms / 1000;
        console::note(format_args!("an input failed; the reference gets {seconds} s to check it"));
    }
    trials.confirm(trial, HELPER_LIMITS.time_ms)
}

/// `None` if no smaller input fails.
fn shrink(
    trials: &mut Trials,
    pace: &mut Pace,
    first: &Trial,
    description: &Description,
    tree: Tree,
) -> Result<Option<Trial>> {
    let is_slow = first.verdict() == Some(Verdict::TimeLimit);
    let time = if is_slow { SHRINK_TIME_OF_A_TLE } else { SHRINK_TIME };
    let needs_answer =
        first.verdict() == Some(Verdict::WrongAnswer) || trials.examiner.is_interactive();
    let (deadline, mut progress, mut smallest) = (Instant::now() + time, Progress::start(), None);
    let still_fails = |input: String| {
        let so_far: &Trial = smallest.as_ref().unwrap_or(first);
        progress.show(format_args!("shrinking: {} bytes", so_far.input.len()));
        // A confirmed failure is never given up for one that is not.
        let is_confirmed = so_far.finding() == Finding::Failed;
        let time_ms = match is_confirmed {
            true => Some(2 * so_far.reply.wall_ms.unwrap_or(0) + pace.cutoff_ms()),
            false => pace.patience_ms(input.len()),
        };
        let patience =
            Patience { at_first: time_ms.filter(|_| needs_answer), after_a_failure: time_ms };
        let trial = trials.run(input, patience, false)?;
        pace.learn(&trial);
        let stands =
            if is_confirmed { trial.finding() == Finding::Failed } else { trial.is_failure() };
        let is_taken = stands && trial.is_like(first);
        if is_taken {
            smallest = Some(trial);
        }
        Ok(is_taken)
    };
    Shrinker::new(description, tree, deadline, still_fails).run()?;
    drop(progress);
    if Instant::now() > deadline {
        console::note(format_args!("shrinking stopped after {} s", time.as_secs()));
    }
    Ok(smallest)
}
