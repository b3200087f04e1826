//! The process that starts, watches and kills programs.
//!
//! It is apart from `judge` for two reasons. A child's peak memory starts at its parent's size,
//! and this parent stays small. And however `judge` dies, its pipe closes, and this one cleans up.

use super::system::{self, Family};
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
    let Request { program, input, output, limits } = serde_json::from_str(request)?;
    let output = fresh_file(Path::new(&output))?;
    let stdin = input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
    let mut command = program.command();
    command.stdin(stdin).stdout(output.try_clone()?).stderr(Stdio::piped());
    // Printing a backtrace takes tens of megabytes, which could turn RE into MLE.
    command.env("RUST_BACKTRACE", "0");
    let mut family = Family::spawn(&mut command, limits)?;
    let start = Instant::now();
    let mut memory_kb = 0;
    while !family.has_ended_within(POLL) {
        memory_kb = family.memory_kb().max(memory_kb);
        if start.elapsed().as_millis() > limits.time_ms.into()
            || memory_kb > limits.memory_mb << 10
            || output.metadata().is_ok_and(|file| file.len() > MAX_OUTPUT_BYTES)
            || system::has_stdin_closed()
        {
            break;
        }
    }
    let time_ms = start.elapsed().as_millis() as u64;
    let (status, peak_kb, stderr_tail) = family.kill()?;
    Ok(Run {
        time_ms,
        memory_kb: memory_kb.max(peak_kb),
        output_bytes: output.metadata()?.len(),
        code: status.code(),
        ending: status.to_string(),
        stderr_tail,
    })
}
