//! Parses the lines of a description. The manual has their forms.

mod lexer;
mod line;

use super::description::{Cells, Description, Grid, Item, MAX_VALUES, Repeat, Rule, Times};
use super::expression::{Expression, Range, Value};
use anyhow::{Result, bail, ensure};
use lexer::Token;
use line::Line;

const KEYWORDS: [&str; 6] = ["grid", "repeat", "list", "string", "word", "blank"];
const MAX_DEPTH: usize = 16;

pub struct Mistake {
    /// From 0.
    pub line: usize,
    pub message: String,
}

pub fn parse(text: &str) -> Result<Description, Mistake> {
    let is_used = |line: &str| !line.trim().is_empty() && !line.trim().starts_with('#');
    let mut lines: Vec<_> = text.lines().enumerate().filter(|line| is_used(line.1)).collect();
    lines.reverse();
    let mut parser = Parser { lines, ..Parser::default() };
    match parser.block(None) {
        Ok(items) => Ok(Description { items, names: parser.names, reference_side: None }),
        Err(error) => Err(Mistake { line: parser.number, message: error.to_string() }),
    }
}

#[derive(Default)]
struct Parser<'a> {
    /// Those to come, in reverse, with their numbers.
    lines: Vec<(usize, &'a str)>,
    number: usize,
    line: Line,
    names: Vec<String>,
    /// The value of each name in the largest input, and in the smallest.
    greatest: Vec<Value>,
    least: Vec<Value>,
    depth: usize,
}

fn indent_of(line: &str) -> usize {
    line.chars().take_while(|it| it.is_whitespace()).count()
}

impl Parser<'_> {
    /// The lines that are indented further than `outer`.
    fn block(&mut self, outer: Option<usize>) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        while let Some((number, text)) = self.lines.pop_if(|it| Some(indent_of(it.1)) > outer) {
            self.number = number;
            self.line.start(text)?;
            items.extend(self.statement(indent_of(text))?);
        }
        ensure!(outer.is_some() || !items.is_empty(), "it is empty");
        ensure!(!items.is_empty(), "expected what is repeated: after the colon, or indented below");
        Ok(items)
    }

    fn statement(&mut self, indent: usize) -> Result<Vec<Item>> {
        if self.takes_keyword("grid") {
            let grid = Item::Grid(self.grid()?);
            self.check_length(&grid)?;
            Ok(vec![grid])
        } else if self.takes_keyword("repeat") {
            Ok(vec![self.repeat(|parser| {
                if parser.line.has_ended() {
                    parser.block(Some(indent))
                } else {
                    parser.statement(indent)
                }
            })?])
        } else {
            let mut items = if self.takes_keyword("blank") { Vec::new() } else { self.fields()? };
            ensure!(self.line.has_ended(), self.line.expected("the end of the line"));
            items.push(Item::LineEnd);
            Ok(items)
        }
    }

    /// Before a colon, a keyword is a name like any other.
    fn takes_keyword(&mut self, keyword: &str) -> bool {
        *self.line.peek(1) != Token::Symbol(":") && self.line.takes(keyword)
    }

    fn fields(&mut self) -> Result<Vec<Item>> {
        let mut fields = vec![self.field()?];
        while !self.line.has_ended() {
            self.line.takes(",");
            fields.push(self.field()?);
        }
        Ok(fields)
    }

    fn field(&mut self) -> Result<Item> {
        if self.takes_keyword("list") {
            return self.repeat(Self::fields);
        }
        if self.takes_keyword("string") {
            let length = self.line.range()?;
            let letters = self.line.text("its characters, in quotes")?;
            ensure!(!letters.contains(char::is_whitespace), "a string holds no blank");
            let string = Item::String(length, Cells::characters(&letters));
            return self.check_length(&string).map(|()| string);
        }
        let mut words = Vec::new();
        if self.takes_keyword("word") {
            while words.is_empty() || self.line.takes("or") {
                words.push(self.line.text("a word in quotes")?);
            }
        } else if self.line.is_at_text() {
            words.extend(self.line.text("")?.chars().map(String::from));
        } else {
            return self.number_field();
        }
        ensure!(!words.concat().contains(char::is_whitespace), "a word holds no blank");
        Ok(Item::Word(words))
    }

    fn number_field(&mut self) -> Result<Item> {
        let label = self.line.label();
        let range = self.line.range()?;
        let Some(label) = label else { return Ok(Item::Number(None, range)) };
        ensure!(self.line.scope.iter().all(|it| it.0 != label), "`{label}` is named twice");
        let name = self.names.len();
        self.greatest.push(range.most.value(&self.greatest).unwrap_or(1));
        self.least.push(range.least.value(&self.least).unwrap_or(1));
        self.names.push(label.clone());
        self.line.scope.push((label, name));
        Ok(Item::Number(Some(name), range))
    }

    /// From its count on.
    fn repeat(&mut self, body: impl FnOnce(&mut Self) -> Result<Vec<Item>>) -> Result<Item> {
        let times = if self.line.takes("until") {
            Times::Until(self.last_line()?)
        } else {
            Times::Count(self.line.expression()?)
        };
        let rules = [("distinct", Rule::Distinct), ("increasing", Rule::Increasing)];
        let rule = rules.into_iter().find(|it| self.line.takes(it.0)).map_or(Rule::None, |it| it.1);
        self.line.expect(":")?;
        let mut repeat = Repeat { times, rule, items: Vec::new() };
        self.check_length(&Item::Repeat(repeat.clone()))?;
        ensure!(self.depth < MAX_DEPTH, "repeats may nest {MAX_DEPTH} deep at most");
        let outer_names = self.line.scope.len();
        self.depth += 1;
        repeat.items = body(self)?;
        self.depth -= 1;
        let has_a_key = matches!(repeat.items[0], Item::Number(..));
        ensure!(has_a_key || rule != Rule::Increasing, "what increases must start with a number");
        self.line.scope.truncate(outer_names);
        Ok(Item::Repeat(repeat))
    }

    /// What follows `until`.
    fn last_line(&mut self) -> Result<String> {
        if self.line.takes("end") {
            return Ok(String::new());
        }
        let mut words = Vec::new();
        while words.is_empty() || !matches!(self.line.peek(0), Token::Symbol(_) | Token::Word(_)) {
            words.push(if self.line.is_at_text() {
                self.line.text("")?
            } else {
                self.line.constant()?.to_string()
            });
        }
        Ok(words.join(" ") + "\n")
    }

    fn grid(&mut self) -> Result<Grid> {
        let (sides, cells) = self.sides_and_cells()?;
        let sides = match &sides[..] {
            [rows, cols] => [Expression::Number(1), rows.clone(), cols.clone()],
            [layers, rows, cols] => [layers.clone(), rows.clone(), cols.clone()],
            _ => bail!("expected `grid ROWS COLS CELLS`, or `grid LAYERS ROWS COLS CELLS`"),
        };
        let is_spaced = !cells.are_characters();
        let mut grid =
            Grid { sides, cells, is_spaced, border: None, marks: Vec::new(), pins: Vec::new() };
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
            } else if self.line.takes("spaced") {
                grid.is_spaced = true;
            } else if self.line.takes("unspaced") {
                grid.is_spaced = false;
            } else {
                bail!(self.line.expected("`or`, `border`, `mark`, `at`, `spaced` or `unspaced`"));
            }
        }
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
        Ok((sides, Cells::characters(&self.line.text("")?)))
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
                !["or", "border", "mark", "at", "spaced", "unspaced"].contains(&&**word)
            }
            token => *token != Token::End,
        };
        if is_given { self.line.range() } else { Ok(Range::fixed([1, 1])) }
    }

    fn check_length(&self, item: &Item) -> Result<()> {
        match item.length(&self.greatest) {
            Some(..=MAX_VALUES) => Ok(()),
            Some(length) => bail!("this may hold {length} values, and the limit is {MAX_VALUES}"),
            None => bail!("this has a negative size, or divides by zero"),
        }
    }
}
