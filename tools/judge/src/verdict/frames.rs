//! The frames of a panic that are in the user's own code.

use crate::programs::Builder;
use crate::report::indented;
use problems::workspace::folder_of;
use std::path::{Path, PathBuf};

const SHOWN_FRAMES: usize = 12;

/// The problem's crate, without the other crates inside its folder.
pub struct OwnCode {
    folder: PathBuf,
    others: Vec<PathBuf>,
}

impl OwnCode {
    pub fn of(builder: &Builder) -> Self {
        let folder = builder.problem.folder.clone();
        let packages = builder.workspace.into_iter().flat_map(|it| &it.cargo.packages);
        let mut others = Vec::from_iter(packages.map(|package| folder_of(package).to_path_buf()));
        others.retain(|other| *other != folder && other.starts_with(&folder));
        Self { folder, others }
    }

    fn holds(&self, file: &Path) -> bool {
        file.starts_with(&self.folder)
            && !self.others.iter().any(|other| file.starts_with(other))
            && !file.components().any(|it| it.as_os_str() == "registry")
    }
}

/// From a backtrace, in which a line `3: NAME` is followed by `at FILE:LINE:COLUMN`.
pub fn own_frames(stderr: &str, own: &OwnCode) -> String {
    let backtrace = stderr.split_once("stack backtrace:").map_or("", |it| it.1);
    let lines: Vec<_> = backtrace.lines().map(str::trim).collect();
    let mut frames = Vec::new();
    for pair in lines.windows(2) {
        let Some(place) = pair[1].strip_prefix("at ") else { continue };
        let place = std::path::absolute(place).unwrap_or_default();
        if own.holds(&place) {
            let function = pair[0].split_once(": ").map_or(pair[0], |it| it.1);
            frames.push(format!("{function} at {}", problems::shown(&place)));
        }
    }
    // A recursion is one frame many times.
    frames.dedup();
    if frames.is_empty() {
        return String::new();
    }
    let more = frames.get(SHOWN_FRAMES).map(|_| "…");
    let shown = frames.iter().take(SHOWN_FRAMES).map(String::as_str).chain(more);
    format!("  in your code, innermost first:\n{}", indented(shown))
}
