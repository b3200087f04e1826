//! Carries what one program prints to the other's stdin, and keeps the dialogue.

use super::system::has_unread_bytes;
use super::tail::read_once;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::process::Stdio;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The interactor gets the solution's lines one at a time, so that the dialogue ends where it
/// stopped reading. That takes time, so it is given up after so many waits.
const PACED_LINES: usize = 5000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Dialogue {
    /// The latest ones.
    turns: VecDeque<(Speaker, Vec<u8>)>,
    held_bytes: usize,
    most_bytes: usize,
    /// Once the interactor has ended, nobody reads what is said.
    pub is_over: bool,
    pub messages: u64,
    /// By speaker.
    pub bytes: [u64; 2],
}

#[derive(Clone)]
pub struct SharedDialogue(Arc<Mutex<Dialogue>>);

impl SharedDialogue {
    pub fn keeping(most_bytes: usize) -> Self {
        Self(Arc::new(Mutex::new(Dialogue { most_bytes, ..Dialogue::default() })))
    }

    pub fn lock(&self) -> MutexGuard<'_, Dialogue> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl Dialogue {
    fn add(&mut self, speaker: Speaker, said: &[u8]) {
        self.messages += 1;
        self.bytes[speaker as usize] += said.len() as u64;
        if self.is_over && speaker == Speaker::Solution {
            return;
        }
        self.held_bytes += said.len();
        self.turns.push_back((speaker, said.into()));
        while self.held_bytes > self.most_bytes && self.turns.len() > 1 {
            self.held_bytes -= self.turns.pop_front().map_or(0, |turn| turn.1.len());
        }
    }

    pub fn lines(&mut self) -> Vec<(Speaker, String)> {
        let mut lines = Vec::new();
        for speech in self.turns.make_contiguous().chunk_by(|a, b| a.0 == b.0) {
            let said: Vec<u8> = speech.iter().flat_map(|turn| &turn.1).copied().collect();
            let said = String::from_utf8_lossy(&said);
            lines.extend(said.lines().map(|line| (speech[0].0, line.into())));
        }
        lines
    }
}

/// One direction. It holds the listener's end too, so that no speaker dies of a closed pipe.
pub struct Relay {
    /// It ends with the speaker's stdout, but leaves the listener's stdin open.
    copier: Option<JoinHandle<PipeWriter>>,
    listener_end: Option<PipeReader>,
    discarder: Option<JoinHandle<u64>>,
}

impl Relay {
    /// With the speaker's stdout and the listener's stdin.
    pub fn start(speaker: Speaker, dialogue: SharedDialogue) -> io::Result<(Self, Stdio, Stdio)> {
        let ((mut source, stdout), (stdin, mut sink)) = (io::pipe()?, io::pipe()?);
        let unread = stdin.try_clone()?;
        let copier = thread::spawn(move || {
            let mut paced_lines = if speaker == Speaker::Solution { PACED_LINES } else { 0 };
            let mut pass_on = |mut said: &[u8]| {
                while !said.is_empty() {
                    let mut length = said.len();
                    if paced_lines > 0 {
                        paced_lines -= usize::from(wait_until_read(&unread));
                        length = memchr::memchr(b'\n', said).map_or(length, |end| end + 1);
                    }
                    dialogue.lock().add(speaker, &said[..length]);
                    _ = sink.write_all(&said[..length]);
                    said = &said[length..];
                }
            };
            while read_once(&mut source, &mut pass_on) {}
            sink
        });
        let (copier, listener_end) = (Some(copier), Some(stdin.try_clone()?));
        Ok((Self { copier, listener_end, discarder: None }, stdout.into(), stdin.into()))
    }

    /// Whether the speaker has said all, and the listener does not know yet.
    pub fn holds_back_the_end(&self) -> bool {
        self.copier.as_ref().is_some_and(JoinHandle::is_finished)
    }

    pub fn pass_on_the_end(&mut self) {
        self.copier = None;
    }

    /// For when the listener has ended.
    pub fn discard_the_rest(&mut self) {
        if let Some(mut unread) = self.listener_end.take() {
            let discard = move || io::copy(&mut unread, &mut io::sink()).unwrap_or(0);
            self.discarder = Some(thread::spawn(discard));
        }
    }

    /// For when both have ended: how many bytes the listener never read.
    pub fn finish(mut self) -> u64 {
        self.discard_the_rest();
        self.pass_on_the_end();
        // A process that escaped may hold the pipe for ever.
        let deadline = Instant::now() + Duration::from_millis(500);
        while Instant::now() < deadline {
            if let Some(discarder) = self.discarder.take_if(|it| it.is_finished()) {
                return discarder.join().unwrap_or(0);
            }
            thread::sleep(Duration::from_micros(200));
        }
        0
    }
}

/// Says whether there was anything to wait for.
fn wait_until_read(pipe: &PipeReader) -> bool {
    let mut waits = 0;
    while has_unread_bytes(pipe) {
        waits += 1;
        if waits < 100 { thread::yield_now() } else { thread::sleep(Duration::from_micros(100)) }
    }
    waits > 0
}
