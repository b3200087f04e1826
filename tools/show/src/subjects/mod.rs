//! From an input to a scene: one module a subcommand.

mod frames;
mod melt;
mod pool;

pub use frames::{BadFrames, Layout, frames};
pub use melt::melt;
pub use pool::pool;

/// What a solver would say of sloppy input.
fn warning(mut input: gridcore::Input) -> Option<String> {
    input.finish();
    input.warning().map(|warning| format!("warning: {warning}"))
}
