//! Released calls that something better has replaced. They keep working and are tested, but the
//! docs do not show them. Each says what to use instead.

mod bits;
mod grid;
mod input;
mod search;
mod waves;
