//! One program that the warden has started, held to its limits.

use super::system::{self, Family};
use super::tail::Tail;
use super::usage::Usage;
use super::{Detail, Launch, Run};
use anyhow::{Context, Result};
use problems::metadata::Limits;
use std::process::Stdio;
use std::time::{Duration, Instant};

pub const POLL: Duration = Duration::from_millis(10);

pub struct Watched {
    pub family: Family,
    pub usage: Usage,
    limits: Limits,
    clock_ms: u64,
    start: Instant,
    has_exceeded_clock: bool,
}

impl Watched {
    pub fn start(launch: &Launch, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let &Launch { ref program, limits, clock_ms, detail } = launch;
        let mut command = program.command();
        // Printing a backtrace takes tens of megabytes, which could turn RE into MLE.
        command.env("RUST_BACKTRACE", if detail == Detail::Backtrace { "1" } else { "0" });
        if detail != Detail::Whole {
            // It asks a program to leave out the debugging output that would slow it.
            command.env("JUDGE_QUIET", "1");
        }
        command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        // The program may run for a while before `spawn` returns.
        let (usage, start) = (Usage::default(), Instant::now());
        let family = Family::spawn(command, limits, Tail::new(detail != Detail::Usual));
        let family = family.with_context(|| format!("cannot run {}", program.path.display()))?;
        Ok(Self { family, usage, limits, clock_ms, start, has_exceeded_clock: false })
    }

    /// Whether it is over a limit, or `judge` has gone. `excused_ms` of the clock were another's.
    pub fn must_stop(&mut self, excused_ms: u64) -> bool {
        self.usage = self.usage.max(self.family.usage());
        let allowed_ms = self.clock_ms + self.usage.queued_ms + excused_ms;
        self.has_exceeded_clock = self.wall_ms() > allowed_ms;
        self.has_exceeded_clock
            || self.usage.cpu_us / 1000 > self.limits.time_ms
            || self.usage.memory_kb > self.limits.memory_mb << 10
            || system::has_stdin_closed()
    }

    fn wall_ms(&self) -> u64 {
        self.start.elapsed().as_millis() as u64
    }

    /// Kills whatever still runs.
    pub fn finish(self, output_bytes: impl FnOnce() -> u64) -> Result<Run> {
        let wall_ms = self.wall_ms();
        let (status, at_the_end, stderr_tail) = self.family.kill()?;
        let usage = self.usage.max(at_the_end);
        Ok(Run {
            time_ms: usage.cpu_us / 1000,
            wall_ms,
            queued_ms: usage.queued_ms,
            exceeded_clock_ms: self.has_exceeded_clock.then_some(self.clock_ms),
            memory_kb: usage.memory_kb,
            output_bytes: output_bytes(),
            code: status.code(),
            ending: status.to_string(),
            stderr_tail,
            printed: String::new(),
        })
    }
}
