//! `judge new`: a problem's crate and samples folder.

use crate::problem::LimitFlags;
use crate::problem::Location;
use crate::report::Status;
use crate::scaffold::{Address, Draft};
use anyhow::Result;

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
    let address = Address::parse(&arguments.problem)?;
    let (title, limits) = (arguments.title.clone(), arguments.limits);
    let draft = Draft { address, title, limits, samples: Vec::new() };
    let folder = draft.create(&location.workspace()?)?;
    let (folder, name) = (problems::shown(&folder), &draft.address.name);
    anstream::println!("made {folder}; store a sample with `{} add {name}`", crate::report::tool());
    Ok(Status::Passed)
}
