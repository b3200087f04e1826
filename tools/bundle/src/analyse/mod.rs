//! Stage 2: learns what is reached, what each path names and what each macro call makes. It edits
//! nothing.

mod front;
mod macros;
mod reach;

pub use front::{
    Anchor, CallSite, EntryPoint, Finding, Guidance, Kind, MacroKind, NodeId, Path, Position,
    Program, ScopeId, Settings, Syntax,
};
pub use reach::{Instances, Invocation, Link, MacroInput, Reached};

use crate::workspace::Graph;
use anyhow::Result;

pub struct Facts<'a> {
    pub program: Program<'a>,
    pub reached: Reached,
}

pub fn analyse<'a>(graph: &'a Graph, guidance: &'a Guidance) -> Result<Facts<'a>> {
    let mut facts = Facts { program: Program::new(graph, guidance), reached: Reached::default() };
    facts.reach_again(&Instances::default())?;
    Ok(facts)
}

impl Facts<'_> {
    /// Nodes keep their numbers, other than those inside functions.
    pub fn reach_again(&mut self, instances: &Instances) -> Result<()> {
        self.program.forget_blocks();
        self.reached = reach::reach(&mut self.program, instances);
        self.program.refusal.take().map_or(Ok(()), Err)
    }
}
