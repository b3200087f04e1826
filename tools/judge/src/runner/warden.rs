//! The process that starts, watches and kills programs.
//!
//! It is apart from `judge` for two reasons. A child's peak memory starts at its parent's size,
//! and this parent stays small. And however `judge` dies, its pipe closes, and this one cleans up.

use super::system::{self, Family};
use super::{MAX_OUTPUT_BYTES, PANIC, Request, Run, fresh_file};
use crate::Status;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);
const STDERR_KEPT_BYTES: usize = 16 << 10;

static IS_ABANDONED: AtomicBool = AtomicBool::new(false);

/// Its first line names a temporary folder, and each later one answers a request.
pub fn main() -> Result<Status> {
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    reply(scratch.path().as_os_str())?;
    system::adopt_orphans();
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).for_each(|line| _ = sender.send(line));
        IS_ABANDONED.store(true, Ordering::Relaxed);
    });
    for line in requests {
        _ = reply(supervise(&line).map_err(|error| format!("{error:#}")));
    }
    Ok(Status::Passed)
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
    let (mut family, stderr) = Family::spawn(&mut command, limits)?;
    let start = Instant::now();
    let (tail, drained) = keep_tail(stderr.context("no pipe")?);
    let mut memory_kb = 0;
    while !family.has_ended_within(POLL) {
        memory_kb = family.memory_kb().max(memory_kb);
        if start.elapsed().as_millis() > limits.time_ms.into()
            || memory_kb > limits.memory_mb << 10
            || output.metadata().is_ok_and(|file| file.len() > MAX_OUTPUT_BYTES)
            || IS_ABANDONED.load(Ordering::Relaxed)
        {
            break;
        }
    }
    let time_ms = start.elapsed().as_millis() as u64;
    let (status, peak_kb) = family.kill()?;
    // A process that escaped the kill may hold the pipe for ever.
    _ = drained.recv_timeout(Duration::from_millis(500));
    let stderr_tail = tail.lock().map(|tail| String::from_utf8_lossy(&tail).into_owned());
    Ok(Run {
        time_ms,
        memory_kb: memory_kb.max(peak_kb),
        output_bytes: output.metadata()?.len(),
        code: status.code(),
        ending: status.to_string(),
        stderr_tail: stderr_tail.unwrap_or_default(),
    })
}

/// Drains a pipe on a thread. The channel closes when the pipe does.
fn keep_tail(mut pipe: impl Read + Send + 'static) -> (Arc<Mutex<Vec<u8>>>, mpsc::Receiver<()>) {
    let (tail, (open, drained)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
    let shared = tail.clone();
    std::thread::spawn(move || {
        let mut chunk = [0; 8 << 10];
        while let (Ok(count @ 1..), Ok(mut tail)) = (pipe.read(&mut chunk), shared.lock()) {
            tail.extend(&chunk[..count]);
            if tail.len() > 2 * STDERR_KEPT_BYTES {
                // A panic's place comes before its message, which may be of any length.
                let end = tail.len() - STDERR_KEPT_BYTES;
                let panic = memchr::memmem::find(&tail, PANIC.as_bytes()).filter(|&at| at < end);
                tail.drain(panic.map_or(0, |at| end.min(at + 1000))..end);
                tail.drain(..panic.unwrap_or(0));
            }
        }
        drop(open);
    });
    (tail, drained)
}
