//! Stdout and stderr. `println!` would panic on a full disk or a closed pipe.

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{ErrorKind, Write};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

const BAD_USAGE: i32 = 2;

/// To stdout, with colour only where it is wanted.
pub fn print(text: impl Display) -> Result<()> {
    write(anstream::stdout(), &text.to_string())
}

pub fn print_line(text: impl Display) -> Result<()> {
    print(format_args!("{text}\n"))
}

/// To stdout, byte for byte.
pub fn print_verbatim(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).context("cannot write to stdout")
}

fn write(mut stream: impl Write, text: &str) -> Result<()> {
    stream
        .write_all(text.as_bytes())
        .and_then(|()| stream.flush())
        .context("cannot write to stdout")
}

/// To stderr. If that fails, there is nowhere left to say so.
pub fn tell(text: impl Display) {
    _ = write(anstream::stderr(), &text.to_string());
}

pub fn tell_line(text: impl Display) {
    tell(format_args!("{text}\n"));
}

pub fn note(text: impl Display) {
    tell(format_args!("note: {text}\n"));
}

pub fn warn(text: impl Display) {
    tell(format_args!("warning: {text}\n"));
}

/// Says nothing of a closed pipe, as when `head` has seen enough.
pub fn report(error: &anyhow::Error) {
    if !is_closed_pipe(error) {
        tell(format_args!("{BAD}error{BAD:#}: {error:#}\n"));
    }
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe)
}

/// The command line. Unlike clap's own `parse`, it fails if the help cannot be written.
pub fn arguments<T: clap::Parser>() -> T {
    T::try_parse().unwrap_or_else(|said| {
        if let Err(error) = said.print().context("cannot write to stdout") {
            report(&error);
            std::process::exit(BAD_USAGE);
        }
        std::process::exit(said.exit_code())
    })
}
