//! The process that starts, watches and kills programs.
//!
//! It is apart from `judge` for two reasons. A child's peak memory starts at its parent's size,
//! and this parent stays small. And however `judge` dies, its pipe closes, and this one cleans up.

use super::watched::{POLL, Watched};
use super::{Launch, MAX_OUTPUT_BYTES, Redirection, Request, Run, fresh_file, interaction, system};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

/// Its first line names a temporary folder, and each later one answers a request.
pub fn main() -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    reply(scratch.path().as_os_str())?;
    system::adopt_orphans();
    for line in std::io::stdin().lines().map_while(Result::ok) {
        _ = match serde_json::from_str(&line)? {
            Request::Alone(launch, files) => reply(run_alone(&launch, &files).map_err(in_words)),
            Request::Interaction(solution, interactor) => {
                reply(interaction::supervise(&solution, &interactor).map_err(in_words))
            }
        };
    }
    Ok(())
}

fn reply(message: impl serde::Serialize) -> Result<()> {
    Ok(std::io::stdout().write_all((serde_json::to_string(&message)? + "\n").as_bytes())?)
}

fn in_words(error: anyhow::Error) -> String {
    format!("{error:#}")
}

fn run_alone(
    launch: &Launch,
    Redirection { stdin, stdout, output_file }: &Redirection,
) -> Result<Run> {
    let stdin = stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
    let mut program = Watched::start(launch, stdin, fresh_file(Path::new(stdout))?.into())?;
    let output_bytes = || {
        let files = output_file.iter().chain([stdout]).flat_map(std::fs::metadata);
        files.map(|file| file.len()).max().unwrap_or(0)
    };
    while !program.family.has_ended_within(POLL) {
        if program.must_stop(0) || output_bytes() > MAX_OUTPUT_BYTES {
            break;
        }
    }
    program.finish(output_bytes)
}
