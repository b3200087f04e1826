//! Frames side by side in an SVG, with captions and a legend as real text.

use crate::scene::{Colour, Frame, INK, LINE, PAPER, Scene};
use unicode_width::UnicodeWidthStr;

const MARGIN: usize = 16;
const CHARACTER: usize = 8;
const LINE_HEIGHT: usize = 22;
const SHEET_WIDTH: usize = 1100;

pub fn svg(scene: &Scene) -> String {
    let ((rows, cols), (side, is_lettered)) = (scene.size(), super::cell_pixels(scene, 300));
    let longest = scene.frames.iter().map(|frame| frame.caption.width()).max().unwrap_or(0);
    let step =
        ((cols * side).max(longest * CHARACTER) + MARGIN, LINE_HEIGHT + rows * side + MARGIN);
    let across = (SHEET_WIDTH / step.0).clamp(1, scene.frames.len());
    let (mut body, mut x) = (String::new(), MARGIN);
    for (look, meaning) in &scene.legend {
        let (fill, line) = (hex(look.colour), hex(LINE));
        body += &format!(
            r#"<rect x="{x}" y="{MARGIN}" width="14" height="14" fill="{fill}" stroke="{line}"/>"#
        );
        if is_lettered {
            body += &text((x + 3, MARGIN + 11), &look.text, look.colour.ink());
        }
        body += &text((x + 20, MARGIN + 12), meaning, INK);
        x += 20 + meaning.width() * CHARACTER + MARGIN;
    }
    let top = 2 * MARGIN + 14;
    for (at, frame) in scene.frames.iter().enumerate() {
        let (x, y) = (MARGIN + at % across * step.0, top + at / across * step.1);
        body += &text((x, y + 14), &frame.caption, INK);
        body += &board(frame, (x, y + LINE_HEIGHT), side, is_lettered);
    }
    let (width, height) =
        (x.max(MARGIN + across * step.0), top + scene.frames.len().div_ceil(across) * step.1);
    let size = format!(r#"width="{width}" height="{height}""#);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"0 0 {width} {height}\" \
         font-family=\"monospace\" font-size=\"13\">\n<rect {size} fill=\"{}\"/>\n{body}</svg>\n",
        hex(PAPER)
    )
}

fn board(frame: &Frame, (x, y): (usize, usize), side: usize, is_lettered: bool) -> String {
    // One path a colour, of runs along the rows, keeps the file small.
    let mut paths = std::collections::BTreeMap::<Colour, String>::new();
    for (row, looks) in frame.cells.rows().enumerate() {
        let mut col = 0;
        for run in looks.chunk_by(|a, b| a.colour == b.colour) {
            *paths.entry(run[0].colour).or_default() +=
                &format!("M{col} {row}h{}v1H{col}z", run.len());
            col += run.len();
        }
    }
    let (rows, cols) = frame.cells.size();
    let mut svg =
        format!(r#"<g transform="translate({x} {y}) scale({side})" shape-rendering="crispEdges">"#);
    svg.extend(
        paths.iter().map(|(&colour, path)| format!(r#"<path fill="{}" d="{path}"/>"#, hex(colour))),
    );
    if side >= 8 {
        let lines = (1..rows)
            .map(|row| format!("M0 {row}h{cols}"))
            .chain((1..cols).map(|col| format!("M{col} 0v{rows}")));
        let (path, width) = (lines.collect::<String>(), 1.0 / side as f32);
        svg += &format!(r#"<path stroke="{}" stroke-width="{width}" d="{path}"/>"#, hex(PAPER));
    }
    svg += "</g>\n";
    for (row, col) in frame.cells.cells().filter(|_| is_lettered) {
        let look = &frame.cells[(row, col)];
        let indent = side.saturating_sub(look.text.width() * CHARACTER) / 2;
        svg += &text(
            (x + col * side + indent, y + row * side + side / 2 + 5),
            &look.text,
            look.colour.ink(),
        );
    }
    svg
}

fn text((x, y): (usize, usize), text: &str, colour: Colour) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<text x=\"{x}\" y=\"{y}\" fill=\"{}\">{escaped}</text>\n", hex(colour))
}

fn hex(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
