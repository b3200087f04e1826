use crate::{each_size, random_grid};
use fastrand::Rng;
use gridcore::{BitGrid, Grid, Input, Result};
use std::io::{Cursor, Read};

/// A pipe that gives a few bytes at a time, so that every token meets the buffer's end.
struct Trickle(Cursor<Vec<u8>>, Rng);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..self.1.usize(1..40)])
    }
}

/// The header and rows as someone might save them.
fn saved(rng: &mut Rng, (rows, cols): (usize, usize), body: &str) -> Input {
    let mut pick = |all: &[&'static str]| all[rng.usize(..all.len())];
    let newline = pick(&["\n", "\n", "\r\n", "\r", " \n", "\n\n", "\n\t ", "\u{a0}\r\n"]);
    let text =
        format!("{rows} {cols}\n{body}").replace(' ', pick(&[" ", " ", "  ", "\t", "\u{a0}"]));
    let (start, end) = (pick(&["", "\u{feff}", "\n "]), pick(&["", "\n", "\x1a", "\r\n\x1a"]));
    let bytes = Cursor::new(format!("{start}{}{end}", text.replace('\n', newline)).into_bytes());
    let mut input =
        if rng.bool() { Input::new(bytes) } else { Input::new(Trickle(bytes, rng.fork())) };
    assert_eq!(input.size().unwrap(), (rows, cols));
    input
}

fn whole<T>(mut input: Input, read: impl FnOnce(&mut Input) -> Result<T>) -> T {
    let value = read(&mut input).unwrap();
    input.finish();
    assert_eq!(input.warning(), None);
    value
}

#[test]
fn any_way_of_saving_gives_the_same_grid() {
    each_size(200, |rng, size| {
        let bits = random_grid(rng, size, 2);
        let read = whole(saved(rng, size, &bits.spaced()), |input| input.spaced_bits(size));
        assert_eq!(read, BitGrid::new(&bits, |&cell| cell == 1));
        let digits = random_grid(rng, size, 10);
        let text = if rng.bool() { digits.spaced() } else { digits.to_string() };
        let read = whole(saved(rng, size, &text), |input| input.digits(size));
        assert_eq!(read.to_grid(), digits);
        let read = whole(saved(rng, size, &text), |input| input.chars(size, "0123456789"));
        assert_eq!(read, digits.map(|&digit| char::from(b'0' + digit)));
        let numbers = Grid::from_fn(size, |_| rng.i64(..) >> rng.u8(..64));
        let read =
            whole(saved(rng, size, &numbers.spaced()), |it| it.numbers(size, i64::MIN..=i64::MAX));
        assert_eq!(read, numbers);
    });
}

fn read_numbers(text: impl Into<Vec<u8>>) -> Result<(Grid<u8>, Option<String>)> {
    let mut input = Input::new(Cursor::new(text.into()));
    let size = input.size()?;
    let grid = input.numbers(size, 0..=200)?;
    input.finish();
    Ok((grid, input.warning().map(String::from)))
}

#[test]
fn sloppy_data_is_read_with_a_warning() {
    let warning = |text| read_numbers(text).unwrap().1.unwrap();
    assert_eq!(warning("3 2\n1 2 3\n4 5 6"), "line 2: the row's length disagrees with the header");
    assert_eq!(warning("1 2\n1 2\n\n3 4"), "line 4: data is left over");
}

#[test]
fn errors_name_the_line_and_what_was_expected() {
    let cell = "expected a cell from 0 to 200, found";
    let side = "line 1: expected a side from 1 to 1000000, found";
    for (text, expected) in [
        ("", format!("{side} the end of the input")),
        ("0 5", format!(r#"{side} "0""#)),
        ("5 1000001", format!(r#"{side} "1000001""#)),
        ("99999999999999999999 1", format!(r#"{side} "99999999999999999999""#)),
        ("2 1\r1\r", format!("line 3: {cell} the end of the input")),
        ("1 2\r\n\r\n1 x", format!(r#"line 3: {cell} "x""#)),
        ("1 2\n1 201", format!(r#"line 2: {cell} "201""#)),
        ("1 2\n1 256", format!(r#"line 2: {cell} "256""#)),
        ("1 2\n-1 1", format!(r#"line 2: {cell} "-1""#)),
        ("1 2\n- 1", format!(r#"line 2: {cell} "-""#)),
        ("1 2\n1,2 3", format!(r#"line 2: {cell} "1,2""#)),
        ("1\0 \0", format!("{side} UTF-16 or binary data; save the input as UTF-8")),
    ] {
        // With more behind it, a number takes the quick path.
        for padding in [0, 40] {
            let text = format!("{text}{:padding$}", "");
            assert_eq!(read_numbers(text).unwrap_err().to_string(), expected);
        }
    }
    let error = read_numbers("16385 16384").unwrap_err().to_string();
    assert!(error.contains("at most 268435456 cells"), "{error}");
    let error = Input::new(&b"..\n.o"[..]).chars((2, 2), ".#").unwrap_err().to_string();
    assert_eq!(error, r##"line 2: expected one of ".#", found "o""##);
    assert!(Input::new(&b"0 5"[..]).until_zeros(2).is_err());
}

#[test]
fn damaged_input_never_panics() {
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = b"3 4\n0 1 1 0\n1 0 0 1\n0 1 1 0\n                   ".to_vec();
        let at = rng.usize(4..28);
        bytes[at] = rng.u8(..);
        let is_harmless = bytes[at].is_ascii_whitespace() || b"01+-\x0b\x1a".contains(&bytes[at]);
        let mut input = Input::new(Cursor::new(bytes));
        let size = input.size().unwrap();
        assert!(input.spaced_bits(size).is_err() || is_harmless, "seed {seed}");
    }
}
