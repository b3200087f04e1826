//! Drops the methods and impls that the program never runs.
//!
//! Analysis has no types, so a call keeps every method of its name, and a trait keeps all its impls.
//! rustc has types. We ask it which functions it instantiates, reach again without the others, and
//! take back whatever it then misses. The result stands only if it is the same program.

mod unused;

use crate::analyse::Facts;
use crate::compiler::{Comparison, IrBuild};
use crate::draft::{Draft, Drafter};
use crate::ir::{Difference, Editions};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;
use std::ffi::OsString;

/// What is taken back may need more: each supertrait costs a round.
const MOST_ROUNDS: usize = 16;
/// Each setting of the open cfgs costs a build.
const MOST_SWITCHES: usize = 2;

pub struct Trimmer<'a> {
    drafter: &'a Drafter<'a>,
    /// The open cfgs that we can set for a build here.
    switches: Vec<String>,
}

/// After the last two, the facts no longer describe the untrimmed draft.
pub enum Trimmed {
    Needless,
    Smaller(Draft),
    Abandoned,
    /// It would be another program, from this place in the file on.
    Different(String),
}

impl<'a> Trimmer<'a> {
    pub fn new(drafter: &'a Drafter<'a>, facts: &Facts) -> Self {
        let switches = facts.reached.open_cfgs.iter().filter(|it| is_switch(it)).cloned().collect();
        Self { drafter, switches }
    }

    pub fn trim(&self, facts: &mut Facts, whole: &Draft) -> Result<Trimmed> {
        if whole.text.crates().len() == 1 || self.switches.len() > MOST_SWITCHES {
            return Ok(Trimmed::Needless);
        }
        let Ok(before) = self.builds(whole)? else { return Ok(Trimmed::Needless) };
        let functions = before.iter().flat_map(|build| build.module.functions());
        let instantiated: BTreeSet<_> =
            functions.map(|it| (whole.text.origin(it.line), it.name)).collect();
        let mut instances = unused::classify(facts, &instantiated);
        if instantiated.is_empty() || instances.unused.is_empty() {
            return Ok(Trimmed::Needless);
        }
        for _ in 0..MOST_ROUNDS {
            let is_visible = |name: &String| is_switch(name) || self.is_as_here(name);
            if facts.reach_again(&instances).is_err()
                || !facts.reached.open_cfgs.iter().all(is_visible)
            {
                break;
            }
            let Ok(draft) = self.drafter.redraft(facts, whole) else { break };
            match self.builds(&draft)? {
                Ok(after) => return compared(&before, &after, facts, draft),
                Err(errors) if unused::restore(&facts.program, &mut instances, &errors) => {}
                Err(_) => break,
            }
        }
        Ok(Trimmed::Abandoned)
    }

    /// Whether a cfg of the machine is known to be the same on the judge.
    fn is_as_here(&self, name: &str) -> bool {
        let system = self.drafter.graph.platform.judge.and_then(|judge| judge.system);
        name != "target_feature"
            && system.is_some_and(|it| it.target() == self.drafter.current.host)
    }

    /// A build for each setting of the switches, or else the errors.
    fn builds(&self, draft: &Draft) -> Result<Result<Vec<IrBuild<'a>>, Vec<Diagnostic>>> {
        let mut builds = Vec::new();
        for setting in 0..1 << self.switches.len() {
            let mut flags = draft.extern_flags.clone();
            // Unless it is a switch, it is on: `debug_assert!` then counts too.
            let mut has_assertions = true;
            for (bit, name) in self.switches.iter().enumerate() {
                match (name.as_str(), setting >> bit & 1 == 1) {
                    ("debug_assertions", is_on) => has_assertions = is_on,
                    (_, true) => flags.push(OsString::from(format!("--cfg={name}"))),
                    (_, false) => {}
                }
            }
            flags.push(format!("-Cdebug-assertions={has_assertions}").into());
            match IrBuild::new(
                self.drafter.current,
                draft.text.as_str(),
                self.drafter.edition,
                flags,
            )? {
                Ok(build) => builds.push(build),
                Err(errors) => return Ok(Err(errors)),
            }
        }
        Ok(Ok(builds))
    }
}

/// Both drafts have one edition, so they can be compared exactly.
fn compared(before: &[IrBuild], after: &[IrBuild], facts: &Facts, draft: Draft) -> Result<Trimmed> {
    for (before, after) in before.iter().zip(after) {
        match after.compare(&[&before.module], &[], &Editions::default())? {
            Comparison::Same(_) => {}
            Comparison::Unreadable => return Ok(Trimmed::Abandoned),
            Comparison::Different(Difference { function, line }) => {
                return Ok(Trimmed::Different(draft.text.place_in(
                    &function,
                    line,
                    &facts.program.sources,
                )));
            }
        }
    }
    Ok(Trimmed::Smaller(draft))
}

/// Whether we can set a cfg for a build here.
fn is_switch(name: &str) -> bool {
    !name.starts_with("target_") && !["unix", "windows", "panic", "overflow_checks"].contains(&name)
}
