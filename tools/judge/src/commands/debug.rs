//! `judge debug`: a case in gdb or lldb, stopped at the start of `main` or of the judged function.

use crate::cases;
use crate::function::harness;
use crate::problem::{Choice, Location};
use crate::programs::{Builder, Program, Sources};
use crate::report::Status;
use crate::run::{hand_over, prepare_foreground};
use anyhow::{Context, Result, bail, ensure};
use problems::{files, text};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Rust's wrappers come first, as they print its collections readably.
const DEBUGGERS: [&str; 4] = ["rust-gdb", "gdb", "rust-lldb", "lldb"];
/// std calls it on each panic, for debuggers to stop at.
const PANIC_HOOK: &str = "rust_panic";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choice: Choice,
    /// The case [default: the first]
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// A folder of one problem's inputs [default: samples/PROBLEM]
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// A gdb or an lldb, with any arguments of its own [default: the first that is installed]
    #[arg(long, value_name = "CMD ARGS")]
    debugger: Option<String>,
}

pub fn main(location: &Location, arguments: &Arguments) -> Result<Status> {
    let workspace = location.workspace()?;
    let problem = arguments.choice.one(&workspace)?;
    ensure!(
        problem.metadata.interactor.is_none(),
        "a debugger cannot run beside an interactor; `test --case` shows the whole dialogue"
    );
    let debugger = match &arguments.debugger {
        Some(command) => Program::parse(command, None)?,
        None => installed_debugger()?,
    };
    let samples = arguments.samples.as_ref().unwrap_or(&problem.samples);
    let sample = match &arguments.case {
        Some(name) => cases::named(samples, name)?,
        None => cases::all(samples)?.swap_remove(0),
    };
    let folder = workspace.target_folder().join("judge-cases").join(&problem.name);
    let sources = &Sources::default();
    let builder = Builder {
        problem: &problem,
        workspace: Some(&workspace),
        scratch: folder.clone(),
        sources,
    };
    let program = builder.for_debugger()?;

    // It runs in a folder of ours, so that no name of the user's goes into a debugger's command.
    let input_file = problem.metadata.files().input;
    let mut input = text::read(&sample.input)?;
    let mut main = "main".into();
    if let Some(signature) = &program.function {
        input = harness::input(signature, &input)?.into();
        main = format!("Solution::{}", signature.name);
    }
    files::replace(&folder.join("stdin"), if input_file.is_some() { &[][..] } else { &input })?;
    if let Some(name) = input_file {
        files::replace(&folder.join(name), input)?;
    }
    let main = format!("{}::{main}", builder.target()?.1.name.replace('-', "_"));
    let debugger = debugger.moved_to(&folder, &Default::default());
    let mut command = debugger.command();
    let name = Path::new(&debugger.path).file_name().unwrap_or_default().to_string_lossy();
    if name.contains("lldb") {
        let (stop, on_panic) = (format!("b {main}"), format!("b {PANIC_HOOK}"));
        for step in ["settings set target.input-path stdin", &stop, &on_panic, "run"] {
            command.args(["--one-line", step]);
        }
    } else {
        let (stop, on_panic) = (format!("break {main}"), format!("break {PANIC_HOOK}"));
        command.arg("-q");
        for step in ["set args < stdin", &stop, &on_panic, "run"] {
            command.args(["-ex", step]);
        }
    }
    prepare_foreground(command.arg(program.path), problem.metadata.limits());
    let status = hand_over(&mut command).with_context(|| format!("cannot run {name}"))?;
    Ok(if status.success() { Status::Passed } else { Status::Failed })
}

fn installed_debugger() -> Result<Program> {
    for name in DEBUGGERS {
        let debugger = Program::parse(name, None)?;
        match debugger.command().arg("--version").output() {
            Ok(output) if output.status.success() => return Ok(debugger),
            Err(error) if error.kind() != ErrorKind::NotFound => {
                bail!("cannot run {name}: {error}")
            }
            _ => {}
        }
    }
    bail!("no debugger: install gdb or lldb, or pass --debugger")
}
