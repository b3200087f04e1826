//! Drops the methods and impls that the program never runs.
//!
//! Analysis has no types, so a call keeps every method of its name, and a trait keeps all its impls.
//! rustc has types. We ask it which functions it instantiates, reach again without the others, and
//! take back whatever it then misses. The result stands only if rustc instantiates exactly the same
//! functions from it.

mod instantiated;
mod unused;

use crate::analyse::{Facts, Instances};
use crate::draft::{Draft, Drafter, Meanwhile};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use instantiated::Instance;
use std::collections::BTreeSet;
use std::ffi::OsString;

/// What is taken back may need more: each supertrait costs a round.
const MOST_ROUNDS: usize = 16;
/// Each setting of the open cfgs costs a build.
const MOST_SWITCHES: usize = 2;

impl Drafter<'_> {
    /// `facts` are left as those of the draft that is given back.
    pub fn trim(&self, facts: &mut Facts, whole: Draft, meanwhile: Meanwhile) -> Result<Draft> {
        let switches: Vec<_> =
            facts.reached.open_cfgs.iter().filter(|it| is_switch(it)).cloned().collect();
        if facts.program.guidance.keeps_all
            || whole.text.crates().len() == 1
            || switches.len() > MOST_SWITCHES
        {
            return Ok(whole);
        }
        let Ok(wanted) = self.instances(&whole, &switches, || {})? else { return Ok(whole) };
        let mut sorted = unused::sorted(facts, &wanted);
        if sorted.unused.is_empty() {
            return Ok(whole);
        }
        for round in 0..MOST_ROUNDS {
            facts.reach_again(&sorted)?;
            if !facts.reached.open_cfgs.iter().all(|name| is_switch(name) || self.is_as_here(name))
            {
                break;
            }
            let draft = self.redraft(facts, &whole);
            let guess = |draft| {
                if round == 0 {
                    meanwhile(facts, draft);
                }
            };
            match draft.as_ref().map(|draft| self.instances(draft, &switches, || guess(draft))) {
                Ok(Ok(Ok(found))) if found == wanted => return draft,
                Ok(Ok(Err(errors))) if unused::restore(&facts.program, &mut sorted, &errors) => {}
                _ => break,
            }
        }
        facts.reach_again(&Instances::default())?;
        Ok(whole)
    }

    /// Whether a cfg of the machine is known to be the same on the judge.
    fn is_as_here(&self, name: &str) -> bool {
        let system = self.graph.platform.judge.and_then(|judge| judge.system);
        name != "target_feature" && system.is_some_and(|it| it.target() == self.current.host)
    }

    /// What is instantiated under any setting of the switches, or else the errors.
    fn instances(
        &self,
        draft: &Draft,
        switches: &[String],
        meanwhile: impl FnOnce(),
    ) -> Result<Result<BTreeSet<Instance>, Vec<Diagnostic>>> {
        let mut settings = Vec::new();
        for setting in 0..1 << switches.len() {
            let mut flags = draft.extern_flags.clone();
            // Unless it is a switch, it is on: `debug_assert!` then counts too.
            let mut has_assertions = true;
            for (bit, name) in switches.iter().enumerate() {
                match (name.as_str(), setting >> bit & 1 == 1) {
                    ("debug_assertions", is_on) => has_assertions = is_on,
                    (_, true) => flags.push(OsString::from(format!("--cfg={name}"))),
                    (_, false) => {}
                }
            }
            flags.push(format!("-Cdebug-assertions={has_assertions}").into());
            settings.push(flags);
        }
        let (rustc, text, edition) = (self.current, draft.text.as_str(), self.edition);
        let build = |flags: &Vec<_>| rustc.llvm_ir(text, edition, flags);
        let builds = std::thread::scope(|threads| {
            let builds = threads.spawn(|| settings.iter().map(build).collect::<Vec<_>>());
            meanwhile();
            builds.join().expect("it does not panic")
        });
        let mut all = BTreeSet::new();
        for build in builds {
            match build? {
                Ok(ir) => all.extend(instantiated::instances(&ir, &draft.text)),
                Err(errors) => return Ok(Err(errors)),
            }
        }
        Ok(Ok(all))
    }
}

/// Whether we can set a cfg for a build here.
fn is_switch(name: &str) -> bool {
    !name.starts_with("target_") && !["unix", "windows", "panic", "overflow_checks"].contains(&name)
}
