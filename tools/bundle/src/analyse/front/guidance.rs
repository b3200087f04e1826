//! What an analysis takes from the ones before it.

use crate::source::{Extent, Overlays, Sources};
use crate::workspace::CrateId;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Guidance {
    pub overlays: Overlays,
    pub expansions: Vec<Expansion>,
    /// Every item of every crate that is reached at all stays.
    pub keeps_all: bool,
    /// The macro calls that their items are to replace, so that those can be pruned one by one.
    spread: HashSet<(PathBuf, usize, usize)>,
}

/// The lines of an author's file that a procedural macro has rewritten.
#[derive(Clone)]
pub struct Expansion {
    pub path: PathBuf,
    pub lines: RangeInclusive<usize>,
    pub macro_crate: CrateId,
}

impl Expansion {
    pub fn covers(&self, at: Extent, sources: &Sources) -> bool {
        sources.files[at.file].path == self.path && self.lines.contains(&sources.line(at).1)
    }
}

impl Guidance {
    pub fn keeping_all() -> Self {
        Self { keeps_all: true, ..Self::default() }
    }

    pub fn spread(&mut self, call: Extent, sources: &Sources) {
        self.spread.insert((sources.files[call.file].path.clone(), call.start, call.end));
    }

    pub(super) fn spreads(&self, call: Extent, sources: &Sources) -> bool {
        self.spread.contains(&(sources.files[call.file].path.clone(), call.start, call.end))
    }
}
