//! What an analysis takes from the ones before it.

use crate::source::{Extent, Overlays, Sources};
use std::collections::HashSet;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Guidance {
    pub overlays: Overlays,
    /// Every item of every crate that is reached at all stays.
    pub keeps_all: bool,
    /// The macro calls that their items are to replace, so that those can be pruned one by one.
    spread: HashSet<(PathBuf, usize, usize)>,
}

impl Guidance {
    pub fn spread(&mut self, call: Extent, sources: &Sources) {
        self.spread.insert((sources.files[call.file].path.clone(), call.start, call.end));
    }

    pub(super) fn spreads(&self, call: Extent, sources: &Sources) -> bool {
        self.spread.contains(&(sources.files[call.file].path.clone(), call.start, call.end))
    }
}
