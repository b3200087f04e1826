//! Frames as a GIF, with the caption above and the legend below.

use crate::scene::{Colour, INK, LINE, PAPER, Scene};
use anyhow::Result;
use std::collections::BTreeSet;

const MARGIN: usize = 10;
const GLYPH: usize = 8;
const LINE_HEIGHT: usize = 16;

pub fn gif(scene: &Scene, delay_ms: u16) -> Result<Vec<u8>> {
    let looks = scene.looks().chain(scene.legend.iter().map(|(look, _)| look));
    let palette = Vec::from_iter(
        looks.map(|look| look.colour).chain([PAPER, INK, LINE]).collect::<BTreeSet<_>>(),
    );
    let ((rows, cols), (side, is_lettered)) = (scene.size(), super::cell_pixels(scene, 400));
    let captions = scene.frames.iter().map(|frame| frame.caption.chars().count());
    let key_width = scene
        .legend
        .iter()
        .map(|(_, meaning)| (meaning.chars().count() + 4) * GLYPH)
        .max()
        .unwrap_or(1);
    let inner = (cols * side).max(captions.max().unwrap_or(0) * GLYPH).max(key_width);
    let (top, across) = (MARGIN + LINE_HEIGHT, inner / key_width);
    let (left, legend_top) = (MARGIN + (inner - cols * side) / 2, top + rows * side + MARGIN);
    let (width, height) = (
        inner + 2 * MARGIN,
        legend_top + scene.legend.len().div_ceil(across) * LINE_HEIGHT + MARGIN / 2,
    );
    let mut background = Canvas { width, pixels: vec![0; width * height], palette: &palette };
    background.fill((0, 0), (width, height), PAPER);
    for (at, (look, meaning)) in scene.legend.iter().enumerate() {
        let (x, y) = (MARGIN + at % across * key_width, legend_top + at / across * LINE_HEIGHT);
        background.fill((x, y), (12, 12), LINE);
        background.fill((x + 1, y + 1), (10, 10), look.colour);
        background.write(
            (x + 2, y + 2),
            if is_lettered { &look.text } else { "" },
            look.colour.ink(),
        );
        background.write((x + 2 * GLYPH, y + 2), meaning, INK);
    }
    let colours: Vec<_> = palette.iter().flat_map(|colour| colour.0).collect();
    let mut encoder =
        gif::Encoder::new(Vec::new(), width.try_into()?, height.try_into()?, &colours)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // Large cells get a line between them.
    let gap = usize::from(side >= 8);
    for (at, frame) in scene.frames.iter().enumerate() {
        let mut canvas = background.clone();
        canvas.write((MARGIN, MARGIN), &frame.caption, INK);
        for (row, col) in frame.cells.cells() {
            let (look, x, y) = (&frame.cells[(row, col)], left + col * side, top + row * side);
            canvas.fill((x, y), (side - gap, side - gap), look.colour);
            if is_lettered {
                let indent = side.saturating_sub(look.text.chars().count() * GLYPH) / 2;
                canvas.write((x + indent, y + (side - GLYPH) / 2), &look.text, look.colour.ink());
            }
        }
        let rests = at == 0 || at + 1 == scene.frames.len();
        let delay = (delay_ms / 10).max(2) + if rests { 80 } else { 0 };
        let image =
            gif::Frame::from_indexed_pixels(width as u16, height as u16, canvas.pixels, None);
        encoder.write_frame(&gif::Frame { delay, ..image })?;
    }
    Ok(encoder.into_inner()?)
}

/// Places are `(x, y)`.
#[derive(Clone)]
struct Canvas<'a> {
    width: usize,
    pixels: Vec<u8>,
    palette: &'a [Colour],
}

impl Canvas<'_> {
    fn fill(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), colour: Colour) {
        let index = self.palette.binary_search(&colour).unwrap_or(0) as u8;
        for row in self.pixels.chunks_mut(self.width).skip(y).take(height) {
            for pixel in row.iter_mut().skip(x).take(width) {
                *pixel = index;
            }
        }
    }

    /// The font is ASCII; any other character is a question mark.
    fn write(&mut self, (x, y): (usize, usize), text: &str, colour: Colour) {
        for (at, character) in text.chars().enumerate() {
            let glyph = font8x8::legacy::BASIC_LEGACY
                [if character.is_ascii() { character } else { '?' } as usize];
            for dot in (0..GLYPH * GLYPH).filter(|dot| glyph[dot / GLYPH] >> (dot % GLYPH) & 1 == 1)
            {
                self.fill((x + at * GLYPH + dot % GLYPH, y + dot / GLYPH), (1, 1), colour);
            }
        }
    }
}
