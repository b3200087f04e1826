//! Rows of one-character cells, validated: a regular row at once, any other cell by cell.

use super::{Input, Result};
use crate::Size;
use std::ops::RangeInclusive;

impl Input {
    pub(super) fn byte_rows(
        &mut self,
        size: Size,
        alphabet: &str,
        keep: impl FnMut(&mut [u8]),
    ) -> Result<()> {
        assert!(alphabet.bytes().all(|it| it.is_ascii_graphic()), "an alphabet is visible ASCII");
        let mut is_valid = [false; 256];
        for byte in alphabet.bytes() {
            is_valid[usize::from(byte)] = true;
        }
        let regular = |input: &mut Self, row: &mut [u8]| {
            row.copy_from_slice(input.peek(row.len()).get(..row.len())?);
            let all_valid = row.iter().fold(true, |all, &byte| all & is_valid[usize::from(byte)]);
            all_valid.then(|| input.advance(row.len()))?;
            Some(row.len())
        };
        let cell = |input: &mut Self| match *input.token(1) {
            [byte] if is_valid[usize::from(byte)] => {
                input.advance(1);
                Ok(byte)
            }
            _ if alphabet == "0123456789" => Err(input.expected("a digit")),
            _ => Err(input.expected(format!("one of {alphabet:?}"))),
        };
        self.each_row(size, regular, cell, keep)
    }

    pub(super) fn bit_rows(&mut self, size: Size, keep: impl FnMut(&mut [u8])) -> Result<()> {
        self.each_row(size, regular_bits, |input| input.bounded("a cell", 0..=1), keep)
    }

    pub(super) fn digit_rows(
        &mut self,
        size: Size,
        range: RangeInclusive<i8>,
        keep: impl FnMut(&mut [i8]),
    ) -> Result<()> {
        let cell = |input: &mut Self| input.bounded("a cell", range.clone());
        self.each_row(size, |input, row| input.digit_row(row, &range), cell, keep)
    }
}

/// Takes all cells but the last, if each is `0` or `1` and one space.
fn regular_bits(input: &mut Input, row: &mut [u8]) -> Option<usize> {
    let count = row.len() - 1;
    let pairs = input.peek(2 * count).get(..2 * count)?.chunks_exact(2);
    let mut seen = 0;
    for (cell, pair) in row.iter_mut().zip(pairs) {
        let value = u16::from_le_bytes([pair[0], pair[1]]) ^ u16::from_le_bytes(*b"0 ");
        seen |= value;
        *cell = value as u8;
    }
    (seen <= 1).then(|| input.advance(2 * count)).map(|()| count)
}
