//! Bytes to tokens, through a small buffer, counting lines.

use std::io::{ErrorKind, Read};
use std::str::FromStr;

const CHUNK: usize = 1 << 15;
const WIDE_BLANKS: [&str; 5] = ["\u{a0}", "\u{feff}", "\u{200b}", "\u{202f}", "\u{3000}"];
const CTRL_Z: u8 = 26;

pub struct Scanner {
    source: Box<dyn Read>,
    buffer: Vec<u8>,
    start: usize,
    /// Why there is nothing more to read.
    ending: Option<String>,
    pub line: usize,
    /// The line of the last byte taken; 0 before the first.
    pub taken_line: usize,
}

impl Scanner {
    pub fn new(source: Box<dyn Read>) -> Self {
        Self { source, buffer: Vec::new(), start: 0, ending: None, line: 1, taken_line: 0 }
    }

    /// The unread bytes: at least `wanted` of them, unless the input ends sooner.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> &[u8] {
        while self.buffer.len() - self.start < wanted && self.ending.is_none() {
            self.refill();
        }
        &self.buffer[self.start..]
    }

    fn refill(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut end = self.buffer.len();
        self.buffer.resize(end + CHUNK, 0);
        match Read::read(&mut self.source, &mut self.buffer[end..]) {
            Ok(0) => self.ending = Some("the end of the input".into()),
            Ok(count) => end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => self.ending = Some(format!("a read error: {error}")),
        }
        self.buffer.truncate(end);
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.start += count;
        self.taken_line = self.line;
    }

    /// The length of the blank `at` bytes ahead; 0 if it is none.
    fn blank(&mut self, at: usize) -> usize {
        match self.peek(at + 1).get(at) {
            Some(b' ' | b'\t'..=b'\r') => 1,
            Some(&CTRL_Z) => self.peek(at + 4)[at + 1..].iter().all(|&next| next <= b' ').into(),
            Some(128..) => {
                let rest = &self.peek(at + 3)[at..];
                let blanks = WIDE_BLANKS.iter().filter(|blank| rest.starts_with(blank.as_bytes()));
                blanks.map(|blank| blank.len()).sum()
            }
            _ => 0,
        }
    }

    /// Skips blanks, and shows the next token, cut to `limit` bytes. It is empty at the end.
    pub fn token(&mut self, limit: usize) -> &[u8] {
        while let length @ 1.. = self.blank(0) {
            let byte = self.buffer[self.start];
            if byte == b'\n' || byte == b'\r' && self.peek(2).get(1) != Some(&b'\n') {
                self.line += 1;
            }
            self.start += length;
        }
        let mut length = 0;
        while length < limit && self.blank(length) == 0 && self.peek(0).len() > length {
            length += 1;
        }
        &self.peek(0)[..length]
    }

    /// Takes the next token, if it is a valid `T` of fewer than `limit` bytes.
    pub fn parse<T: FromStr>(&mut self, limit: usize, valid: impl Fn(&T) -> bool) -> Option<T> {
        let token = std::str::from_utf8(self.token(limit)).ok()?;
        let length = Some(token.len()).filter(|length| (1..limit).contains(length))?;
        let value = token.parse().ok().filter(valid)?;
        self.advance(length);
        Some(value)
    }

    pub fn describe_token(&mut self) -> String {
        match self.token(24) {
            [] => self.ending.clone().unwrap_or_default(),
            [255, 254, ..] | [254, 255, ..] | [_, 0, ..] | [0, ..] => {
                "UTF-16 or binary data; save the input as UTF-8".into()
            }
            token => format!("{:?}", String::from_utf8_lossy(token)),
        }
    }
}
