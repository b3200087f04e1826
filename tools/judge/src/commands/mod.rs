//! One module a subcommand. `stress` is large enough for a folder of its own.

pub mod add;
pub mod debug;
pub mod list;
pub mod listen;
pub mod new;
pub mod run;
pub mod test;
mod watch;
