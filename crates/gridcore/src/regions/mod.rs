//! Connected regions of cells.

mod components;
mod connection;
mod growing;
mod measures;
mod runs;

pub use components::Components;
pub use growing::GrowingComponents;
