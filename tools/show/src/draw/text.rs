//! Frames as characters: plain one after another, or in colour and in place.

use super::suspend::Suspension;
use crate::scene::{Colour, Frame, Look, Scene};
use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use std::io::Write;
use std::time::{Duration, Instant};
use unicode_width::UnicodeWidthStr;

/// The caption, a legend that may wrap, and the cursor's line.
pub const OTHER_LINES: usize = 4;
const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";
const INTERRUPTED: i32 = 130;

pub fn print(scene: &Scene) -> Result<()> {
    let (writer, mut out) = (Writer::new(scene, false), std::io::stdout().lock());
    for frame in &scene.frames {
        out.write_all((writer.frame(frame) + "\n").as_bytes())?;
    }
    Ok(out.write_all(writer.legend(scene).as_bytes())?)
}

pub fn play(scene: &Scene, delay_ms: u16) -> Result<()> {
    // `always` also switches a Windows console to escape codes.
    let (writer, mut out) =
        (Writer::new(scene, true), anstream::AutoStream::always(std::io::stdout()));
    let legend = writer.legend(scene);
    if scene.frames.len() > 1 {
        // Ctrl-C and Ctrl-Z take effect once the terminal is restored.
        let (interrupt, suspension) = (problems::interrupt::postpone(), Suspension::postpone());
        out.write_all(ENTER.as_bytes())?;
        let mut at = 0;
        while at < scene.frames.len() && !interrupt.is_interrupted() {
            let screen = (writer.frame(&scene.frames[at]) + &legend).replace('\n', "\x1b[K\n");
            _ = write!(out, "\x1b[H{screen}\x1b[J").and_then(|()| out.flush());
            let end = Instant::now() + Duration::from_millis(delay_ms.into());
            while Instant::now() < end && !interrupt.is_interrupted() && !suspension.is_asked_for()
            {
                std::thread::sleep(Duration::from_millis(5));
            }
            if suspension.is_asked_for() {
                out.write_all(LEAVE.as_bytes()).and_then(|()| out.flush())?;
                suspension.carry_out();
                out.write_all(ENTER.as_bytes())?;
            } else {
                at += 1;
            }
        }
        out.write_all(LEAVE.as_bytes()).and_then(|()| out.flush())?;
        if interrupt.is_interrupted() {
            std::process::exit(INTERRUPTED);
        }
    }
    let stills = scene.frames.iter().filter(|frame| frame.stays).map(|frame| writer.frame(frame));
    let ending =
        scene.frames.last().filter(|last| !last.stays).map(|last| format!("{}\n", last.caption));
    Ok(out.write_all(stills.chain([legend]).chain(ending).collect::<String>().as_bytes())?)
}

struct Writer {
    width: usize,
    has_marks: bool,
    in_colour: bool,
}

impl Writer {
    fn new(scene: &Scene, in_colour: bool) -> Self {
        let has_marks = scene.legend.iter().any(|(look, _)| look.is_marked);
        Self { width: scene.widest_text(), has_marks, in_colour }
    }

    fn frame(&self, frame: &Frame) -> String {
        let mut text = format!("{}\n", frame.caption);
        for row in frame.cells.rows() {
            text +=
                row.iter().map(|look| self.cell(look, self.width)).collect::<String>().trim_end();
            text.push('\n');
        }
        text
    }

    /// In plain text, what only a colour shows is left out.
    fn legend(&self, scene: &Scene) -> String {
        let keys = scene.legend.iter().filter(|(look, _)| self.in_colour || !look.text.is_empty());
        let keys: Vec<_> = keys
            .map(|(look, meaning)| format!("{} {meaning}", self.cell(look, 1).trim_end()))
            .collect();
        keys.join("   ") + "\n"
    }

    fn cell(&self, look: &Look, width: usize) -> String {
        let (open, close) = match (look.is_marked, self.has_marks) {
            (true, _) => ("[", "]"),
            (false, has_marks) => (if has_marks { " " } else { "" }, " "),
        };
        let style = Style::new()
            .bg_color(Some(nearest(look.colour)))
            .fg_color(Some(nearest(look.colour.ink())));
        let style = if self.in_colour { style } else { Style::new() };
        let padding = width.saturating_sub(look.text.width());
        format!("{style}{open}{:padding$}{}{close}{style:#}", "", look.text)
    }
}

/// In the cube of 216 colours that every terminal has.
fn nearest(colour: Colour) -> anstyle::Color {
    let [red, green, blue] =
        colour.0.map(|part| if part < 48 { 0 } else { (part.max(75) - 35) / 40 });
    Ansi256Color(16 + 36 * red + 6 * green + blue).into()
}
