//! Connected regions of cells.

mod components;
mod connection;
mod measures;
mod runs;

pub use components::Components;
