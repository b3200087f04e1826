//! A user's own grids, with what changed.

use crate::scene::{BLUE, Colour, Frame, Look, PALE, RUST, Room, Scene, YELLOW, largest};
use gridcore::Grid;
use std::collections::BTreeSet;
use unicode_width::UnicodeWidthStr;

const NAVY: Colour = Colour([0, 70, 140]);
const KINDS: [Colour; 6] =
    [PALE, YELLOW, BLUE, NAVY, Colour([150, 150, 150]), Colour([30, 30, 30])];
const MAX_CELL_CHARACTERS: usize = 20;

/// With its number.
type Line<'a> = (usize, &'a str);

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
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_end().trim_end_matches('\x1a');
    let lines: Vec<_> = (1..).zip(text.lines().map(str::trim_end)).collect();
    let is_stray =
        |it: char| it.is_control() && it != '\t' || ('\u{fffd}'..='\u{ffff}').contains(&it);
    if let Some((number, _)) = lines.iter().find(|(_, line)| line.contains(is_stray)) {
        return Err(bad(*number, "text", "binary data; save the input as UTF-8"));
    }
    let blocks = lines.split(|(_, line)| line.is_empty()).filter(|block| !block.is_empty());
    let blocks: Vec<_> = blocks.map(without_title).collect();
    let are_drawings = blocks.iter().any(|(_, rows)| has_spaces_as_cells(rows));
    let titled = blocks.iter().map(|&(title, rows)| Ok((title, parse(rows, are_drawings)?)));
    let grids = titled.collect::<Result<Vec<_>, _>>()?;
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
            let lost = before.cells().filter(|&cell| grid.step(cell, (0, 0)).is_none()).count();
            caption += &format!(": {} changed", changed.count() + lost);
        }
        scene.frames.push(Frame { caption, cells, stays: at + 1 == grids.len() });
        before = Some(grid);
    }
    Ok(scene)
}

/// A title is a first line that ends in a colon.
fn without_title<'a, 'b>(block: &'b [Line<'a>]) -> (Option<&'a str>, &'b [Line<'a>]) {
    let is_title = |title: &&str| block.len() > 1 && title.contains(char::is_alphanumeric);
    let title = block[0].1.trim().strip_suffix(':').filter(is_title);
    (title, &block[title.iter().len()..])
}

/// Whether these are symbols, with spaces that neither part them nor merely indent them.
fn has_spaces_as_cells(rows: &[Line]) -> bool {
    let outline =
        |(_, row): &Line| (row.len() - row.trim_start().len(), row.split_whitespace().count());
    let is_value = |it: char| it.is_numeric() || it == ',';
    rows.iter().all(|(_, row)| !row.contains(is_value))
        && rows.iter().any(|row| outline(row) != outline(&rows[0]))
}

fn parse<'a>(lines: &[Line<'a>], is_drawing: bool) -> Result<Grid<&'a str>, BadFrames> {
    let all = |test: fn(&str) -> bool| lines.iter().all(|(_, line)| test(line.trim()));
    let is_list = all(|line| line.starts_with('[') && line.ends_with(']') && line.contains(','));
    let is_unspaced = all(|line| !line.contains(char::is_whitespace));
    let widest = lines.iter().map(|(_, line)| line.chars().count()).max().unwrap_or(0);
    let characters = |line: &'a str| line.split_inclusive(|_| true);
    let items = |list: &'a str| {
        list.split(',').map(|item| item.trim_matches([' ', '[', ']', '\'', '"'])).collect()
    };
    let (mut size, mut values) = ((0, 0), Vec::new());
    for &(number, line) in lines {
        let rows: Vec<Vec<_>> = match line.trim() {
            _ if is_drawing => {
                vec![characters(line).chain(std::iter::repeat(" ")).take(widest).collect()]
            }
            line if is_list => line.split("], [").map(items).collect(),
            line if is_unspaced => vec![characters(line).collect()],
            line => vec![line.split_whitespace().collect()],
        };
        for row in rows {
            if size.0 > 0 && row.len() != size.1 {
                let expected = format!("{} cells, as in the frame's first row", size.1);
                return Err(bad(number, &expected, &row.len().to_string()));
            }
            if row.iter().any(|cell| cell.chars().count() > MAX_CELL_CHARACTERS) {
                let expected = format!("cells of at most {MAX_CELL_CHARACTERS} characters");
                return Err(bad(number, &expected, "a longer one"));
            }
            size = (size.0 + 1, row.len());
            values.extend(row);
        }
    }
    Ok(Grid::from_vec(size, values))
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
