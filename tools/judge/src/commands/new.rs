//! `judge new`: a problem's crate and samples folder.

use crate::problem::{LimitFlags, Location};
use crate::report::{Status, tool};
use crate::scaffold::{Address, Draft, Starter, naive};
use anyhow::{Context, Result, bail, ensure};
use problems::judges::Judge;
use problems::metadata::{FileName, Files};
use problems::signature::SOLUTION_FILE;
use problems::workspace::folder_of;
use problems::{clipboard, console, shown, terminal, text};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name such as boj-1926, or the problem's URL
    problem: String,
    /// The title that `judge list` shows
    #[arg(long, default_value = "", hide_default_value = true)]
    title: String,
    /// For LeetCode: the file with the page's starter code, or - for stdin [default: the clipboard]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input_file", "output_file"])]
    starter: Option<PathBuf>,
    /// For LeetCode: take the starter code from the clipboard
    #[arg(long, conflicts_with = "starter")]
    clipboard: bool,
    /// Also make a stub of the naive reference; for a problem that exists, make only that
    #[arg(long)]
    naive: bool,
    /// The file that the solution reads in place of stdin
    #[arg(long, value_name = "NAME")]
    input_file: Option<FileName>,
    /// The file that the solution writes in place of stdout
    #[arg(long, value_name = "NAME")]
    output_file: Option<FileName>,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn main(location: &Location, arguments: &Arguments) -> Result<Status> {
    let [input, output] =
        [&arguments.input_file, &arguments.output_file].map(|file| file.clone().map(|name| name.0));
    let mut draft = Draft {
        address: Address::parse(&arguments.problem, &arguments.title)?,
        title: arguments.title.clone(),
        limits: arguments.limits,
        files: Files { input, output },
        samples: Vec::new(),
        starter: None,
        has_naive: arguments.naive,
    };
    let workspace = location.workspace_or_empty()?;
    if let Some(package) = draft.find_or_rename(&workspace) {
        ensure!(arguments.naive, "{} exists already", shown(folder_of(package)));
        let signature = workspace.problem(package)?.signature()?;
        let file = naive::add(folder_of(package), &package.name, signature.as_ref())?;
        return console::print_line(format_args!("made {}", shown(&file))).map(|()| Status::Passed);
    }
    draft.starter = starter(arguments, Judge::of_site(&draft.address.site))?;
    let (folder, name, tool) = (draft.create(&workspace)?, &draft.address.name, tool());
    let made = if draft.starter.is_some() { folder.join(SOLUTION_FILE) } else { folder };
    let naive = if arguments.naive { format!(" and examples/{name}-naive.rs") } else { "".into() };
    console::print_line(format_args!(
        "made {}{naive}; store a sample with `{tool} add {name}`",
        shown(&made)
    ))?;
    Ok(Status::Passed)
}

fn starter(arguments: &Arguments, judge: &Judge) -> Result<Option<Starter>> {
    if !judge.calls_a_function {
        if arguments.starter.is_some() || arguments.clipboard {
            bail!(
                "starter code is for a judge that calls a function; name the problem like leetcode-200"
            );
        }
        return Ok(None);
    }
    let advice = "cannot take the starter code from the clipboard, so pass --starter FILE";
    let (code, source) = match &arguments.starter {
        Some(file) if file == "-" => (terminal::read_stdin()?, "stdin".into()),
        Some(file) => (text::read(file)?, shown(file).to_string()),
        None => (clipboard::paste().context(advice)?.into(), "the clipboard".into()),
    };
    let starter = Starter::parse(&String::from_utf8_lossy(&text::clean(&code)));
    starter.map(Some).with_context(|| format!("cannot use the starter code in {source}"))
}
