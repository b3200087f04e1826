//! From a scene to text or a picture: one module a medium.

mod animation;
mod sheet;
mod suspend;
mod text;

use crate::scene::{Room, Scene};
use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, bail};
use std::io::{IsTerminal, stdout};
use std::path::Path;

const MAX_SIDE: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Terminal,
    Plain,
    Gif,
    Svg,
}

impl Medium {
    pub fn choose(output: Option<&Path>) -> Result<Self> {
        let Some(path) = output else {
            let plays =
                stdout().is_terminal() && AutoStream::choice(&stdout()) != ColorChoice::Never;
            return Ok(if plays { Self::Terminal } else { Self::Plain });
        };
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Ok(Self::Gif),
            Some("svg") => Ok(Self::Svg),
            _ => bail!("-o {}: the name must end in .gif or .svg", path.display()),
        }
    }

    pub fn room(self) -> Room {
        let is_animated = matches!(self, Self::Terminal | Self::Gif);
        let frames = if self == Self::Svg { 48 } else { 200 };
        let picture = Room {
            rows: MAX_SIDE,
            cols: MAX_SIDE,
            counts_characters: false,
            frames,
            is_animated,
            part: None,
        };
        let screen = problems::terminal::size();
        match (self, screen) {
            (Self::Terminal, _) => {
                let (rows, cols): (usize, usize) = screen.unwrap_or((24, 80));
                Room {
                    rows: rows.saturating_sub(text::OTHER_LINES),
                    cols,
                    counts_characters: true,
                    ..picture
                }
            }
            (Self::Plain, Some((_, cols))) => Room { cols, counts_characters: true, ..picture },
            _ => picture,
        }
    }

    /// Prints the scene, or gives the bytes of its picture.
    pub fn draw(self, scene: &Scene, delay_ms: u16) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Terminal => text::play(scene, delay_ms).map(|()| None),
            Self::Plain => text::print(scene).map(|()| None),
            Self::Gif => animation::gif(scene, delay_ms).map(Some),
            Self::Svg => Ok(Some(sheet::svg(scene).into())),
        }
    }
}

/// A cell's side in pixels, and whether its text is drawn in it. A character is 8 pixels wide.
fn cell_pixels(scene: &Scene, board_pixels: usize) -> (usize, bool) {
    let longest = scene.size().0.max(scene.size().1);
    let (plain, lettered) = ((board_pixels / longest).clamp(1, 24), 8 * scene.widest_text() + 6);
    let is_lettered = scene.has_values && lettered * longest <= 1000;
    (if is_lettered { plain.max(lettered) } else { plain }, is_lettered)
}
