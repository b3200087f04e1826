//! The end of a program's stderr.

use super::PANIC;
use std::io::Read;

pub struct Tail {
    bytes: Vec<u8>,
    kept: usize,
}

impl Tail {
    pub fn new(is_wanted_whole: bool) -> Self {
        Self { bytes: Vec::new(), kept: if is_wanted_whole { 8 << 20 } else { 16 << 10 } }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let tail = &mut self.bytes;
        tail.extend(bytes);
        if tail.len() > 2 * self.kept {
            // A panic's place comes before its message, which may be of any length.
            let end = tail.len() - self.kept;
            let panic = memchr::memmem::find(tail, PANIC.as_bytes()).filter(|&at| at < end);
            tail.drain(panic.map_or(0, |at| end.min(at + 1000))..end);
            tail.drain(..panic.unwrap_or(0));
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }
}

/// Hands on one read's worth, and says whether the pipe is still open.
pub fn read_once(pipe: &mut impl Read, keep: impl FnOnce(&[u8])) -> bool {
    let mut chunk = [0; 16 << 10];
    let count = pipe.read(&mut chunk).unwrap_or(0);
    keep(&chunk[..count]);
    count > 0
}
