//! Runs programs under limits, through a small helper process: the [`warden`].

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod tail;
pub mod warden;

pub use system::{note_shortfalls, prepare_foreground};

use crate::programs::Program;
use anyhow::{Context, Result};
use problems::metadata::Limits;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

pub const MAX_OUTPUT_BYTES: u64 = 64 << 20;
pub const PANIC: &str = " panicked at ";
/// For references, generators and checkers.
pub const AID_LIMITS: Limits = Limits { time_ms: 20_000, memory_mb: 4096 };

#[derive(Serialize, Deserialize)]
struct Request {
    program: Program,
    input: Option<OsString>,
    output: OsString,
    limits: Limits,
}

/// How a run went.
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub time_ms: u64,
    pub memory_kb: u64,
    pub output_bytes: u64,
    /// `None` after a signal.
    pub code: Option<i32>,
    /// As in `exit status: 101`.
    pub ending: String,
    pub stderr_tail: String,
}

pub struct Runner {
    warden: Child,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
}

impl Runner {
    pub fn start() -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("warden").stdin(Stdio::piped()).stdout(Stdio::piped());
        system::shield_from_ctrl_c(&mut command);
        let mut warden = command.spawn().context("cannot start judge's helper process")?;
        let mut replies = BufReader::new(warden.stdout.take().context("no pipe")?);
        let scratch = receive::<OsString>(&mut replies)?.into();
        Ok(Self { warden, replies, scratch })
    }

    /// A path that is cleared away at the end, even after Ctrl-C.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }

    pub fn write(&self, name: &str, text: &[u8]) -> Result<PathBuf> {
        let path = self.scratch(name);
        fresh_file(&path)?.write_all(text).context("cannot write a temporary file")?;
        Ok(path)
    }

    /// A path to the clean text of a user's file.
    pub fn clean_input(&self, path: &Path) -> Result<PathBuf> {
        let raw = problems::files::read(path)?;
        let clean = problems::text::clean(&raw);
        if raw == clean && path.is_file() {
            return Ok(std::path::absolute(path)?);
        }
        self.write("input", &clean)
    }

    /// Stdin and stdout are files, so that no size can block either side.
    pub fn run(
        &mut self,
        program: &Program,
        input: Option<&Path>,
        output: &Path,
        limits: Limits,
    ) -> Result<Run> {
        let (input, output) = (input.map(OsString::from), output.into());
        let mut line =
            serde_json::to_string(&Request { program: program.clone(), input, output, limits })?;
        line.push('\n');
        self.warden.stdin.as_mut().context("no pipe")?.write_all(line.as_bytes())?;
        let reply: Result<Run, String> = receive(&mut self.replies)?;
        let name = Path::new(&program.path).display();
        reply.map_err(|error| anyhow::anyhow!("cannot run {name}: {error}"))
    }
}

fn receive<T: DeserializeOwned>(replies: &mut impl BufRead) -> Result<T> {
    let line = replies.lines().next().context("judge's helper process ended")??;
    Ok(serde_json::from_str(&line)?)
}

impl Drop for Runner {
    fn drop(&mut self) {
        _ = self.warden.wait();
    }
}

/// Truncating a file in place would make some file systems flush it to disk.
fn fresh_file(path: &Path) -> std::io::Result<std::fs::File> {
    _ = std::fs::remove_file(path);
    std::fs::File::create(path)
}
