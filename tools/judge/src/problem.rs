//! Which problem the user means, and under which limits.

use anyhow::{Context, Result};
use problems::metadata::{Limit, Limits};
use problems::{Problem, Workspace};
use std::path::PathBuf;

/// Where the user is: at `--manifest-path`, or else in the current folder.
pub struct Location(pub Option<PathBuf>);

impl Location {
    pub fn workspace(&self) -> Result<Workspace> {
        Workspace::open(self.0.as_deref())
    }

    pub fn workspace_or_empty(&self) -> Result<Workspace> {
        Workspace::open_or_empty(self.0.as_deref())
    }

    /// The workspace, whose absence is an error only if it `is_needed`.
    pub fn workspace_if_any(&self, is_needed: bool) -> Result<Option<Workspace>> {
        if is_needed { self.workspace().map(Some) } else { Workspace::find(self.0.as_deref()) }
    }
}

pub fn one_problem(workspace: &Workspace, name: Option<&str>) -> Result<Problem> {
    let tool = crate::report::tool();
    let advice = format!("name a problem, or go to its folder; `{tool} list` prints them");
    workspace.problem(workspace.chosen(name)?.context(advice)?)
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct LimitFlags {
    /// The time limit [default: from the metadata, or 1000]
    #[arg(long, value_name = "MS")]
    pub time_limit_ms: Option<Limit>,
    /// The memory limit [default: from the metadata, or 256]
    #[arg(long, value_name = "MB")]
    pub memory_limit_mb: Option<Limit>,
}

impl LimitFlags {
    pub fn of(self, problem: &Problem) -> Limits {
        let stored = problem.metadata.limits();
        Limits {
            time_ms: self.time_limit_ms.map_or(stored.time_ms, |limit| limit.0),
            memory_mb: self.memory_limit_mb.map_or(stored.memory_mb, |limit| limit.0),
        }
    }
}
