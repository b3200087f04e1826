//! A Cargo build of the code that is on disk now.
//!
//! Cargo rebuilds a crate if a source is newer than the last build. So it misses an older file
//! that is moved over a source, and takes one workspace's crate for another's in a shared target
//! folder. We keep a hash of each local crate's sources beside it, and have Cargo clean and build
//! again when it calls a crate fresh whose hash differs.

use crate::Workspace;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

pub struct Built {
    pub has_succeeded: bool,
    pub messages: Vec<Message>,
    /// Empty if it went to the user.
    pub stderr: String,
    /// The files of the local crates.
    pub sources: BTreeSet<PathBuf>,
    /// Until this is dropped, no other run of ours replaces the artifacts.
    _lock: File,
}

/// `build` prints JSON messages. `clean` is `cargo clean` for the same profile and target.
pub fn fresh(workspace: &Workspace, build: &mut Command, clean: &mut Command) -> Result<Built> {
    let lock = lock(workspace.target_folder())?;
    let mut built = Built {
        has_succeeded: false,
        messages: vec![],
        stderr: String::new(),
        sources: BTreeSet::new(),
        _lock: lock,
    };
    if !built.run(build, workspace.root())? {
        let packages: BTreeSet<_> = built.local_artifacts().map(|it| &it.package_id.repr).collect();
        for package in packages {
            clean.args(["--package", package]);
        }
        crate::cargo::output(clean).context("cannot clear a stale build")?;
        if !built.has_succeeded {
            crate::console::note("that build used stale code, so it is repeated");
        }
        built.run(build, workspace.root())?;
    }
    Ok(built)
}

/// As Cargo does, with the tag without which it may refuse to clean the folder.
pub fn create_target_folder(target: &Path) -> Result<()> {
    if target.exists() {
        return Ok(());
    }
    let tag = "Signature: 8a477f597d28d172789f06886806bc55\n";
    crate::files::replace(&target.join("CACHEDIR.TAG"), tag)
        .with_context(|| format!("cannot write to {}", crate::shown(target)))
}

fn lock(target: &Path) -> Result<File> {
    create_target_folder(target)?;
    let path = target.join(".sources-lock");
    let file =
        File::create(&path).with_context(|| format!("cannot write {}", crate::shown(&path)))?;
    // As Cargo does, go on where the file system has no locks.
    _ = file.lock();
    Ok(file)
}

impl Built {
    pub fn artifacts(&self) -> impl Iterator<Item = &Artifact> {
        self.messages.iter().filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => Some(artifact),
            _ => None,
        })
    }

    fn local_artifacts(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts().filter(|artifact| artifact.package_id.repr.starts_with("path+"))
    }

    fn is_generated(&self, source: &Path) -> bool {
        self.messages.iter().any(|message| {
            matches!(message, Message::BuildScriptExecuted(it) if source.starts_with(&it.out_dir))
        })
    }

    /// Runs Cargo once, and says whether all that it reused was made from today's sources.
    fn run(&mut self, build: &mut Command, root: &Path) -> Result<bool> {
        let start = SystemTime::now();
        let output = build.output().context("cannot run cargo")?;
        self.has_succeeded = output.status.success();
        self.stderr = String::from_utf8_lossy(&output.stderr).into();
        self.messages = Message::parse_stream(&output.stdout[..]).collect::<Result<_, _>>()?;
        let (mut is_current, mut all_sources) = (true, BTreeSet::new());
        for artifact in self.local_artifacts() {
            // A library's other files have two places: as a dependency, and as the target.
            let metadata = artifact.filenames.iter().find(|it| it.extension() == Some("rmeta"));
            let file = artifact.executable.as_ref().or(metadata).or(artifact.filenames.first());
            let Some(file) = file else { continue };
            let file = file.as_std_path();
            let mut sources = sources_of(artifact, file, root);
            sources.retain(|source| !self.is_generated(source));
            let (stamp, hash) = (file.with_extension("sources"), hash(file, &sources));
            if artifact.fresh {
                is_current &= fs::read_to_string(stamp).is_ok_and(|stamped| stamped == hash);
            } else if sources.iter().any(|source| has_changed_since(source, start)) {
                // There is no telling which text the compiler saw.
                _ = fs::remove_file(stamp);
            } else {
                crate::files::replace(&stamp, hash).context("cannot write to the target folder")?;
            }
            all_sources.extend(sources);
        }
        self.sources = all_sources;
        Ok(is_current)
    }
}

/// What the dep-info file beside an artifact lists.
fn sources_of(artifact: &Artifact, file: &Path, root: &Path) -> BTreeSet<PathBuf> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut dep_infos = vec![
        file.with_extension("d"),
        file.with_file_name(format!("{}.d", stem.strip_prefix("lib").unwrap_or(&stem))),
    ];
    if artifact.target.is_custom_build() {
        // It is alone in its folder, under another name.
        let beside = file.with_file_name("").read_dir().into_iter().flatten().flatten();
        dep_infos.extend(
            beside.map(|entry| entry.path()).filter(|it| it.extension() == Some("d".as_ref())),
        );
    }
    let text = dep_infos.iter().find_map(|path| fs::read_to_string(path).ok()).unwrap_or_default();
    let listed = text.lines().find_map(|line| line.split_once(": ")).map_or("", |(_, list)| list);
    let listed = listed.replace("\\ ", "\0");
    let mut sources = BTreeSet::from([artifact.target.src_path.clone().into()]);
    sources.extend(listed.split(' ').map(|path| root.join(path.replace('\0', " "))));
    sources.retain(|source: &PathBuf| !source.is_dir());
    sources
}

/// The artifact's own time is part of it, in case Cargo was run without us.
fn hash(artifact: &Path, sources: &BTreeSet<PathBuf>) -> String {
    let mut hasher = DefaultHasher::new();
    artifact.metadata().and_then(|file| file.modified()).ok().hash(&mut hasher);
    for source in sources {
        (source, fs::read(source).ok()).hash(&mut hasher);
    }
    hasher.finish().to_string()
}

fn has_changed_since(source: &Path, start: SystemTime) -> bool {
    crate::files::last_change(source).is_some_and(|time| (start..SystemTime::now()).contains(&time))
}
