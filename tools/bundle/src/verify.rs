//! Shows that the file is the same program as Cargo's build, with the same cfgs on both sides.

use crate::analyse::Facts;
use crate::compiler::{Comparison, IrBuild, Rustc};
use crate::draft::Draft;
use crate::edition::Edition;
use crate::emit::Text;
use crate::ir::{Difference, Editions, Likeness, Module};
use crate::workspace::{CrateId, SOLUTION};
use anyhow::{Result, bail};
use problems::judges::JUDGES;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt;

pub struct Verifier<'a, 'f> {
    pub facts: &'a Facts<'f>,
    pub draft: &'a Draft,
    pub edition: Edition,
    /// The one that Cargo uses.
    pub rustc: &'a Rustc,
}

pub enum Verdict {
    /// The note that says so.
    Same(String),
    /// Why nothing could be shown.
    Unverified(String),
}

/// The file is another program, from this place on. Perhaps a larger file is not.
#[derive(Debug)]
pub struct NotTheSame(pub String);

impl fmt::Display for NotTheSame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "in one file, this would not be the same program as Cargo's build\n{}\n\
             write that code more plainly; a macro's names are a common cause",
            self.0
        )
    }
}

impl std::error::Error for NotTheSame {}

impl Verifier<'_, '_> {
    /// `minified` is the draft's text after `--minify`.
    pub fn verify(&self, minified: Option<&str>) -> Result<Verdict> {
        let (graph, text) = (self.facts.program.graph, &self.draft.text);
        let (editions, mut likeness) = (self.editions(), Likeness::default());
        let unreadable = format!("the LLVM IR of rustc {} cannot be read", self.rustc.version);
        for cfgs in self.settings() {
            let inlined = Vec::from_iter(text.crates().into_iter().map(|(krate, _)| krate));
            let cargos = match graph.ir(&cfgs, &inlined, &self.draft.provided) {
                Ok(cargos) => cargos,
                Err(error) => return Ok(Verdict::Unverified(format!("{error:#}"))),
            };
            let [own, shared] = [cargos.inlined, cargos.provided]
                .map(|all| Vec::from_iter(all.into_iter().map(Module::without_lines)));
            let (theirs, shared) =
                (Vec::from_iter(own.iter().chain(&shared)), Vec::from_iter(&shared));
            let mut flags = cargos.extern_flags;
            flags.extend(cfgs.iter().map(|cfg| OsString::from(format!("--cfg={cfg}"))));
            flags.push("-Cdebug-assertions=off".into());

            let Ok(ours) = IrBuild::new(self.rustc, text.as_str(), self.edition, flags.clone())?
            else {
                return Ok(Verdict::Unverified(format!(
                    "rustc {} does not build it with the cfgs {cfgs:?}",
                    self.rustc.version
                )));
            };
            match ours.compare(&theirs, &shared, &editions)? {
                Comparison::Same(found) => likeness.add(found),
                Comparison::Unreadable => return Ok(Verdict::Unverified(unreadable)),
                Comparison::Different(Difference { function, line }) => {
                    bail!(NotTheSame(text.place_in(&function, line, &self.facts.program.sources)))
                }
            }
            let Some(minified) = minified else { continue };
            let Ok(small) = IrBuild::new(self.rustc, minified, self.edition, flags)? else {
                bail!("the minified file does not build, which is a bug in bundle");
            };
            match small.compare(
                &[&[&ours.module], &shared[..]].concat(),
                &shared,
                &Editions::default(),
            )? {
                Comparison::Same(found) => likeness.add(found),
                Comparison::Unreadable => return Ok(Verdict::Unverified(unreadable)),
                Comparison::Different(Difference { function, .. }) => {
                    bail!("--minify would change what `{function}` does; bundle without it")
                }
            }
        }
        Ok(Verdict::Same(self.note(&likeness)))
    }

    /// The judge's cfgs. If the judge is not known, those of each judge that the program asks about.
    fn settings(&self) -> BTreeSet<Vec<&'static str>> {
        let judge = self.facts.program.graph.platform.judge;
        let mut settings = BTreeSet::from([judge.map_or(Vec::new(), |judge| judge.cfgs.into())]);
        if judge.is_none_or(|judge| judge.system.is_none()) {
            let is_asked = |cfg: &&str| self.facts.reached.open_cfgs.contains(*cfg);
            settings
                .extend(JUDGES.iter().map(|it| it.cfgs.iter().copied().filter(is_asked).collect()));
        }
        settings
    }

    fn editions(&self) -> Editions {
        let (program, text): (_, &Text) = (&self.facts.program, &self.draft.text);
        let (crates, sources) = (&program.graph.crates, &program.sources);
        let mut editions = Editions::default();
        let captures_otherwise = |krate: CrateId| {
            (crates[krate].edition >= Edition::E2021) != (self.edition >= Edition::E2021)
        };
        for (line, origin) in
            text.lines().enumerate().filter_map(|(line, (_, origin))| Some((line, origin?)))
        {
            let macros = program.guidance.expansions.iter().filter(|it| it.covers(origin, sources));
            let mut authors =
                [sources.author(origin)].into_iter().chain(macros.map(|it| it.macro_crate));
            if let Some(author) = authors.find(|&it| crates[it].edition != self.edition) {
                editions.lines.insert(line, crates[author].package.name.to_string());
                let home = text.crate_at(line);
                let path = if home == SOLUTION {
                    String::new()
                } else {
                    format!("::{}::", self.draft.modules[&home])
                };
                // In the solution, only macros' lines are of another edition, unless all are.
                let is_whole = home != SOLUTION || captures_otherwise(SOLUTION);
                if is_whole && captures_otherwise(author) && !editions.closure_paths.contains(&path)
                {
                    editions.closure_paths.push(path);
                }
            }
            if text.is_fixed(origin) {
                editions.fixed_lines.insert(line);
            }
        }
        editions
    }

    fn note(&self, likeness: &Likeness) -> String {
        let crates = &self.facts.program.graph.crates;
        let mut exceptions = Vec::new();
        if !likeness.outlined.is_empty() {
            let names = Vec::from_iter(likeness.outlined.iter().map(String::as_str)).join(", ");
            exceptions
                .push(format!("what the edition changes in {names} (panics, captures and drops)"));
        }
        if likeness.describes_source {
            exceptions.push("line numbers and the names of files, modules and types".into());
        }
        if !self.draft.provided.is_empty() {
            let names =
                self.draft.provided.iter().map(|&krate| crates[krate].package.name.as_str());
            exceptions
                .push(format!("the judge's own copy of {}", Vec::from_iter(names).join(", ")));
        }
        match exceptions.is_empty() {
            true => "the same program as Cargo's build".into(),
            false => format!(
                "the same program as Cargo's build; not compared: {}",
                exceptions.join("; ")
            ),
        }
    }
}
