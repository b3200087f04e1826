//! Parses a `grid` line.

use super::Parser;
use super::lexer::alphabet;
use super::token::Token;
use crate::input::description::{Cells, Grid, Route};
use crate::input::expression::{Expression, Range, Value};
use anyhow::{Result, bail, ensure};

/// What may follow the cells.
const RULES: [&str; 9] =
    ["or", "border", "mark", "at", "distinct", "has", "path", "spaced", "unspaced"];

impl Parser<'_> {
    pub(super) fn grid(&mut self) -> Result<Grid> {
        let (sides, cells) = self.sides_and_cells()?;
        let sides = match &sides[..] {
            [rows, cols] => [Expression::Number(1), rows.clone(), cols.clone()],
            [layers, rows, cols] => [layers.clone(), rows.clone(), cols.clone()],
            _ => bail!("expected `grid ROWS COLS CELLS`, or `grid LAYERS ROWS COLS CELLS`"),
        };
        let mut grid = Grid::new(sides, cells);
        while !self.line.has_ended() {
            if self.line.takes("or") {
                let extra = self.cell(&grid.cells)?;
                grid.cells.listed.push(extra);
            } else if self.line.takes("border") {
                grid.border = Some(self.cell(&grid.cells)?);
            } else if self.line.takes("mark") {
                let mark = self.cell(&grid.cells)?;
                ensure!(!grid.is_mark(mark), "that mark is given twice; give it a count");
                grid.marks.push((mark, self.count_of_mark()?));
            } else if self.line.takes("at") {
                let place = [self.line.expression()?, self.line.expression()?];
                let is_inside = |axis: usize| {
                    let [at, side] =
                        [&place[axis], &grid.sides[axis + 1]].map(|it| it.size(&self.greatest));
                    at.is_some() && at < side
                };
                ensure!(
                    is_inside(0) && is_inside(1),
                    "that cell is outside the grid; count from 0"
                );
                grid.pins.push((place, self.cell(&grid.cells)?));
            } else if self.line.takes("distinct") {
                grid.is_distinct = true;
            } else if self.line.takes("has") {
                grid.required.push(self.cell_of(&grid)?);
            } else if self.line.takes("path") {
                grid.routes.push(self.route(&grid)?);
            } else if self.line.takes("spaced") {
                grid.is_spaced = true;
            } else if self.line.takes("unspaced") {
                grid.is_spaced = false;
            } else {
                bail!(self.line.expected(&format!("one of `{}`", RULES.join("`, `"))));
            }
        }
        self.check_digits(&grid)?;
        Ok(grid)
    }

    fn sides_and_cells(&mut self) -> Result<(Vec<Expression>, Cells)> {
        let mut sides = Vec::new();
        while !self.line.is_at_text() {
            if self.line.has_ended() {
                bail!(self.line.expected("the cells, such as 0..9 or \".#\""));
            }
            let side = self.line.expression()?;
            if *self.line.peek(0) == Token::Symbol("..") {
                let range = Some(self.line.range_from(side)?);
                return Ok((sides, Cells { range, listed: Vec::new() }));
            }
            sides.push(side);
        }
        Ok((sides, Cells::characters(&alphabet(&self.line.text("")?))))
    }

    fn cell(&mut self, cells: &Cells) -> Result<Value> {
        if !cells.are_characters() {
            return self.line.constant();
        }
        match Cells::characters(&self.line.text("a character in quotes")?).listed[..] {
            [character] => Ok(character),
            _ => bail!("expected one character in the quotes"),
        }
    }

    fn count_of_mark(&mut self) -> Result<Range> {
        let is_given = match self.line.peek(0) {
            Token::Word(word) => {
                !RULES.contains(&&**word) || self.line.scope.iter().any(|it| it.0 == *word)
            }
            token => *token != Token::End,
        };
        if is_given { self.line.range() } else { Ok(Range::fixed([1, 1])) }
    }

    /// A value that the grid can hold, by what its line has said so far.
    fn cell_of(&mut self, grid: &Grid) -> Result<Value> {
        let cell = self.cell(&grid.cells)?;
        let is_allowed = grid.cells.palette(&self.greatest).is_some_and(|it| it.contains(cell))
            || grid.is_mark(cell)
            || grid.border == Some(cell)
            || grid.pins.iter().any(|pin| pin.1 == cell);
        let shown = grid.cells.shown(cell);
        ensure!(is_allowed, "no cell may be `{shown}`; give it among the cells or marks first");
        Ok(cell)
    }

    /// What follows `path`.
    fn route(&mut self, grid: &Grid) -> Result<Route> {
        let from = self.cell_of(grid)?;
        self.line.expect("to")?;
        let to = self.cell_of(grid)?;
        self.line.expect("avoiding")?;
        let mut walls = vec![self.cell_of(grid)?];
        while self.line.takes("and") {
            walls.push(self.cell_of(grid)?);
        }
        ensure!(!walls.contains(&from) && !walls.contains(&to), "a path cannot avoid its own ends");
        Ok(Route { from, to, walls })
    }

    fn check_digits(&self, grid: &Grid) -> Result<()> {
        if let (Some(range), false) = (&grid.cells.range, grid.is_spaced) {
            let ends = [&range.least, &range.most]
                .map(|end| [&self.least, &self.greatest].map(|named| end.value(named)));
            let marks =
                grid.marks.iter().map(|mark| mark.0).chain(grid.pins.iter().map(|pin| pin.1));
            let mut all = marks.chain(grid.border).chain(ends.into_iter().flatten().flatten());
            let is_digit = |cell: Value| (0..=9).contains(&cell);
            let are_digits = all.all(is_digit) && grid.cells.listed.iter().all(|&it| is_digit(it));
            ensure!(are_digits, "unspaced numbers are from 0 to 9");
        }
        Ok(())
    }
}
