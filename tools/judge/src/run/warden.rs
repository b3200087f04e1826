//! The process that starts, watches and kills programs.
//!
//! It is apart from `judge` for two reasons. A child's peak memory starts at its parent's size,
//! and this parent stays small. And however `judge` dies, its pipe closes, and this one cleans up.

use super::system::{self, Family};
use super::usage::Usage;
use super::{MAX_OUTPUT_BYTES, Request, Run, fresh_file};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);

/// Its first line names a temporary folder, and each later one answers a request.
pub fn main() -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    reply(scratch.path().as_os_str())?;
    system::adopt_orphans();
    for line in std::io::stdin().lines().map_while(Result::ok) {
        _ = reply(supervise(&line).map_err(|error| format!("{error:#}")));
    }
    Ok(())
}

fn reply(message: impl serde::Serialize) -> Result<()> {
    Ok(std::io::stdout().write_all((serde_json::to_string(&message)? + "\n").as_bytes())?)
}

fn supervise(request: &str) -> Result<Run> {
    let Request { program, stdin, stdout, output_file, limits, clock_ms } =
        serde_json::from_str(request)?;
    let stdin = stdin.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
    let mut command = program.command();
    command.stdin(stdin).stdout(fresh_file(Path::new(&stdout))?).stderr(Stdio::piped());
    // Printing a backtrace takes tens of megabytes, which could turn RE into MLE.
    command.env("RUST_BACKTRACE", "0");
    let output_bytes = || {
        let files = output_file.iter().chain([&stdout]).flat_map(std::fs::metadata);
        files.map(|file| file.len()).max().unwrap_or(0)
    };
    let mut family = Family::spawn(&mut command, limits)?;
    let start = Instant::now();
    let (mut usage, mut exceeded_clock_ms) = (Usage::default(), None);
    while !family.has_ended_within(POLL) {
        usage = usage.max(family.usage());
        if start.elapsed().as_millis() as u64 > clock_ms + usage.queued_ms {
            exceeded_clock_ms = Some(clock_ms);
            break;
        }
        if usage.cpu_us / 1000 > limits.time_ms
            || usage.memory_kb > limits.memory_mb << 10
            || output_bytes() > MAX_OUTPUT_BYTES
            || system::has_stdin_closed()
        {
            break;
        }
    }
    let wall_ms = start.elapsed().as_millis() as u64;
    let (status, at_the_end, stderr_tail) = family.kill()?;
    let usage = usage.max(at_the_end);
    Ok(Run {
        time_ms: usage.cpu_us / 1000,
        wall_ms,
        exceeded_clock_ms,
        memory_kb: usage.memory_kb,
        output_bytes: output_bytes(),
        code: status.code(),
        ending: status.to_string(),
        stderr_tail,
    })
}
