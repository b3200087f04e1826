//! `judge run`: no limits and no verdict, with the terminal left to the program.

use crate::problem::Location;
use crate::problem::one_problem;
use crate::programs::{Build, Builder};
use crate::report::Status;
use crate::run::{Runner, note_shortfalls, prepare_foreground};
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
    location: &Location,
    Arguments { mut problem, mut file, build }: Arguments,
) -> Result<Status> {
    let workspace = location.workspace()?;
    if file.is_none() && workspace.chosen(problem.as_deref()).is_err() {
        file = problem.take_if(|word| word == "-" || Path::new(word).is_file()).map(PathBuf::from);
    }
    let problem = one_problem(&workspace, problem.as_deref())?;
    let (runner, limits) = (Runner::start()?, problem.metadata.limits());
    let input =
        file.filter(|file| file != "-").map(|file| runner.clean_input(&file)).transpose()?;
    note_shortfalls(limits, build.command.is_none());
    let builder =
        Builder { problem: &problem, workspace: Some(&workspace), scratch: runner.scratch("") };
    let (program, _) = builder.solution(&build, limits)?;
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
