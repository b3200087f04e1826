//! `judge new`: a problem's crate and samples folder.

use crate::problem::LimitFlags;
use crate::problem::Location;
use crate::report::Status;
use crate::scaffold::{Address, Draft};
use anyhow::{Result, bail};
use problems::console;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name such as boj-1926, or the problem's URL
    problem: String,
    /// The title that `judge list` shows
    #[arg(long, default_value = "", hide_default_value = true)]
    title: String,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn main(location: &Location, arguments: &Arguments) -> Result<Status> {
    let address = Address::parse(&arguments.problem, &arguments.title)?;
    let (title, limits) = (arguments.title.clone(), arguments.limits);
    let mut draft =
        Draft { address, title, limits, files: Default::default(), samples: Vec::new() };
    let workspace = location.workspace_or_empty()?;
    if let Some(package) = draft.find_or_rename(&workspace) {
        bail!("{} exists already", problems::shown(problems::workspace::folder_of(package)));
    }
    let folder = draft.create(&workspace)?;
    let (folder, name) = (problems::shown(&folder), &draft.address.name);
    console::print_line(format_args!(
        "made {folder}; store a sample with `{} add {name}`",
        crate::report::tool()
    ))?;
    Ok(Status::Passed)
}
