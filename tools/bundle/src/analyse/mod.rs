//! Stage 2: learns what is reached, what each path names and what each macro call makes. It edits
//! nothing.

mod front;
mod macros;
mod reach;

pub use front::{Anchor, Finding, Kind, NodeId, Path, Program, ScopeId, Syntax};
pub use reach::{Link, Reached};

use crate::workspace::Graph;
use anyhow::Result;

pub struct Facts<'a> {
    pub program: Program<'a>,
    pub reached: Reached,
}

/// With `keeps_all`, every item of every crate that is reached at all stays.
pub fn analyse<'a>(graph: &'a Graph, keeps_all: bool) -> Result<Facts<'a>> {
    let mut program = Program::new(graph);
    let reached = reach::reach(&mut program, keeps_all);
    match program.refusal.take() {
        Some(refusal) => Err(refusal),
        None => Ok(Facts { program, reached }),
    }
}
