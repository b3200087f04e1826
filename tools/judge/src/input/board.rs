//! An input as data: one board a case, to and from text.

use super::shape::{Cases, Cells, Shape, Value, Word};
use std::fmt::Write;

#[derive(Clone, PartialEq)]
pub struct Board {
    /// Layers, rows and columns.
    pub sides: [usize; 3],
    /// The header's other numbers, in order.
    pub numbers: Vec<Value>,
    pub cells: Vec<Value>,
}

impl Board {
    fn position(&self, at: usize) -> [usize; 3] {
        let [_, rows, cols] = self.sides;
        [at / cols / rows, at / cols % rows, at % cols]
    }

    fn is_on_border(&self, at: usize) -> bool {
        let position = self.position(at);
        [1, 2].iter().any(|&axis| position[axis] == 0 || position[axis] == self.sides[axis] - 1)
    }

    pub fn without(&self, axis: usize, dropped: std::ops::Range<usize>) -> Self {
        let kept = (0..self.cells.len()).filter(|&at| !dropped.contains(&self.position(at)[axis]));
        let mut sides = self.sides;
        sides[axis] -= dropped.len();
        Self {
            sides,
            numbers: self.numbers.clone(),
            cells: kept.map(|at| self.cells[at]).collect(),
        }
    }
}

impl Shape {
    /// The value that a cell must have, if it is on a fixed border.
    pub fn border_at(&self, board: &Board, at: usize) -> Option<Value> {
        self.border.filter(|_| board.is_on_border(at))
    }

    pub fn with_border(&self, mut board: Board) -> Board {
        for at in 0..board.cells.len() {
            board.cells[at] = self.border_at(&board, at).unwrap_or(board.cells[at]);
        }
        board
    }

    pub fn allows(&self, board: &Board) -> bool {
        let count = |values: &[Value], mark| values.iter().filter(|&value| value == mark).count();
        let is_allowed =
            |(at, cell): (usize, &Value)| match (self.border_at(board, at), &self.cells) {
                (Some(border), _) => *cell == border,
                _ if self.marks.contains(cell) => true,
                (_, Cells::Numbers([least, most])) => (least..=most).contains(&cell),
                (_, Cells::Characters(all)) => all.chars().any(|it| it as Value == *cell),
            };
        self.sides.iter().zip(&board.sides).all(|(range, side)| range.contains(side))
            && (!self.is_square() || board.sides[1] == board.sides[2])
            && self.marks.iter().all(|mark| count(&board.cells, mark) == count(&self.marks, mark))
            && board.cells.iter().enumerate().all(is_allowed)
    }

    pub fn text(&self, boards: &[Board]) -> String {
        let mut text = String::new();
        if self.cases == Cases::Counted {
            _ = writeln!(text, "{}", boards.len());
        }
        for board in boards {
            text += &self.header_text(board);
            for (at, &cell) in board.cells.iter().enumerate() {
                match self.cells {
                    Cells::Numbers(_) => _ = write!(text, "{cell}"),
                    Cells::Characters(_) => text.extend(char::from_u32(cell as u32)),
                }
                let ends_a_row = (at + 1) % board.sides[2] == 0;
                text.extend(if ends_a_row { Some('\n') } else { self.spaced.then_some(' ') });
            }
        }
        if self.cases == Cases::UntilZeros {
            text += &self.header_text(&Board { sides: [0; 3], numbers: vec![], cells: vec![] });
        }
        text
    }

    fn header_text(&self, board: &Board) -> String {
        let mut numbers = board.numbers.iter();
        let words = self.header.iter().map(|word| match word {
            Word::Side(axis) => format!("{} ", board.sides[*axis]),
            Word::Square => format!("{} ", board.sides[1]),
            Word::Number(_) => format!("{} ", numbers.next().unwrap_or(&0)),
            Word::NewLine => "\n".into(),
        });
        words.collect::<String>().replace(" \n", "\n")
    }

    /// The boards of a generator's text, if it has this shape.
    pub fn parse(&self, text: &str) -> Option<Vec<Board>> {
        let mut tokens = text.split_whitespace().skip((self.cases == Cases::Counted).into());
        let boards: Vec<_> = std::iter::from_fn(|| self.parse_board(&mut tokens)).collect();
        let is_same = self.text(&boards).split_whitespace().eq(text.split_whitespace());
        let is_counted_right = boards.len() == 1 || boards.len() > 1 && self.cases != Cases::One;
        (is_same && is_counted_right).then_some(boards)
    }

    /// The sizes of an input of this shape.
    pub fn measures(&self, text: &str) -> Option<Vec<(String, usize)>> {
        let boards = self.parse(text)?;
        let most =
            |size: &dyn Fn([usize; 3]) -> usize| boards.iter().map(|it| size(it.sides)).max();
        let measures = [
            ("cases", boards.len()),
            ("layers", most(&|sides| sides[0])?),
            ("rows", most(&|sides| sides[1])?),
            ("cols", most(&|sides| sides[2])?),
            ("both sides", most(&|sides| sides[1].min(sides[2]))?),
        ];
        Some(measures.map(|(name, size)| (name.into(), size)).into())
    }

    fn parse_board<'a>(&self, tokens: &mut impl Iterator<Item = &'a str>) -> Option<Board> {
        let sides = self.sides.clone().map(|range| *range.start());
        let mut board = Board { sides, numbers: Vec::new(), cells: Vec::new() };
        for word in &self.header {
            match word {
                Word::Side(axis) => board.sides[*axis] = tokens.next()?.parse().ok()?,
                Word::Square => board.sides[1..].fill(tokens.next()?.parse().ok()?),
                Word::Number(_) => board.numbers.push(tokens.next()?.parse().ok()?),
                Word::NewLine => {}
            }
        }
        let count =
            board.sides.iter().try_fold(1, |count: usize, &side| count.checked_mul(side))?;
        while board.cells.len() < count {
            let token = tokens.next()?;
            match self.cells {
                Cells::Numbers(_) if self.spaced => board.cells.push(token.parse().ok()?),
                Cells::Numbers(_) => board.cells.extend(token.chars().map(|it| it as Value - 48)),
                Cells::Characters(_) => board.cells.extend(token.chars().map(|it| it as Value)),
            }
        }
        (board.cells.len() == count && self.allows(&board)).then_some(board)
    }

    /// Without metadata: a header of the sides, then one grid. Only cells that it holds are taken
    /// to be valid, and a uniform border to be required.
    pub fn guess(text: &str) -> Option<(Self, Vec<Board>)> {
        let (header, grid) = text.trim().split_once('\n')?;
        let rows = grid.lines().count().to_string();
        let header = match header.split_whitespace().collect::<Vec<_>>()[..] {
            [_] => vec![Word::Square, Word::NewLine],
            // Which is which cannot be told, so it stays square.
            [first, second] if first == second => vec![Word::Square, Word::Square, Word::NewLine],
            [first, _] if first == rows => vec![Word::Side(1), Word::Side(2), Word::NewLine],
            _ => vec![Word::Side(2), Word::Side(1), Word::NewLine],
        };
        let spaced = grid.lines().next()?.trim().contains(' ');
        let numbers: Option<Vec<Value>> =
            grid.split_whitespace().map(|it| it.parse().ok()).collect();
        let cells = match numbers.filter(|_| spaced) {
            Some(all) => Cells::Numbers([*all.iter().min()?, *all.iter().max()?]),
            None => {
                let all = grid.chars().filter(|it| !it.is_whitespace());
                Cells::Characters(all.collect::<std::collections::BTreeSet<_>>().iter().collect())
            }
        };
        let (sides, marks, cases) =
            ([1..=1, 1..=usize::MAX, 1..=usize::MAX], Vec::new(), Cases::One);
        let mut shape =
            Self { header, sides, cells, spaced, border: None, marks, cases, reference_side: None };
        let boards = shape.parse(text)?;
        shape.border = Some(boards[0].cells[0]);
        shape.border = shape.border.filter(|_| shape.allows(&boards[0]));
        Some((shape, boards))
    }
}
