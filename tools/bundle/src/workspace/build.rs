//! What only a Cargo build can tell: build-script results, the files of provided crates and
//! procedural macros, and the program's IR.

use super::{BUNDLED, CrateId, Graph, LEAN, Role, SOLUTION};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, BuildScript, Message, PackageId};
use problems::cargo;
use problems::workspace::folder_of;
use std::collections::BTreeSet;
use std::ffi::OsString;

/// Our own, so that clearing a stale build costs the user none of theirs.
const PROFILE: &str = "bundle";

const VARIABLES: &str = "OUT_DIR CARGO_BIN_NAME CARGO_CRATE_NAME CARGO_MANIFEST_DIR \
    CARGO_MANIFEST_PATH CARGO_PKG_NAME CARGO_PKG_VERSION CARGO_PKG_VERSION_MAJOR \
    CARGO_PKG_VERSION_MINOR CARGO_PKG_VERSION_PATCH CARGO_PKG_VERSION_PRE CARGO_PKG_AUTHORS \
    CARGO_PKG_DESCRIPTION CARGO_PKG_HOMEPAGE CARGO_PKG_LICENSE CARGO_PKG_LICENSE_FILE \
    CARGO_PKG_README CARGO_PKG_REPOSITORY CARGO_PKG_RUST_VERSION";

pub(super) struct Build {
    scripts: Vec<BuildScript>,
    artifacts: Vec<Artifact>,
    stderr: String,
}

/// Cargo's build of the program as LLVM IR, a text for each crate.
pub struct CargosIr {
    /// The program's own is first.
    pub inlined: Vec<String>,
    /// The crates that are left to the judge, and what they are built on.
    pub provided: Vec<String>,
    /// What gives rustc this build of them.
    pub extern_flags: Vec<OsString>,
}

impl Graph<'_> {
    /// The build to IR with the judge's cfgs. It runs once, and only when asked.
    fn build(&self) -> Result<&Build> {
        if let Some(build) = self.build.get() {
            return Ok(build);
        }
        let build = self.build_to_ir(self.judges_cfgs())?;
        Ok(self.build.get_or_init(|| build))
    }

    /// An optimised build that can be linked, which only provided crates need.
    fn linked_build(&self) -> Result<&Build> {
        if let Some(build) = self.linked_build.get() {
            return Ok(build);
        }
        let build = self.run_cargo("build", None)?;
        Ok(self.linked_build.get_or_init(|| build))
    }

    fn judges_cfgs(&self) -> &'static [&'static str] {
        self.platform.judge.map_or(&[], |judge| judge.cfgs)
    }

    fn build_to_ir(&self, cfgs: &[&str]) -> Result<Build> {
        let cfgs =
            cfgs.iter().copied().chain([BUNDLED]).chain(self.platform.is_lean.then_some(LEAN));
        let mut flags = Vec::from_iter(crate::ir::FLAGS.map(String::from));
        flags.extend(
            cfgs.map(|cfg| format!("--cfg={cfg}")).chain(["-Cdebug-assertions=off".into()]),
        );
        self.run_cargo("check", Some(flags))
    }

    /// Errors in the code are left to our own check. `rustflags` outrank all of the user's own.
    fn run_cargo(&self, subcommand: &str, rustflags: Option<Vec<String>>) -> Result<Build> {
        let (package, program) = (&self.target.package, &self.target.program);
        let cargo = |subcommand| {
            let mut cargo = cargo::command(subcommand, folder_of(package));
            // Naming the target sets its files, and its flags, apart from those of build scripts.
            cargo.args(["--color=never", "--target", self.platform.host, "--profile", PROFILE]);
            for setting in
                ["inherits='release'", "lto=false", "panic='unwind'", "incremental=false"]
            {
                cargo.arg(format!("--config=profile.{PROFILE}.{setting}"));
            }
            cargo.envs(
                rustflags.iter().map(|flags| ("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))),
            );
            cargo
        };
        let mut command = cargo(subcommand);
        command.args(["--package", &package.id.repr, "--keep-going", "--message-format=json"]);
        command.args(cargo::target_flags(program));
        let built =
            problems::build::fresh(&self.target.workspace, &mut command, &mut cargo("clean"))?;
        let mut build = Build { scripts: Vec::new(), artifacts: Vec::new(), stderr: built.stderr };
        for message in built.messages {
            match message {
                Message::BuildScriptExecuted(script) => build.scripts.push(script),
                Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                Message::CompilerMessage(said)
                    if said.target.is_custom_build() || said.target.is_proc_macro() =>
                {
                    build.stderr += said.message.rendered.as_deref().unwrap_or_default();
                }
                _ => {}
            }
        }
        Ok(build)
    }

    /// Under these cfgs, besides those that every bundle has.
    pub fn ir(
        &self,
        cfgs: &[&str],
        inlined: &[CrateId],
        provided: &BTreeSet<CrateId>,
    ) -> Result<CargosIr> {
        let other;
        let build = if cfgs == self.judges_cfgs() {
            self.build()?
        } else {
            other = self.build_to_ir(cfgs)?;
            &other
        };
        let is_program = |artifact: &Artifact| artifact.target == self.target.program;
        let mut artifacts = Vec::from_iter(
            build
                .artifacts
                .iter()
                .filter(|it| it.filenames.iter().any(|file| self.is_for_target(file))),
        );
        artifacts.sort_by_key(|artifact| !is_program(artifact));
        let cause = build.stderr.lines().find(|line| line.starts_with("error")).unwrap_or_default();
        ensure!(
            artifacts.first().is_some_and(|first| is_program(first)),
            "Cargo cannot build it: {cause}"
        );

        let mut ir = CargosIr {
            inlined: Vec::new(),
            provided: Vec::new(),
            extern_flags: self.externs_in(build, provided)?,
        };
        for artifact in artifacts {
            let metadata = &artifact.filenames[0];
            let name = metadata.file_stem().unwrap_or_default();
            let file =
                metadata.with_file_name(format!("{}.ll", name.strip_prefix("lib").unwrap_or(name)));
            let is_inlined =
                inlined.iter().any(|&id| self.crates[id].package.id == artifact.package_id);
            // What is neither may still hold the instance of a generic function that others share.
            let texts =
                if is_inlined || provided.is_empty() { &mut ir.inlined } else { &mut ir.provided };
            texts.push(
                std::fs::read_to_string(&file).with_context(|| format!("cannot read {file}"))?,
            );
        }
        Ok(ir)
    }

    fn is_for_target(&self, path: &cargo_metadata::camino::Utf8Path) -> bool {
        path.iter().zip(path.iter().skip(1)).any(|pair| pair == (self.platform.host, PROFILE))
    }

    pub fn build_script(&self, id: CrateId) -> Result<Option<&BuildScript>> {
        let package = &self.crates[id].package;
        if !package.targets.iter().any(|target| target.is_custom_build()) {
            return Ok(None);
        }
        let build = self.build()?;
        let mut scripts = build.scripts.iter();
        let is_for_host = self.crates[id].role == Role::ProcMacro;
        let script = scripts.find(|script| {
            script.package_id == package.id && self.is_for_target(&script.out_dir) != is_for_host
        });
        let failed = || {
            format!("the build script of `{}` did not run:\n{}", package.name, build.stderr.trim())
        };
        script.with_context(failed).map(Some)
    }

    /// The variable as Cargo would set it for the crate.
    pub fn cargo_variable(&self, id: CrateId, name: &str) -> Result<Option<String>> {
        let krate = &self.crates[id];
        let package = &krate.package;
        let script = self.build_script(id)?;
        if let Some((_, value)) =
            script.and_then(|script| script.env.iter().rfind(|(key, _)| key == name))
        {
            return Ok(Some(value.clone()));
        }
        fn or_empty(value: &Option<impl ToString>) -> String {
            value.as_ref().map(ToString::to_string).unwrap_or_default()
        }
        Ok(Some(match name {
            "OUT_DIR" => return Ok(script.map(|script| script.out_dir.to_string())),
            "CARGO_BIN_NAME" if id == SOLUTION => self.target.program.name.clone(),
            "CARGO_CRATE_NAME" => krate.name.clone(),
            "CARGO_MANIFEST_DIR" => krate.folder().display().to_string(),
            "CARGO_MANIFEST_PATH" => package.manifest_path.to_string(),
            "CARGO_PKG_NAME" => package.name.to_string(),
            "CARGO_PKG_VERSION" => package.version.to_string(),
            "CARGO_PKG_VERSION_MAJOR" => package.version.major.to_string(),
            "CARGO_PKG_VERSION_MINOR" => package.version.minor.to_string(),
            "CARGO_PKG_VERSION_PATCH" => package.version.patch.to_string(),
            "CARGO_PKG_VERSION_PRE" => package.version.pre.to_string(),
            "CARGO_PKG_AUTHORS" => package.authors.join(":"),
            "CARGO_PKG_DESCRIPTION" => or_empty(&package.description),
            "CARGO_PKG_HOMEPAGE" => or_empty(&package.homepage),
            "CARGO_PKG_LICENSE" => or_empty(&package.license),
            "CARGO_PKG_LICENSE_FILE" => or_empty(&package.license_file),
            "CARGO_PKG_README" => or_empty(&package.readme),
            "CARGO_PKG_REPOSITORY" => or_empty(&package.repository),
            "CARGO_PKG_RUST_VERSION" => or_empty(&package.rust_version),
            _ => return cargo::configured_variable(folder_of(&self.target.package), name),
        }))
    }

    /// The variables that Cargo sets while it compiles the crate.
    pub fn cargo_variables(&self, id: CrateId) -> Result<Vec<(String, String)>> {
        let mut variables = self.build_script(id)?.map(|it| it.env.clone()).unwrap_or_default();
        for name in VARIABLES.split_whitespace() {
            variables.extend(self.cargo_variable(id, name)?.map(|value| (name.into(), value)));
        }
        Ok(variables)
    }

    /// Cargo's build of a procedural macro's crate, and the flags with which rustc builds it again.
    pub fn macro_build(&self, id: CrateId) -> Result<(&Artifact, Vec<String>)> {
        let (krate, build) = (&self.crates[id], self.build()?);
        let for_host = |package: &PackageId| {
            build.artifacts.iter().find(|artifact| {
                artifact.package_id == *package
                    && !artifact.target.is_custom_build()
                    && !artifact.filenames.iter().any(|file| self.is_for_target(file))
            })
        };
        let own = for_host(&krate.package.id).with_context(|| {
            format!("Cargo did not build `{}`:\n{}", krate.package.name, build.stderr.trim())
        })?;
        let mut flags = vec![format!("--edition={}", krate.edition), "--extern=proc_macro".into()];
        flags.extend(own.features.iter().map(|name| format!("--cfg=feature={name:?}")));
        let probed = self.build_script(id)?.into_iter().flat_map(|script| &script.cfgs);
        flags.extend(probed.map(|cfg| format!("--cfg={cfg}")));
        flags.push(format!("-Cdebug-assertions={}", own.profile.debug_assertions));
        flags.push(format!("-Coverflow-checks={}", own.profile.overflow_checks));
        flags.extend(build.search_flags());
        for (name, package) in &krate.macro_dependencies {
            flags.extend(
                for_host(package).into_iter().flat_map(|artifact| extern_flags(name, artifact)),
            );
        }
        Ok((own, flags))
    }

    /// The flags that give rustc our own builds of the crates that the judge provides.
    pub fn extern_flags(&self, provided: &BTreeSet<CrateId>) -> Result<Vec<OsString>> {
        if provided.is_empty() {
            Ok(Vec::new())
        } else {
            self.externs_in(self.linked_build()?, provided)
        }
    }

    fn externs_in(&self, build: &Build, provided: &BTreeSet<CrateId>) -> Result<Vec<OsString>> {
        let mut flags = Vec::new();
        for krate in provided.iter().map(|&id| &self.crates[id]) {
            let is_ours = |artifact: &&Artifact| {
                artifact.package_id == krate.package.id
                    && !artifact.target.is_custom_build()
                    && (artifact.target.is_proc_macro()
                        || artifact.filenames.iter().all(|file| self.is_for_target(file)))
            };
            let artifact = build.artifacts.iter().find(is_ours).with_context(|| {
                format!("Cargo did not build `{}`:\n{}", krate.name, build.stderr.trim())
            })?;
            flags.extend(extern_flags(&krate.name, artifact));
        }
        if !provided.is_empty() {
            flags.extend(build.search_flags());
        }
        Ok(flags.into_iter().map(OsString::from).collect())
    }
}

impl Build {
    /// Where rustc finds the crates behind a crate. Cargo may give each a folder of its own.
    fn search_flags(&self) -> BTreeSet<String> {
        let libraries = self.artifacts.iter().filter(|artifact| !artifact.target.is_custom_build());
        let folders =
            libraries.flat_map(|artifact| &artifact.filenames).filter_map(|it| it.parent());
        folders.map(|folder| format!("-Ldependency={folder}")).collect()
    }
}

/// An `.rlib` may leave its metadata to the `.rmeta` beside it.
fn extern_flags(name: &str, artifact: &Artifact) -> Vec<String> {
    let is_crate =
        |extension| ["rlib", "rmeta", std::env::consts::DLL_EXTENSION].contains(&extension);
    let files = artifact.filenames.iter().filter(|file| file.extension().is_some_and(is_crate));
    files.map(|file| format!("--extern={name}={file}")).collect()
}
