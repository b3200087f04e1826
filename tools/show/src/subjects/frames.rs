//! A user's own grids, with what changed.

use crate::scene::{BLUE, Colour, Frame, Look, PALE, RUST, Room, Scene, YELLOW, largest};
use gridcore::Grid;
use std::collections::BTreeSet;
use unicode_width::UnicodeWidthStr;

const NAVY: Colour = Colour([0, 70, 140]);
const KINDS: [Colour; 6] =
    [PALE, YELLOW, BLUE, NAVY, Colour([150, 150, 150]), Colour([30, 30, 30])];
const MAX_CELL_CHARACTERS: usize = 20;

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

pub fn frames(bytes: &[u8], room: Room) -> Result<Scene, BadFrames> {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{feff}').trim_end().trim_end_matches('\x1a');
    let lines: Vec<_> = (1..).zip(text.lines().map(str::trim)).collect();
    let is_stray =
        |it: char| it.is_control() && it != '\t' || ('\u{fffd}'..='\u{ffff}').contains(&it);
    if let Some((number, _)) = lines.iter().find(|(_, line)| line.contains(is_stray)) {
        return Err(bad(*number, "text", "UTF-16 or binary data; save the input as UTF-8"));
    }
    let blocks = lines.split(|(_, line)| line.is_empty()).filter(|block| !block.is_empty());
    let grids = blocks.map(parse).collect::<Result<Vec<_>, _>>()?;
    if grids.is_empty() {
        return Err(bad(1, "a grid", "the end of the input"));
    }
    let values: BTreeSet<_> = grids.iter().flat_map(|(_, grid)| grid.values()).copied().collect();
    let mut scene = Scene { has_values: true, ..Scene::default() };
    let colour = colouring(&values, &mut scene);
    let marked = |text: &str| Look { is_marked: true, ..Look::new(RUST, text.to_string()) };
    scene.legend.push((marked(" "), "changed since the frame before".into()));
    let widest = values.iter().map(|value| value.width()).max().unwrap_or(1);
    let scale = scene.fit(largest(grids.iter().map(|(_, grid)| grid.size())), widest + 2, room);
    let mut before: Option<&Grid<&str>> = None;
    for at in scene.thin(grids.len(), room) {
        let (title, grid) = &grids[at];
        let mut cells =
            scale.draw(grid.size(), |cell| Look::new(colour(grid[cell]), grid[cell].to_string()));
        let mut caption =
            title.map_or(format!("frame {}", at + 1), |title| title.chars().take(80).collect());
        if let Some(before) = before {
            let is_changed =
                |&cell: &_| before.step(cell, (0, 0)).is_none_or(|it| before[it] != grid[cell]);
            // A change shows even if scaling passed its cell over.
            let changed = grid
                .cells()
                .filter(is_changed)
                .inspect(|&cell| cells[scale.block_of(cell)] = marked(grid[cell]));
            caption += &format!(": {} changed", changed.count());
        }
        scene.frames.push(Frame { caption, cells, stays: at + 1 == grids.len() });
        before = Some(grid);
    }
    Ok(scene)
}

/// A block's title, which is a first line that ends in a colon, and its grid.
fn parse<'a>(block: &[(usize, &'a str)]) -> Result<(Option<&'a str>, Grid<&'a str>), BadFrames> {
    let is_title = |title: &&str| block.len() > 1 && title.contains(char::is_alphanumeric);
    let title = block[0].1.strip_suffix(':').filter(is_title);
    let rows = &block[title.iter().len()..];
    let all = |test: fn(&str) -> bool| rows.iter().all(|(_, row)| test(row));
    let characters = |row: &'a str| row.split_inclusive(|_| true).collect::<Vec<_>>();
    let split = |cells: &dyn Fn(&'a str) -> Vec<&'a str>| {
        let (cols, mut values) = (cells(rows[0].1).len().max(1), Vec::new());
        for &(number, row) in rows {
            let row = cells(row);
            if row.len() != cols {
                return Err(bad(
                    number,
                    &format!("{cols} cells, as in the frame's first row"),
                    &row.len().to_string(),
                ));
            }
            if row.iter().any(|cell| cell.chars().count() > MAX_CELL_CHARACTERS) {
                return Err(bad(
                    number,
                    &format!("cells of at most {MAX_CELL_CHARACTERS} characters"),
                    "a longer one",
                ));
            }
            values.extend(row);
        }
        Ok(Grid::from_vec((rows.len(), cols), values))
    };
    let grid = if all(|row| row.starts_with('[') && row.ends_with(']') && row.contains(',')) {
        split(&|row| {
            row[1..row.len() - 1]
                .split(',')
                .map(|cell| cell.trim().trim_matches(['\'', '"']))
                .collect()
        })
    } else if all(|row| !row.contains(char::is_whitespace)) {
        split(&characters)
    } else {
        // In a drawing without digits, a space may be a cell.
        let is_drawing = all(|row| !row.contains(char::is_numeric));
        let spaced = split(&|row| row.split_whitespace().collect());
        spaced.or_else(|error| split(&characters).ok().filter(|_| is_drawing).ok_or(error))
    };
    Ok((title, grid?))
}

/// A colour each for a few values, a ramp in order for many numbers, and else none.
fn colouring<'a>(
    values: &BTreeSet<&'a str>,
    scene: &mut Scene,
) -> impl Fn(&str) -> Colour + use<'a> {
    let number = |value: &str| value.parse::<f64>().ok();
    let mut ranked: Vec<_> = values.iter().copied().collect();
    let is_few = ranked.len() <= KINDS.len();
    if is_few {
        ranked.sort_by_key(|&value| !matches!(value, "0" | "." | " " | "false"));
    } else {
        ranked.retain(|value| number(value).is_some());
        ranked.sort_by(|a, b| number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0)));
    }
    let ramp = |rank: usize| PALE.toward(NAVY, rank as f64 / ranked.len().max(2) as f64);
    let paint = |(rank, &value)| (value, if is_few { KINDS[rank] } else { ramp(rank) });
    let colours: std::collections::HashMap<_, _> = ranked.iter().enumerate().map(paint).collect();
    let listed = ranked
        .iter()
        .enumerate()
        .filter(|&(rank, _)| is_few || rank == 0 || rank + 1 == ranked.len());
    scene
        .legend
        .extend(listed.map(|(_, &value)| (Look::new(colours[value], ""), value.to_string())));
    move |value| {
        colours.get(value).copied().unwrap_or(if is_few || colours.is_empty() {
            PALE
        } else {
            YELLOW
        })
    }
}
