//! Which part of a grid is drawn, and at what scale.

use crate::scale::{self, Block, Kind};
use crate::scene::{Colour, Look, PAPER, Part, Room, Scene};
use anyhow::{Result, ensure};
use gridcore::{Cell, Grid, Size};
use std::ops::Range;

const MIXED: &str = "~";
const VIOLET: Colour = Colour([110, 60, 150]);
/// Between colours: a few steps of a ramp.
const NEAR: u32 = 60;

impl std::str::FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |text: &str| {
            let (start, end) = text.split_once("..")?;
            let number = |text: &str, usual| match text.trim() {
                "" => Some(usual),
                digits => digits.parse().ok(),
            };
            Some((number(start, 0)?, number(end, usize::MAX)?)).filter(|it| it.0 < it.1)
        };
        let ranges =
            text.split_once(',').and_then(|(rows, cols)| Some([range(rows)?, range(cols)?]));
        ranges.map(Self).ok_or("expected rows and columns that are not empty, such as 0..20,40..70")
    }
}

pub struct View {
    rows: Range<usize>,
    cols: Range<usize>,
    /// The side of a block.
    step: usize,
}

impl View {
    /// The one that fits, when a cell with its spacing is `characters` wide.
    pub fn fit(size: Size, characters: usize, room: Room, scene: &mut Scene) -> Result<Self> {
        let [rows, cols] = room.part.map_or([(0, usize::MAX); 2], |part| part.0);
        let (rows, cols) = (rows.0..rows.1.min(size.0), cols.0..cols.1.min(size.1));
        let whole = format!("{}×{}", size.0, size.1);
        ensure!(!rows.is_empty() && !cols.is_empty(), "--part is outside the grid of {whole}");
        if room.part.is_some() {
            scene
                .notes
                .push(format!("note: these are rows {rows:?} and columns {cols:?} of {whole}"));
        }
        let across = if room.counts_characters { room.cols / characters } else { room.cols };
        let (height, width) = (rows.len(), cols.len());
        let step = height.div_ceil(room.rows.max(1)).max(width.div_ceil(across.max(1)));
        if step > 1 {
            scene.notes.push(format!(
                "note: {height}×{width} is scaled down to fit: a cell stands for {step}×{step}"
            ));
            scene.legend.push((Look::new(VIOLET, MIXED), "mixed; see it with --part".into()));
        }
        Ok(Self { rows, cols, step })
    }

    /// A cell of the `vital` kind shows wherever it is.
    pub fn draw(
        &self,
        (rows, cols): Size,
        kind: impl Fn(Cell) -> Kind,
        vital: Option<Kind>,
        look: impl Fn(Cell) -> Look,
    ) -> Grid<Look> {
        let (top, left) = (self.rows.start, self.cols.start);
        let size = (
            self.rows.end.min(rows).saturating_sub(top),
            self.cols.end.min(cols).saturating_sub(left),
        );
        let in_grid = |(row, col): Cell| (top + row, left + col);
        if size.0 == 0 || size.1 == 0 {
            // This frame is smaller than the others.
            return Grid::new((1, 1), Look::new(PAPER, ""));
        }
        if self.step == 1 {
            return Grid::from_fn(size, |cell| look(in_grid(cell)));
        }
        let kinds = Grid::from_fn(size, |cell| kind(in_grid(cell)));
        scale::blocks(&kinds, self.step, vital).map(|block| match block {
            Block::Like(cell) => look(in_grid(*cell)),
            Block::Mixed(cells) => {
                let first = look(in_grid(cells[0])).colour;
                let is_near = |&cell: &Cell| look(in_grid(cell)).colour.distance(first) < NEAR;
                // Ground that is only a little rough keeps its colour.
                Look::new(if cells.iter().all(is_near) { first } else { VIOLET }, MIXED)
            }
        })
    }

    /// Where a cell is drawn, if it is.
    pub fn block_of(&self, (row, col): Cell) -> Option<Cell> {
        let is_drawn = self.rows.contains(&row) && self.cols.contains(&col);
        is_drawn.then(|| ((row - self.rows.start) / self.step, (col - self.cols.start) / self.step))
    }
}
