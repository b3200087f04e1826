//! Learns what is reached, what each path names and what each macro call makes. It edits
//! nothing.

mod front;
mod macros;
mod reach;

pub use front::{
    Anchor, CallSite, EntryPoint, Expansion, Finding, Guidance, Kind, MacroKind, NodeId, Path,
    Position, Program, ScopeId, Settings, Syntax, Truth,
};
pub use reach::{Instances, Invocation, Link, MacroInput, Reached};

use crate::workspace::{Graph, SOLUTION};
use anyhow::Result;

pub struct Facts<'a> {
    pub program: Program<'a>,
    pub reached: Reached,
}

pub fn analyse<'a>(graph: &'a Graph, guidance: Guidance) -> Result<Facts<'a>> {
    let mut facts = Facts { program: Program::new(graph, guidance), reached: Reached::default() };
    facts.reach_again(&Instances::default())?;
    Ok(facts)
}

impl Facts<'_> {
    /// Nodes keep their numbers, other than those inside functions.
    pub fn reach_again(&mut self, instances: &Instances) -> Result<()> {
        self.program.start_again();
        self.reached = reach::reach(&mut self.program, instances);
        self.program.refusal.take().map_or(Ok(()), Err)
    }

    /// The guidance that writes out the libraries' live macro calls, if there are any.
    pub fn spreading(&self) -> Option<Guidance> {
        let (program, mut spreading) = (&self.program, None);
        for &node in self.reached.live.keys() {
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
}
