//! Text as people save it.

use anyhow::Result;
use std::io::Read;
use std::path::Path;

/// A file's text, as a judge would hold it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(clean(&crate::files::read(path)?))
}

/// UTF-8 with LF, plain spaces and nothing invisible, from what editors, web pages and PowerShell's `>` give.
pub fn clean(saved: &[u8]) -> Vec<u8> {
    let mut bytes = decode(saved);
    bytes.pop_if(|last| *last == b'\x1a');
    if bytes.contains(&b'\r') {
        bytes = with_line_feeds(&bytes);
    }
    match str::from_utf8(&bytes) {
        Ok(text) if !text.is_ascii() => without_invisibles(text).into(),
        _ => bytes,
    }
}

/// A byte-order mark names the encoding. Without one, the bytes stay as they are.
fn decode(saved: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(saved.len());
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let mut reader = decoder.utf8_passthru(true).strip_bom(true).build(saved);
    reader.read_to_end(&mut bytes).expect("a slice can be read");
    bytes
}

fn with_line_feeds(bytes: &[u8]) -> Vec<u8> {
    let (mut fed, mut previous) = (Vec::with_capacity(bytes.len()), 0);
    for &byte in bytes {
        match (previous, byte) {
            (b'\r', b'\n') => {}
            (_, b'\r') => fed.push(b'\n'),
            _ => fed.push(byte),
        }
        previous = byte;
    }
    fed
}

fn without_invisibles(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            // The spaces that do not break.
            '\u{a0}' | '\u{2007}' | '\u{202f}' => plain.push(' '),
            // Joiners belong to the spelling of emoji and of some scripts.
            '\u{200c}' | '\u{200d}' if plain.ends_with(|last: char| !last.is_ascii()) => {
                plain.push(character);
            }
            // The soft hyphen, the spaces without width, and the marks of direction.
            '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
            '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2064}' | '\u{2066}'..='\u{2069}' => {}
            _ => plain.push(character),
        }
    }
    plain
}
