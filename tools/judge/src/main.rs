//! The local loop for online-judge problems. The README is the manual.

mod check;
mod commands;
mod metadata;
mod program;
mod runner;
mod samples;
mod scaffold;
mod stress;
mod text;
mod workspace;

use anstyle::{AnsiColor, Style};
use clap::{Parser, Subcommand};
use commands::{add, list, listen, new, run, test};
use std::path::PathBuf;
use std::process::ExitCode;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// How a command ended. The worst of several is the greatest, and is the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    Fault = 2,
}

/// Runs, tests and stress-tests solutions to online-judge problems.
#[derive(Parser)]
#[command(name = "judge", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The Cargo.toml of the problem or its workspace
    #[arg(long, global = true, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a problem's crate and samples folder
    New(new::Arguments),
    /// Store a sample from pasted text, the clipboard or two files
    Add(add::Arguments),
    /// Make the problems that Competitive Companion sends
    Listen(listen::Arguments),
    /// Print each problem with its judge, title, limits and samples
    List,
    /// Feed a file or stdin to a problem
    Run(run::Arguments),
    /// Run the samples of one problem, or of all
    Test(test::Arguments),
    /// Look for a failing input, and shrink it
    Stress(stress::Arguments),
    #[command(hide = true)]
    Warden,
}

fn main() -> ExitCode {
    let Arguments { command, manifest_path } = Arguments::parse();
    let place = workspace::Place(manifest_path);
    let result = match command {
        Command::New(arguments) => new::main(&place, &arguments),
        Command::Add(arguments) => add::main(&place, arguments),
        Command::Listen(arguments) => listen::main(&place, &arguments),
        Command::List => list::main(&place),
        Command::Run(arguments) => run::main(&place, arguments),
        Command::Test(arguments) => test::main(&place, &arguments),
        Command::Stress(arguments) => stress::main(&place, &arguments),
        Command::Warden => runner::warden::main(),
    };
    ExitCode::from(or_report(result) as u8)
}

fn or_report(result: anyhow::Result<Status>) -> Status {
    result.unwrap_or_else(|error| {
        anstream::eprintln!("{BAD}error{BAD:#}: {error:#}");
        Status::Fault
    })
}
