//! The cases of a folder, as a command picks them.

use crate::report::{excerpt, tool};
use anyhow::{Context, Result, ensure};
use problems::samples::{self, Sample};
use problems::{console, did_you_mean, shown};
use std::path::{Path, PathBuf};

const NAMED_FILES: usize = 20;

/// At least one. A file that is no part of any is named, as it may have been meant for one.
pub fn all(folder: &Path) -> Result<Vec<Sample>> {
    let samples::Listing { samples, unused } = samples::list(folder)?;
    if !unused.is_empty() {
        let name =
            |path: &PathBuf| excerpt(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy());
        let mut names: Vec<_> = unused.iter().take(NAMED_FILES).map(name).collect();
        if unused.len() > NAMED_FILES {
            names.push(format!("and {} more", unused.len() - NAMED_FILES));
        }
        console::warn(format_args!("not used, in {}: {}", shown(folder), names.join(", ")));
    }
    ensure!(
        !samples.is_empty(),
        "no NAME.in files in {}; store one with `{} add`",
        shown(folder),
        tool()
    );
    Ok(samples)
}

/// By its name, or by its input's file, to which a shell completes the name.
pub fn named(folder: &Path, name: &str) -> Result<Sample> {
    let mut samples = all(folder)?;
    let file = [Path::new(name), &folder.join(name)].map(|file| file.canonicalize().ok());
    let by_name = samples.iter().position(|sample| Path::new(&sample.name) == Path::new(name));
    let is_the_file =
        |sample: &Sample| sample.input.canonicalize().is_ok_and(|it| file.contains(&Some(it)));
    let at = by_name.or_else(|| samples.iter().position(is_the_file)).with_context(|| {
        let hint = did_you_mean(name, samples.iter().map(|sample| sample.name.as_str()));
        format!("{} has no case `{name}`{hint}", shown(folder))
    })?;
    Ok(samples.swap_remove(at))
}
