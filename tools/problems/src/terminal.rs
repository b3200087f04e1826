//! The terminal: its size, and text that is pasted at it or piped in its place.

use anyhow::{Context, Result, ensure};
use std::io::{IsTerminal, Read, stdin};

const MAX_BYTES: u64 = 1 << 30;
/// Linux drops the rest of a longer line, and the console of Windows takes no more.
const MAX_LINE_BYTES: usize = 4094;

/// Whether the terminal may have cut a line of this text, which came from stdin.
pub fn may_be_cut(text: &[u8]) -> bool {
    stdin().is_terminal()
        && text.split(|&byte| byte == b'\n').any(|line| line.len() >= MAX_LINE_BYTES)
}

/// All of stdin, which is asked for if it is a terminal.
pub fn read_stdin() -> Result<Vec<u8>> {
    if stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        crate::console::tell_line(format_args!("Paste the input, then press {keys}:"));
    }
    let mut bytes = Vec::new();
    stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes).context("cannot read stdin")?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "stdin is over the limit of 1 GiB");
    ensure!(!may_be_cut(&bytes), "a terminal cuts a line at 4,095 bytes; give a file instead");
    Ok(bytes)
}

/// The lines and columns of the terminal that stdout goes to.
pub fn size() -> Option<(usize, usize)> {
    let (columns, lines) = terminal_size::terminal_size_of(std::io::stdout())?;
    Some((lines.0.into(), columns.0.into()))
}
