//! What `draw!` prints. No submission holds this.

use crate::{BitGrid, Cell, Components, DigitGrid, Grid, Search, Waves};
use itertools::Itertools;
use std::collections::VecDeque;
use std::fmt::Debug;
use std::io::Write;
use std::sync::OnceLock;

const NOTHING: &str = ".";

/// What can be drawn, as a word for each cell.
pub trait Picture {
    fn words(&self) -> Grid<String>;
}

/// What can be drawn over a picture.
pub trait Path {
    fn path(&self) -> Vec<Cell>;
}

/// Not in the runs that `judge` times, where drawing could break the limit.
pub fn is_wanted() -> bool {
    static IS_WANTED: OnceLock<bool> = OnceLock::new();
    *IS_WANTED.get_or_init(|| std::env::var_os("JUDGE_QUIET").is_none())
}

/// As a frame that `show frames` reads.
pub fn print(label: &str, picture: &impl Picture, path: &impl Path) {
    let mut words = picture.words();
    let path = path.path();
    for (at, &(row, col)) in path.iter().enumerate() {
        let step = path.get(at + 1).map(|to| (to.0 as i64 - row as i64, to.1 as i64 - col as i64));
        let sign = match step {
            Some((-1, 0)) => "^",
            Some((1, 0)) => "v",
            Some((0, -1)) => "<",
            Some((0, 1)) => ">",
            Some(_) => "*",
            None => "@",
        };
        words[(row, col)] = sign.into();
    }
    let width = words.values().iter().map(|word| word.chars().count()).max().unwrap_or(1);
    let line = |row: &[String]| row.iter().map(|word| format!("{:>1$}", word, width)).join(" ");
    let frame = format!("{}:\n{}\n\n", label.replace('\n', " "), words.rows().map(line).join("\n"));
    // A debugging aid must not fail the program.
    let _ = std::io::stderr().write_all(frame.as_bytes());
}

fn word(value: &impl Debug) -> String {
    let text = format!("{:?}", value);
    let text = text.strip_prefix("Some(").and_then(|it| it.strip_suffix(')')).unwrap_or(&text);
    let greatest = [u64::MAX, i64::MAX as u64, u32::MAX.into(), i32::MAX as u64];
    match text {
        "None" | "false" => NOTHING.into(),
        "true" => "#".into(),
        "' '" => "␣".into(),
        _ if text.parse().is_ok_and(|number| greatest.contains(&number)) => "inf".into(),
        _ if text.starts_with('\'') => text[1..text.len() - 1].replace("\\\\", "\\"),
        _ => text.replace(' ', ""),
    }
}

impl<T: Debug> Picture for Grid<T> {
    fn words(&self) -> Grid<String> {
        let words = self.map(word);
        // Bytes are text if all are visible and some are a map's usual signs.
        let bytes: Option<Vec<u8>> = words.values().iter().map(|it| it.parse().ok()).collect();
        let is_text = |bytes: &Vec<u8>| {
            bytes.iter().all(|it| (b' '..=b'~').contains(it))
                && bytes.iter().any(|it| b".#*01".contains(it))
                && bytes.iter().unique().count() <= 30
        };
        match bytes.filter(|it| std::any::type_name::<T>() == "u8" && is_text(it)) {
            Some(text) => Grid::from_vec(self.size(), text).map(|&byte| word(&char::from(byte))),
            None => words,
        }
    }
}

impl<T: Debug + Clone> Picture for Vec<Vec<T>> {
    fn words(&self) -> Grid<String> {
        Grid::from_rows(self.clone()).words()
    }
}

impl Picture for BitGrid {
    fn words(&self) -> Grid<String> {
        self.to_grid().words()
    }
}

impl Picture for DigitGrid {
    fn words(&self) -> Grid<String> {
        self.to_grid().words()
    }
}

impl Picture for Search<Cell> {
    fn words(&self) -> Grid<String> {
        self.distances().words()
    }
}

impl Picture for Waves {
    fn words(&self) -> Grid<String> {
        let mut words = self.reached().words();
        for cell in self.front_in_layers().filter(|it| it.0 == 0) {
            words[cell.1] = "*".into();
        }
        words
    }
}

impl Picture for Components {
    fn words(&self) -> Grid<String> {
        Grid::from_fn(self.labels().size(), |cell| self.label(cell)).words()
    }
}

impl<P: Picture> Picture for &P {
    fn words(&self) -> Grid<String> {
        P::words(self)
    }
}

impl<P: Picture> Picture for &mut P {
    fn words(&self) -> Grid<String> {
        P::words(self)
    }
}

impl Path for Cell {
    fn path(&self) -> Vec<Cell> {
        vec![*self]
    }
}

impl Path for [Cell] {
    fn path(&self) -> Vec<Cell> {
        self.to_vec()
    }
}

impl<const N: usize> Path for [Cell; N] {
    fn path(&self) -> Vec<Cell> {
        self.to_vec()
    }
}

impl Path for Vec<Cell> {
    fn path(&self) -> Vec<Cell> {
        self.to_vec()
    }
}

impl Path for VecDeque<Cell> {
    fn path(&self) -> Vec<Cell> {
        self.iter().copied().collect()
    }
}

impl<P: Path> Path for Option<P> {
    fn path(&self) -> Vec<Cell> {
        self.as_ref().map_or(Vec::new(), P::path)
    }
}

impl<P: Path + ?Sized> Path for &P {
    fn path(&self) -> Vec<Cell> {
        P::path(self)
    }
}
