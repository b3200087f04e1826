//! `judge run`: no limits and no verdict, with the terminal left to the program.

use crate::Status;
use crate::metadata::LimitFlags;
use crate::program::Build;
use crate::runner::{Runner, prepare_foreground};
use crate::workspace::Place;
use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
    /// The input [default: stdin]
    file: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
}

pub fn main(
    place: &Place,
    Arguments { mut problem, mut file, build }: Arguments,
) -> Result<Status> {
    let workspace = place.workspace()?;
    if file.is_none() && workspace.chosen(problem.as_deref()).is_err() {
        file = problem.take_if(|word| word == "-" || Path::new(word).is_file()).map(PathBuf::from);
    }
    let problem = workspace.one_problem(problem.as_deref())?;
    let (runner, limits) = (Runner::start()?, problem.metadata.limits(LimitFlags::default()));
    let input =
        file.filter(|file| file != "-").map(|file| runner.clean_input(&file)).transpose()?;
    let (program, _) = build.solution(&problem, limits, &runner)?;
    let mut command = program.command();
    prepare_foreground(&mut command, limits);
    if let Some(input) = input {
        command.stdin(File::open(input)?);
    }
    let status =
        command.status().with_context(|| format!("cannot run {}", program.path.display()))?;
    // A program that exits of its own accord has said why.
    if status.code().is_none() {
        eprintln!("error: the program ended with {status}");
    }
    Ok(if status.success() { Status::Passed } else { Status::Failed })
}
