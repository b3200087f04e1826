//! A user's own grids, with what changed.

mod cells;
mod colours;
mod debug;
mod labels;
mod noise;
mod pieces;
mod read;

use crate::scene::{Frame, Look, RUST, Room, Scene, largest};
use crate::view::View;
use gridcore::Grid;
use read::Printed;
use std::borrow::Cow;
use std::collections::BTreeSet;
use unicode_width::UnicodeWidthStr;

/// What the user settles, where the text is ambiguous.
#[derive(clap::Args)]
pub struct Layout {
    /// After each blank line, and at the start, so many lines are a label [default: guessed]
    #[arg(long, value_name = "N")]
    label_lines: Option<usize>,
    /// So many lines at the end are the answer [default: guessed]
    #[arg(long, value_name = "N")]
    answer_lines: Option<u16>,
    /// A row's cells are chars, words, or columns of this width [default: guessed]
    #[arg(long, value_name = "chars|words|WIDTH")]
    cells: Option<cells::Cells>,
    /// Show usize::MAX and its like as they are, not as inf
    #[arg(long)]
    keep_max: bool,
    /// Read the compiler's messages too, and other text beside frames from draw!
    #[arg(long)]
    keep_all: bool,
}

/// Its line's number, and its cells.
type Row<'a> = (usize, Vec<Cow<'a, str>>);

#[derive(Debug)]
pub struct BadFrames(String);

impl std::fmt::Display for BadFrames {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadFrames {}

fn bad(line: usize, expected: &str, found: &str) -> BadFrames {
    BadFrames(format!("line {line}: expected {expected}, found {found}"))
}

pub fn frames(bytes: &[u8], layout: &Layout, room: Room) -> anyhow::Result<Scene> {
    let mut scene = Scene { has_values: true, ..Scene::default() };
    let text = read::prepare(bytes, layout, &mut scene.notes)?;
    let printed = read::grids(&text, layout, &mut scene.notes)?;
    let mut values = BTreeSet::new();
    for frame in &printed {
        values.extend(frame.grid.values().iter().map(|value| &**value));
    }
    let colours = colours::assign(&values, &mut scene);
    let marked = |text: &str| Look { is_marked: true, ..Look::new(RUST, text.to_string()) };
    scene.legend.push((marked(" "), "changed since the frame before".into()));
    let widest = values.iter().map(|value| value.width()).max().unwrap_or(1);
    let size = largest(printed.iter().map(|frame| frame.grid.size()));
    let view = View::fit(size, widest + 2, room, &mut scene)?;
    let mut before: Option<&Grid<Cow<str>>> = None;
    for at in scene.thin(printed.len(), room) {
        let Printed { label, grid } = &printed[at];
        let look = |cell| Look::new(colours[&*grid[cell]].0, grid[cell].to_string());
        let mut cells = view.draw(grid.size(), |cell| colours[&*grid[cell]].1, None, look);
        let mut caption: String = label.chars().take(80).collect();
        if caption.is_empty() {
            caption = format!("frame {}", at + 1);
        }
        if let Some(before) = before {
            let mut changed = before.cells().filter(|&cell| grid.get(cell).is_none()).count();
            for cell in grid.cells().filter(|&cell| before.get(cell) != grid.get(cell)) {
                changed += 1;
                if let Some(block) = view.block_of(cell) {
                    cells[block] = marked(&grid[cell]);
                }
            }
            caption += &format!(": {changed} changed");
        }
        scene.frames.push(Frame { caption, cells, stays: at + 1 == printed.len() });
        before = Some(grid);
    }
    Ok(scene)
}
