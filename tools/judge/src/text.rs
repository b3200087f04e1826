//! Text as people save it, and as it is safe to show.

use anyhow::{Context, Result};
use bundle::shown;
use std::path::Path;

const MAX_FILE_BYTES: u64 = 1 << 30;

/// A file's text, as a judge would hold it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(clean(read_raw(path)?))
}

pub fn read_raw(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        anyhow::ensure!(path.metadata()?.len() <= MAX_FILE_BYTES, "it is over the limit of 1 GiB");
        Ok(std::fs::read(path)?)
    };
    read().with_context(|| format!("cannot read {}", shown(path)))
}

/// UTF-8 with LF and plain spaces, from what editors, web pages and PowerShell's `>` give.
pub fn clean(mut bytes: Vec<u8>) -> Vec<u8> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => bytes = utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => bytes = utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => bytes = rest.into(),
        _ => {}
    }
    bytes.pop_if(|last| *last == b'\x1a');
    if bytes.contains(&b'\r') {
        let mut previous = 0;
        bytes.retain_mut(|byte| {
            let ends_a_pair = (std::mem::replace(&mut previous, *byte), *byte) == (b'\r', b'\n');
            *byte = if *byte == b'\r' { b'\n' } else { *byte };
            !ends_a_pair
        });
    }
    match str::from_utf8(&bytes) {
        Ok(text) if text.contains('\u{a0}') => text.replace('\u{a0}', " ").into(),
        _ => bytes,
    }
}

/// Stands in for a character that a terminal would hide or obey.
pub fn visible(character: char) -> char {
    match character {
        '\t' => '→',
        '\0'..' ' => char::from_u32(0x2400 + character as u32).unwrap_or('?'),
        '\u{200b}' | '\u{feff}' => '␣',
        _ if character.is_control() || character.is_whitespace() && character != ' ' => '␣',
        _ => character,
    }
}

/// One line, cut to a length that fits a screen.
pub fn excerpt(line: &str) -> String {
    const MAX_CHARACTERS: usize = 200;
    let cut = line.chars().nth(MAX_CHARACTERS).map(|_| '…');
    line.chars().take(MAX_CHARACTERS).map(visible).chain(cut).collect()
}

pub fn indented<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    lines.into_iter().map(|line| format!("    {}\n", excerpt(line))).collect()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// This tool's name as the user types it. Cargo sets the variable for what its alias runs.
pub fn tool() -> &'static str {
    let is_alias =
        std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"));
    if is_alias { "cargo judge" } else { "judge" }
}
