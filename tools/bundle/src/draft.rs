//! From the crates to a text in the submission's edition: analyse, expand, emit, editions.

use crate::analyse::{Facts, Guidance, analyse};
use crate::compiler::{Compiler, Rustc};
use crate::edition::Edition;
use crate::emit::{Emitted, Text, emit};
use crate::expand;
use crate::workspace::{CrateId, Graph};
use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;

/// How deep macros that have to be expanded may call one another.
const MOST_EXPANSIONS: usize = 32;

pub struct Drafter<'a> {
    pub graph: &'a Graph<'a>,
    pub edition: Edition,
    pub current: &'a Rustc,
}

pub struct Draft {
    pub text: Text,
    /// The module that each inlined crate has become.
    pub modules: BTreeMap<CrateId, String>,
    /// The crates that are left to the judge and are used.
    pub provided: BTreeSet<CrateId>,
    /// What gives rustc our builds of them.
    pub extern_flags: Vec<OsString>,
    /// What may remain of the difference between editions.
    pub doubt: Option<String>,
    /// Whether the editions needed any change or warning.
    editions_matter: bool,
}

impl<'a> Drafter<'a> {
    /// The facts once all macros that cannot stay calls are expanded.
    pub fn expanded(&self, mut guidance: Guidance) -> Result<Facts<'a>> {
        for round in 1.. {
            let facts = analyse(self.graph, guidance)?;
            if let Some(call) =
                facts.reached.invocations.first().filter(|_| round > MOST_EXPANSIONS)
            {
                let place = facts.program.sources.place(call.name);
                bail!(
                    "{place}: procedural macros call one another more than {MOST_EXPANSIONS} deep"
                );
            }
            let overlays = expand::overlays(&facts)?;
            if overlays.is_empty() {
                return Ok(facts);
            }
            let expansions = expand::expansions(&facts);
            guidance = facts.program.guidance;
            guidance.overlays.extend(overlays);
            guidance.expansions.extend(expansions);
        }
        unreachable!("the rounds end with the facts or a refusal")
    }

    pub fn draft(&self, facts: &Facts) -> Result<Draft> {
        let mut draft = self.emitted(facts)?;
        let length = draft.text.as_str().len();
        draft.doubt = self.compiler(facts, &draft, self.current).align_editions(&mut draft.text)?;
        draft.editions_matter = draft.doubt.is_some() || draft.text.as_str().len() != length;
        Ok(draft)
    }

    /// A draft of less of the same program, whose editions need no more work than the whole did.
    pub fn redraft(&self, facts: &Facts, whole: &Draft) -> Result<Draft> {
        if whole.editions_matter { self.draft(facts) } else { self.emitted(facts) }
    }

    fn emitted(&self, facts: &Facts) -> Result<Draft> {
        let Emitted { text, modules, provided } = emit(facts, self.edition)?;
        let extern_flags = self.graph.extern_flags(&provided)?;
        Ok(Draft { text, modules, provided, extern_flags, doubt: None, editions_matter: false })
    }

    pub fn compiler<'c, 'f>(
        &'c self,
        facts: &'c Facts<'f>,
        draft: &Draft,
        judges: &'c Rustc,
    ) -> Compiler<'c, 'f> {
        let cfgs = self.graph.platform.judge.into_iter().flat_map(|judge| judge.cfgs);
        let cfgs = cfgs.map(|cfg| OsString::from(format!("--cfg={cfg}")));
        Compiler {
            program: &facts.program,
            reached: &facts.reached,
            edition: self.edition,
            flags: cfgs.chain(draft.extern_flags.iter().cloned()).collect(),
            has_provided_crates: !draft.provided.is_empty(),
            current: self.current,
            judges,
        }
    }
}
