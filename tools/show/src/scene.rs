//! What there is to draw, apart from how it is drawn.

use gridcore::{Grid, Size};
use std::borrow::Cow;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub [u8; 3]);

/// Pictures are opaque, so that they read the same on light and dark pages.
pub const PAPER: Colour = Colour([255, 255, 255]);
pub const INK: Colour = Colour([20, 20, 20]);
pub const LINE: Colour = Colour([150, 150, 150]);
// These differ in lightness, or as blue from yellow, which colour-blind readers still see.
pub const PALE: Colour = Colour([238, 238, 238]);
pub const BLUE: Colour = Colour([86, 180, 233]);
pub const YELLOW: Colour = Colour([245, 196, 48]);
pub const RUST: Colour = Colour([150, 50, 0]);

impl Colour {
    /// One of 32 steps toward `other`, so that a GIF's palette holds them all.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let share = (share.clamp(0.0, 1.0) * 31.0).round() / 31.0;
        let blend =
            |at: usize| f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share;
        Self(std::array::from_fn(|at| blend(at) as u8))
    }

    pub fn distance(self, other: Self) -> u32 {
        self.0.iter().zip(other.0).map(|(own, other)| u32::from(own.abs_diff(other))).sum()
    }

    pub fn as_number(self) -> u32 {
        u32::from_be_bytes([0, self.0[0], self.0[1], self.0[2]])
    }

    /// The colour of text on this one.
    pub fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1250 { INK } else { PAPER }
    }
}

#[derive(Clone)]
pub struct Look {
    pub colour: Colour,
    pub text: Cow<'static, str>,
    /// In plain text, it stands in brackets.
    pub is_marked: bool,
}

impl Look {
    pub fn new(colour: Colour, text: impl Into<Cow<'static, str>>) -> Self {
        Self { colour, text: text.into(), is_marked: false }
    }
}

pub struct Frame {
    pub caption: String,
    pub cells: Grid<Look>,
    /// Whether it stays in the terminal after the play.
    pub stays: bool,
}

#[derive(Default)]
pub struct Scene {
    pub frames: Vec<Frame>,
    pub legend: Vec<(Look, String)>,
    /// Whether a cell's text is data, and not just a stand-in for its colour.
    pub has_values: bool,
    /// Lines for stderr.
    pub notes: Vec<String>,
}

/// Rows, then columns: each from a start to before an end.
#[derive(Clone, Copy)]
pub struct Part(pub [(usize, usize); 2]);

/// How much a medium holds.
#[derive(Clone, Copy)]
pub struct Room {
    pub rows: usize,
    pub cols: usize,
    /// Whether `cols` counts characters, not cells.
    pub counts_characters: bool,
    pub frames: usize,
    pub is_animated: bool,
    /// What the user asked to see.
    pub part: Option<Part>,
}

impl Scene {
    /// Which of `count` frames to keep: evenly spread, with the first and the last.
    pub fn thin(&mut self, count: usize, room: Room) -> Vec<usize> {
        if count <= room.frames {
            return (0..count).collect();
        }
        self.notes.push(format!("note: {count} frames are thinned to {}", room.frames));
        (0..room.frames).map(|at| at * (count - 1) / (room.frames - 1)).collect()
    }

    pub fn looks(&self) -> impl Iterator<Item = &Look> {
        self.frames.iter().flat_map(|frame| frame.cells.values())
    }

    pub fn widest_text(&self) -> usize {
        self.looks().map(|look| look.text.width()).max().unwrap_or(1).max(1)
    }

    /// The most rows and the most columns of any frame.
    pub fn size(&self) -> Size {
        largest(self.frames.iter().map(|frame| frame.cells.size()))
    }
}

pub fn largest(sizes: impl Iterator<Item = Size>) -> Size {
    sizes.fold((1, 1), |most, size| (most.0.max(size.0), most.1.max(size.1)))
}
