//! Finds the problems. It reads the manifests itself: `cargo metadata` takes longer than a
//! hundred small cases do, and cannot name the line of a mistake in our table.

use crate::metadata::Metadata;
use anyhow::{Context, Result};
use bundle::{did_you_mean, shown};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use toml_edit::{Document, Item};

pub const MANIFEST: &str = "Cargo.toml";

/// Where the user is: at `--manifest-path`, or else in the current folder.
pub struct Place(pub Option<PathBuf>);

pub struct Workspace {
    pub root: PathBuf,
    /// As in `crates/*`.
    pub member_patterns: Vec<String>,
    /// The folders of path dependencies, whose changes matter to a build.
    pub source_folders: Vec<PathBuf>,
    packages: Vec<Package>,
    here: PathBuf,
}

pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    manifest: Document<String>,
}

#[derive(Default)]
pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
    pub samples: PathBuf,
    pub metadata: Metadata,
    pub default_run: Option<String>,
}

impl Place {
    pub fn workspace(&self) -> Result<Workspace> {
        self.find_workspace()?.context("no Cargo.toml in this folder or above it")
    }

    /// The workspace, whose absence is an error only if it `is_needed`.
    pub fn workspace_if_any(&self, is_needed: bool) -> Result<Option<Workspace>> {
        if is_needed { self.workspace().map(Some) } else { self.find_workspace() }
    }

    fn find_workspace(&self) -> Result<Option<Workspace>> {
        let mut here = std::env::current_dir()?;
        if let Some(manifest) = &self.0 {
            anyhow::ensure!(manifest.is_file(), "{} is not a file", shown(manifest));
            here = normal(&here.join(manifest).join(".."));
        }
        let mut nearest = None;
        for folder in here.ancestors().filter(|folder| folder.join(MANIFEST).is_file()) {
            let manifest = parse(folder)?;
            let is_excluded = excludes(&manifest, folder, &here);
            if manifest.contains_key("workspace") && !(is_excluded && nearest.is_some()) {
                return Workspace::load(folder, &manifest, &here).map(Some);
            }
            nearest.get_or_insert((folder, manifest));
        }
        nearest.map(|(folder, manifest)| Workspace::load(folder, &manifest, &here)).transpose()
    }
}

impl Workspace {
    fn load(root: &Path, manifest: &Document<String>, here: &Path) -> Result<Self> {
        let member_patterns: Vec<_> = strings(manifest, "members").map(String::from).collect();
        let mut folders = vec![root.to_path_buf()];
        let escaped = PathBuf::from(glob::Pattern::escape(&root.to_string_lossy()));
        for pattern in &member_patterns {
            let found = glob::glob(&escaped.join(pattern).to_string_lossy())?;
            folders.extend(found.flatten().map(|folder| normal(&folder)));
        }
        folders
            .retain(|folder| !excludes(manifest, root, folder) && folder.join(MANIFEST).is_file());
        folders.sort();
        folders.dedup();
        let (mut packages, mut source_folders) = (Vec::new(), Vec::new());
        for folder in folders {
            let manifest = parse(&folder)?;
            let tables = [&["dependencies"][..], &["workspace", "dependencies"]];
            let tables = tables.iter().filter_map(|keys| at(&manifest, keys)?.as_table_like());
            let paths = tables.flat_map(|table| table.iter()).filter_map(|(_, on)| on.get("path"));
            source_folders.extend(paths.filter_map(|path| Some(folder.join(path.as_str()?))));
            if let Some(name) = at(&manifest, &["package", "name"]).and_then(Item::as_str) {
                packages.push(Package { name: name.into(), folder, manifest });
            }
        }
        packages.sort_by_cached_key(|package| crate::samples::natural_key(&package.name));
        Ok(Self { root: root.into(), here: here.into(), member_patterns, source_folders, packages })
    }

    pub fn samples_folder(&self, problem: &str) -> PathBuf {
        self.root.join("samples").join(problem)
    }

    pub fn package(&self, name: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.name == name)
    }

    /// The packages that have our metadata or a folder of samples.
    pub fn problems(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| {
            at(&package.manifest, &["package", "metadata", "judge"]).is_some()
                || self.samples_folder(&package.name).is_dir()
        })
    }

    /// The named package, or else the problem in whose crate or samples the user is.
    pub fn chosen(&self, name: Option<&str>) -> Result<Option<&Package>> {
        if let Some(name) = name {
            // A shell completes a problem's name to its folder.
            let folder = normal(&self.here.join(name));
            let by_folder = || self.packages.iter().find(|package| package.folder == folder);
            let names = self.packages.iter().map(|package| package.name.as_str());
            let unknown = || format!("no problem is named `{name}`{}", did_you_mean(name, names));
            return self.package(name).or_else(by_folder).with_context(unknown).map(Some);
        }
        let is_alone = self.packages.len() == 1;
        let around = self.problems().chain(self.packages.iter().filter(|_| is_alone));
        let around = around.filter(|package| {
            self.here.starts_with(&package.folder)
                || self.here.starts_with(self.samples_folder(&package.name))
        });
        Ok(around.max_by_key(|package| package.folder.as_os_str().len()))
    }

    pub fn one_problem(&self, name: Option<&str>) -> Result<Problem> {
        let advice = format!(
            "name a problem, or go to its folder; `{} list` prints them",
            crate::text::tool()
        );
        self.problem(self.chosen(name)?.context(advice)?)
    }

    pub fn problem(&self, package: &Package) -> Result<Problem> {
        let manifest = || format!("in {}", shown(&package.folder.join(MANIFEST)));
        let default_run = at(&package.manifest, &["package", "default-run"]);
        Ok(Problem {
            metadata: metadata_of(package.manifest.raw()).with_context(manifest)?,
            samples: self.samples_folder(&package.name),
            default_run: default_run.and_then(Item::as_str).map(String::from),
            name: package.name.clone(),
            folder: package.folder.clone(),
        })
    }

    /// The package with this Cargo example; the problem's own comes first.
    pub fn owner_of_example(&self, name: &str, problem: &Problem) -> Option<&Package> {
        self.package(&problem.name).into_iter().chain(&self.packages).find(|package| {
            let declared = package.manifest.get("example").and_then(Item::as_array_of_tables);
            let mut names = declared.into_iter().flatten().filter_map(|table| table.get("name"));
            let examples = package.folder.join("examples");
            names.any(|declared| declared.as_str() == Some(name))
                || examples.join(format!("{name}.rs")).is_file()
                || examples.join(name).join("main.rs").is_file()
        })
    }
}

pub fn metadata_of(manifest: &str) -> Result<Metadata> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Tables {
        package: Option<Box<Tables>>,
        metadata: Option<Box<Tables>>,
        judge: Metadata,
    }
    let tables: Tables = toml_edit::de::from_str(manifest)?;
    Ok(tables.package.and_then(|package| package.metadata).unwrap_or_default().judge)
}

fn parse(folder: &Path) -> Result<Document<String>> {
    let path = folder.join(MANIFEST);
    let parse = || anyhow::Ok(Document::parse(std::fs::read_to_string(&path)?)?);
    parse().with_context(|| format!("cannot read {}", shown(&path)))
}

fn at<'a>(manifest: &'a Document<String>, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(manifest.as_item(), |item, key| item.get(key))
}

fn strings<'a>(manifest: &'a Document<String>, key: &str) -> impl Iterator<Item = &'a str> {
    let array = at(manifest, &["workspace", key]).and_then(Item::as_array);
    array.into_iter().flatten().filter_map(|value| value.as_str())
}

fn excludes(manifest: &Document<String>, root: &Path, folder: &Path) -> bool {
    strings(manifest, "exclude").any(|path| folder.starts_with(root.join(path)))
}

/// Without `.` and `..`. `canonicalize` would give Windows a form that globs and Cargo dislike.
fn normal(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut normal, part| {
        if part.as_os_str() != ".." || !normal.pop() {
            normal.push(part);
        }
        normal
    })
}
