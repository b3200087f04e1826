//! A solution and an interactor, each reading what the other prints.
//!
//! When one ends, the other as a rule fails for want of input, so the verdict turns on which was
//! first. Neither learns of the other's end until that is noted here.

use super::relay::{Relay, SharedDialogue, Speaker};
use super::watched::{POLL, Watched};
use super::{Detail, Launch, MAX_OUTPUT_BYTES, Run};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

const STEP: Duration = Duration::from_millis(1);
/// From closing stdout to having ended.
const DYING: Duration = Duration::from_millis(50);
/// Our relay wakes two more threads for a message than a judge's pipe does.
const MESSAGES_AN_EXCUSED_MS: u64 = 5;

#[derive(Serialize, Deserialize)]
pub struct Interaction {
    pub solution: Run,
    /// `None` if it was stopped for the solution's exceeding a limit.
    pub interactor: Option<Run>,
    pub interactor_was_first: bool,
    pub interactor_has_read: bool,
    /// Its last lines.
    pub dialogue: Vec<(Speaker, String)>,
}

struct Side {
    program: Watched,
    /// It carries what this side says.
    speech: Relay,
    has_ended: bool,
}

impl Side {
    fn look(&mut self, other: &mut Self, on_end: impl FnOnce()) {
        let is_silent = self.speech.holds_back_the_end();
        let time = if is_silent { DYING } else { STEP };
        self.has_ended = self.has_ended || self.program.family.has_ended_within(time);
        if self.has_ended {
            on_end();
            other.speech.discard_the_rest();
        }
        if is_silent {
            self.speech.pass_on_the_end();
        }
    }
}

pub fn supervise(solution: &Launch, interactor: &Launch) -> Result<Interaction> {
    let dialogue =
        SharedDialogue::keeping(if solution.detail == Detail::Usual { 4 << 10 } else { 1 << 20 });
    let (questions, solution_out, interactor_in) =
        Relay::start(Speaker::Solution, dialogue.clone())?;
    let (replies, interactor_out, solution_in) =
        Relay::start(Speaker::Interactor, dialogue.clone())?;
    let program = Watched::start(interactor, interactor_in, interactor_out)?;
    let mut interactor = Side { program, speech: replies, has_ended: false };
    let program = match Watched::start(solution, solution_in, solution_out) {
        Ok(program) => program,
        Err(error) => return interactor.program.finish(|| 0).and(Err(error)),
    };
    let mut solution = Side { program, speech: questions, has_ended: false };
    solution.program.family.run_beside(&mut interactor.program.family);

    let (mut interactor_was_first, mut is_cut_off) = (false, false);
    let mut last_poll = Instant::now();
    let output_bytes = || dialogue.lock().bytes[Speaker::Solution as usize];
    while !(solution.has_ended && interactor.has_ended) {
        interactor.look(&mut solution, || dialogue.lock().is_over = true);
        interactor_was_first |= interactor.has_ended && !solution.has_ended;
        solution.look(&mut interactor, || ());
        if last_poll.elapsed() < POLL {
            continue;
        }
        last_poll = Instant::now();
        let relay_ms = dialogue.lock().messages / MESSAGES_AN_EXCUSED_MS;
        let [solution_ms, interactor_ms] = [&solution, &interactor]
            .map(|side| side.program.usage.cpu_us / 1000 + side.program.usage.queued_ms);
        if !solution.has_ended && solution.program.must_stop(relay_ms + interactor_ms)
            || output_bytes() > MAX_OUTPUT_BYTES
        {
            is_cut_off = !interactor.has_ended;
            break;
        }
        if !interactor.has_ended && interactor.program.must_stop(relay_ms + solution_ms) {
            break;
        }
    }
    let interactor_run = interactor.program.finish(|| 0)?;
    let solution_run = solution.program.finish(output_bytes)?;
    interactor.speech.finish();
    let unread = solution.speech.finish();
    let interactor_has_read = unread < output_bytes();
    Ok(Interaction {
        solution: solution_run,
        interactor: Some(interactor_run).filter(|_| !is_cut_off),
        interactor_was_first,
        interactor_has_read,
        dialogue: dialogue.lock().lines(),
    })
}
