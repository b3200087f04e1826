//! The crates of one build, with the features of that build alone.

use super::Target;
use super::build::Build;
use crate::edition::Edition;
use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind, Metadata, Package, PackageId};
use problems::cargo;
use problems::workspace::folder_of;
use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

pub type CrateId = usize;
pub const SOLUTION: CrateId = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Solution,
    /// A path dependency: the user's own code.
    Own,
    ThirdParty,
    ProcMacro,
    /// Left to the judge.
    Provided,
}

pub struct Crate {
    /// The name of the library or program, as code spells it.
    pub name: String,
    pub package: Package,
    pub role: Role,
    pub root: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    /// Each under the name that this crate calls it.
    pub dependencies: Vec<(String, CrateId)>,
    pub in_workspace: bool,
}

pub struct Graph<'a> {
    pub target: &'a Target,
    pub crates: Vec<Crate>,
    pub(super) host: String,
    pub(super) build: OnceCell<Build>,
}

impl<'a> Graph<'a> {
    pub fn new(target: &'a Target, host: &str, provided: &[&str]) -> Result<Self> {
        let folder = folder_of(&target.package);
        let resolved = if is_plain(target) {
            None
        } else {
            let (metadata, tree) = std::thread::scope(|threads| {
                let tree = threads.spawn(|| feature_tree(target));
                (
                    cargo::metadata(folder, ["--filter-platform", host]),
                    tree.join().expect("it does not panic"),
                )
            });
            Some((metadata?, tree?))
        };
        let metadata = resolved.as_ref().map_or(&target.workspace.cargo, |(metadata, _)| metadata);
        let tree = resolved.as_ref().map(|(_, tree)| tree.as_str());
        let mut graph =
            Self { target, crates: Vec::new(), host: host.into(), build: OnceCell::new() };
        let mut walk = Walk { metadata, tree, provided, libraries: HashMap::new() };
        walk.add(&mut graph, &metadata[&target.package.id], &target.program)?;
        Ok(graph)
    }

    /// For each crate, itself and all that it depends on: the crates whose types it can meet.
    pub fn sees(&self) -> Vec<BTreeSet<CrateId>> {
        let closure = |user: CrateId| {
            let (mut seen, mut pending) = (BTreeSet::new(), vec![user]);
            while let Some(id) = pending.pop() {
                if seen.insert(id) {
                    pending
                        .extend(self.crates[id].dependencies.iter().map(|&(_, library)| library));
                }
            }
            seen
        };
        (0..self.crates.len()).map(closure).collect()
    }
}

impl Crate {
    pub fn folder(&self) -> &Path {
        folder_of(&self.package)
    }
}

/// Whether the program needs only members of its workspace, with no features or platforms to
/// settle. Then the manifests say it all, and not asking Cargo again halves the time.
fn is_plain(target: &Target) -> bool {
    let (mut seen, mut pending) =
        (BTreeSet::new(), vec![(&target.package, target.program.is_example())]);
    while let Some((package, is_example)) = pending.pop() {
        if !package.features.is_empty() {
            return false;
        }
        for dependency in package.dependencies.iter().filter(|it| is_used(it.kind, is_example)) {
            match member(&target.workspace.cargo, dependency)
                .filter(|_| dependency.target.is_none())
            {
                Some(member) => pending.extend(seen.insert(&member.id).then_some((member, false))),
                None => return false,
            }
        }
    }
    true
}

fn is_used(kind: DependencyKind, is_example: bool) -> bool {
    kind == DependencyKind::Normal || kind == DependencyKind::Development && is_example
}

fn member<'a>(members: &'a Metadata, dependency: &Dependency) -> Option<&'a Package> {
    let folder = dependency.path.as_deref()?;
    members.packages.iter().find(|package| package.manifest_path.parent() == Some(folder))
}

/// `cargo metadata` unifies features over the workspace; `cargo tree` gives those of one build.
fn feature_tree(target: &Target) -> Result<String> {
    let edges = if target.program.is_example() {
        "normal,dev,no-proc-macro"
    } else {
        "normal,no-proc-macro"
    };
    let mut command = cargo::command("tree", folder_of(&target.package));
    command.args(["--package", &target.package.id.repr, "--edges", edges]);
    cargo::output(command.args(["--prefix", "none", "--format", "{f}|{p} "]))
}

struct Walk<'a> {
    metadata: &'a Metadata,
    /// `None` where no crate has features.
    tree: Option<&'a str>,
    provided: &'a [&'a str],
    libraries: HashMap<&'a PackageId, CrateId>,
}

impl<'a> Walk<'a> {
    fn add(
        &mut self,
        graph: &mut Graph,
        package: &'a Package,
        target: &cargo_metadata::Target,
    ) -> Result<CrateId> {
        let id = graph.crates.len();
        let name = target.name.replace('-', "_");
        let is_provided =
            |given: &&str| *given == package.name.as_str() || given.replace('-', "_") == name;
        let role = match () {
            _ if id == SOLUTION => Role::Solution,
            _ if self.provided.iter().any(is_provided) => Role::Provided,
            _ if target.is_proc_macro() => Role::ProcMacro,
            _ if package.source.is_some() => Role::ThirdParty,
            _ => Role::Own,
        };
        graph.crates.push(Crate {
            name,
            package: package.clone(),
            role,
            root: target.src_path.clone().into(),
            edition: Edition(target.edition.as_str().parse()?),
            features: self.features(package).unwrap_or_default(),
            dependencies: Vec::new(),
            in_workspace: self.metadata.workspace_members.contains(&package.id),
        });
        if id != SOLUTION {
            self.libraries.insert(&package.id, id);
        }
        if matches!(role, Role::Provided | Role::ProcMacro) {
            return Ok(id);
        }
        let is_used = |kind| is_used(kind, target.is_example());
        let mut named: Vec<_> = match &self.metadata.resolve {
            Some(resolve) => (resolve[&package.id].deps.iter())
                .filter(|edge| edge.dep_kinds.iter().any(|info| is_used(info.kind)))
                .map(|edge| (edge.name.clone(), &self.metadata[&edge.pkg]))
                .collect(),
            None => (package.dependencies.iter().filter(|dependency| is_used(dependency.kind)))
                .filter_map(|dependency| {
                    let member = member(self.metadata, dependency)?;
                    let name = dependency.rename.as_ref().unwrap_or(&library(member)?.name);
                    Some((name.replace('-', "_"), member))
                })
                .collect(),
        };
        if let (SOLUTION, Some(own)) = (id, library(package)) {
            named.push((own.name.replace('-', "_"), package));
        }
        for (name, dependency) in named {
            let Some(target) = library(dependency) else { continue };
            if target.is_proc_macro() || self.features(dependency).is_some() {
                let known = self.libraries.get(&dependency.id).copied();
                let library = known.map_or_else(|| self.add(graph, dependency, target), Ok)?;
                graph.crates[id].dependencies.push((name, library));
            }
        }
        Ok(id)
    }

    /// `None` if the package is no part of this build.
    fn features(&self, package: &Package) -> Option<BTreeSet<String>> {
        let Some(tree) = self.tree else { return Some(BTreeSet::new()) };
        let mut title = format!("{} v{} ", package.name, package.version);
        let lines = || tree.lines().filter_map(|line| line.split_once('|'));
        let by_version = lines().find(|(_, shown)| shown.starts_with(&title));
        // A path dependency may share its name and version with one from a registry.
        if package.source.is_none() {
            title += &format!("({}) ", package.manifest_path.parent()?);
        }
        let exact = lines().find(|(_, shown)| {
            shown.trim_end_matches([' ', '(', '*', ')']) == title.trim_end_matches([' ', ')'])
        });
        Some(
            exact
                .or(by_version)?
                .0
                .split(',')
                .filter(|name| !name.is_empty())
                .map(String::from)
                .collect(),
        )
    }
}

fn library(package: &Package) -> Option<&cargo_metadata::Target> {
    let mut targets = package.targets.iter();
    targets.find(|target| {
        target.is_lib() || target.is_rlib() || target.is_dylib() || target.is_proc_macro()
    })
}
