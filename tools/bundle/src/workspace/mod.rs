//! Asks Cargo for the program, its crates, their features and build-script results.

mod build;
mod features;
mod graph;
mod notice;
mod platform;
mod select;

pub use graph::{Crate, CrateId, Graph, Role, SOLUTION};
pub use platform::{BUNDLED, LEAN, Platform};
pub use select::{Selection, Target, select};
