//! From the crates to a text in the submission's edition: analyse, expand, emit, editions, trim.

use crate::analyse::{Facts, Guidance, Kind, analyse};
use crate::compiler::{Compiler, Rustc};
use crate::edition::Edition;
use crate::emit::{Emitted, Text, emit};
use crate::expand;
use crate::workspace::{CrateId, Graph, SOLUTION};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::ffi::OsString;

/// How deep macros that have to be expanded may call one another.
const MOST_EXPANSIONS: usize = 32;

pub struct Drafter<'a> {
    pub graph: &'a Graph<'a>,
    pub edition: Edition,
    pub current: &'a Rustc,
    pub trims: bool,
}

pub struct Draft {
    pub text: Text,
    /// The crates that are left to the judge and are used.
    pub provided: BTreeSet<CrateId>,
    /// What gives rustc our builds of them.
    pub extern_flags: Vec<OsString>,
    /// What may remain of the difference between editions.
    pub doubt: Option<String>,
    /// Whether the editions needed any change or warning.
    is_aligned: bool,
}

/// Work on a draft that is likely to be the last, done while rustc confirms that.
pub type Meanwhile<'m> = &'m dyn Fn(&Facts, &Draft);

impl Drafter<'_> {
    /// Gives the smallest draft, and its facts, to `finish`.
    pub fn with_best<T>(
        &self,
        keeps_all: bool,
        meanwhile: Meanwhile,
        finish: impl FnOnce(&Facts, Draft) -> Result<T>,
    ) -> Result<T> {
        let mut guidance = Guidance::default();
        guidance.keeps_all = keeps_all;
        for round in 1.. {
            let mut facts = analyse(self.graph, &guidance)?;
            let overlays = expand::overlays(&facts)?;
            if let Some(call) =
                facts.reached.invocations.first().filter(|_| round > MOST_EXPANSIONS)
            {
                let place = facts.program.sources.place(call.name);
                bail!(
                    "{place}: procedural macros call one another more than {MOST_EXPANSIONS} deep"
                );
            }
            if !overlays.is_empty() {
                guidance.overlays.extend(overlays);
                continue;
            }
            let draft = self.trimmed(&mut facts, meanwhile)?;
            // Written out, a macro's items can be pruned; but what stays of them may be longer.
            if let Some(spreading) = self.spreading(&facts)
                && let Ok(mut other_facts) = analyse(self.graph, &spreading)
                && other_facts.reached.invocations.is_empty()
                && let Ok(other) = self.trimmed(&mut other_facts, &|_, _| {})
                && other.text.as_str().len() < draft.text.as_str().len()
            {
                return finish(&other_facts, other);
            }
            return finish(&facts, draft);
        }
        unreachable!("the rounds end with a draft or a refusal")
    }

    fn trimmed(&self, facts: &mut Facts, meanwhile: Meanwhile) -> Result<Draft> {
        let draft = self.draft(facts, true)?;
        if self.trims { self.trim(facts, draft, meanwhile) } else { Ok(draft) }
    }

    /// The guidance that spreads the libraries' live macro calls, if there are any.
    fn spreading(&self, Facts { program, reached }: &Facts) -> Option<Guidance> {
        let mut spreading = None;
        for &node in reached.live.keys().filter(|_| !program.guidance.keeps_all) {
            let info = &program.nodes[node];
            if let (Kind::Call { expanded: true }, Some(call)) = (&info.kind, info.extent)
                && program.crate_of(node) != SOLUTION
                && !info.site.whole
            {
                spreading
                    .get_or_insert_with(|| program.guidance.clone())
                    .spread(call, &program.sources);
            }
        }
        spreading
    }

    /// A draft of less of the same program, whose editions need no more work than the whole did.
    pub fn redraft(&self, facts: &Facts, whole: &Draft) -> Result<Draft> {
        self.draft(facts, whole.is_aligned)
    }

    fn draft(&self, facts: &Facts, aligns: bool) -> Result<Draft> {
        let Emitted { text, provided } = emit(facts, self.edition)?;
        let extern_flags = self.graph.extern_flags(&provided)?;
        let mut draft = Draft { text, provided, extern_flags, doubt: None, is_aligned: false };
        if aligns {
            let length = draft.text.as_str().len();
            draft.doubt =
                self.compiler(facts, &draft, self.current).align_editions(&mut draft.text)?;
            draft.is_aligned = draft.doubt.is_some() || draft.text.as_str().len() != length;
        }
        Ok(draft)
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
            current: self.current,
            judges,
        }
    }
}
