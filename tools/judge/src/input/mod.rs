//! What a problem's input looks like: it is generated, parsed and shrunk from that.

mod board;
mod generate;
mod shape;
mod shrink;

pub use shape::{DEFAULT_REFERENCE_SIDE, Shape};
pub use shrink::Shrinker;

use anyhow::Result;
use problems::{MANIFEST, Problem};

/// The `input` of a problem's metadata.
pub fn described(problem: &Problem) -> Result<Option<Shape>> {
    #[derive(Default, serde::Deserialize)]
    struct Described {
        input: Option<Shape>,
    }
    if problem.name.is_empty() {
        return Ok(None);
    }
    Ok(problems::metadata::read::<Described>(&problem.folder.join(MANIFEST))?.input)
}
