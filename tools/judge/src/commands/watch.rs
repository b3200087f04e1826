//! `judge test --watch`: a round of tests after each save.

use crate::problem::Location;
use crate::programs::Program;
use crate::report::{Status, or_report};
use anyhow::{Context, Result};
use notify::{Event, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// An editor's save is several events.
const SETTLING: Duration = Duration::from_millis(30);

/// What is being tested.
pub struct Subject<'a> {
    pub problem: Option<&'a str>,
    pub samples: Option<&'a Path>,
    pub command: Option<&'a str>,
}

pub fn repeat(
    location: &Location,
    subject: &Subject,
    mut round: impl FnMut() -> Result<Status>,
) -> Result<Status> {
    let watched = watched(location, subject)?;
    let (sender, saves) = mpsc::channel();
    let roots = watched.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let paths =
            event.into_iter().filter(|event| !event.kind.is_access()).flat_map(|event| event.paths);
        paths.filter(|path| is_source(path, &roots)).for_each(|path| _ = sender.send(path));
    })?;
    for path in &watched {
        // Editors save by renaming, so a file is watched through its folder.
        let (folder, mode) = match path.parent() {
            Some(folder) if path.is_file() => (folder, RecursiveMode::NonRecursive),
            _ => (path.as_path(), RecursiveMode::Recursive),
        };
        if path.is_dir() || !watched.iter().any(|other| folder.starts_with(other)) {
            let failed = || format!("cannot watch {}", problems::shown(folder));
            watcher.watch(folder, mode).with_context(failed)?;
        }
    }
    loop {
        or_report(round());
        eprintln!("waiting for a save; Ctrl-C stops");
        let saved = saves.recv()?;
        while saves.recv_timeout(SETTLING).is_ok() {}
        eprintln!("\n──────── {} changed ────────", problems::shown(&saved));
    }
}

/// The problem's crate and samples, the libraries, and the files that a `--command` names.
fn watched(location: &Location, subject: &Subject) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::from_iter(subject.samples.map(PathBuf::from));
    if let Some(command) = subject.command {
        let program = Program::parse(command, None)?;
        paths.extend(program.words().map(PathBuf::from).filter(|path| path.is_file()));
    }
    if let Some(workspace) = location.workspace_if_any(paths.is_empty())? {
        let chosen = workspace.chosen(subject.problem)?;
        for package in chosen.map_or(workspace.problems().collect(), |package| vec![package]) {
            // It has to exist to be watched.
            std::fs::create_dir_all(workspace.samples_folder(&package.name))?;
            paths.extend([
                problems::workspace::folder_of(package).into(),
                workspace.samples_folder(&package.name),
            ]);
        }
        paths.push(workspace.root().join(problems::MANIFEST));
        let dependencies = workspace.cargo.packages.iter().flat_map(|it| &it.dependencies);
        paths.extend(dependencies.filter_map(|it| Some(it.path.clone()?.into())));
    }
    let mut paths: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort();
    paths.dedup();
    Ok(paths)
}

/// Not what a build or the program itself writes, nor an editor's swap file.
fn is_source(path: &Path, roots: &[PathBuf]) -> bool {
    roots.iter().filter_map(|root| Some((root, path.strip_prefix(root).ok()?))).any(
        |(root, inner)| {
            let is_hidden = inner
                .iter()
                .any(|part| part == "target" || part.as_encoded_bytes().starts_with(b"."));
            match path.extension().and_then(|end| end.to_str()) {
                _ if root == path => true,
                Some("rs" | "toml") => !is_hidden,
                Some("in" | "out" | "ans") => {
                    path.parent() == Some(root) && path.with_extension("in").exists()
                }
                _ => false,
            }
        },
    )
}
