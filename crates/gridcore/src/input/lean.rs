//! The reader for input that is known to be valid. It notices little more than an early end.

use super::{Input, InputError, Result, MAX_NUMBER_BYTES};
use crate::Size;
use std::ops::RangeInclusive;

impl Input {
    /// A lean reader notes nothing.
    pub fn finish(&mut self) {}

    /// A lean reader has none.
    pub fn warning(&self) -> Option<&str> {
        None
    }

    /// A lean reader has none.
    pub fn hint(&self) -> Option<&str> {
        None
    }

    pub(super) fn read_from(&mut self, at: usize) -> usize {
        self.source.read(&mut self.buffer[at..]).unwrap()
    }

    pub(super) fn blank(&mut self, at: usize) -> usize {
        matches!(self.peek(at + 1).get(at), Some(0..=b' ')).into()
    }

    pub(super) fn skip(&mut self, length: usize) {
        self.start += length;
    }

    pub(super) fn token(&mut self, limit: usize) -> &[u8] {
        while let [0..=b' ', ..] = self.peek(1) {
            self.start += 1;
        }
        let length = (0..limit).take_while(|&at| self.peek(at + 1).get(at) > Some(&b' ')).count();
        &self.peek(0)[..length]
    }

    pub(super) fn bounded<T: std::str::FromStr>(
        &mut self,
        _: &str,
        _: RangeInclusive<T>,
    ) -> Result<T> {
        self.parse(MAX_NUMBER_BYTES, |_| true).ok_or(InputError)
    }

    pub(super) fn byte_rows(
        &mut self,
        size: Size,
        _: &str,
        keep: impl FnMut(&mut [u8]),
    ) -> Result<()> {
        self.cell_rows(size, |byte| (byte, byte > b' '), keep)
    }

    pub(super) fn bit_rows(&mut self, size: Size, keep: impl FnMut(&mut [u8])) -> Result<()> {
        self.cell_rows(size, |byte| (byte, byte > b' '), keep)
    }

    pub(super) fn digit_rows(
        &mut self,
        size: Size,
        _: RangeInclusive<i8>,
        keep: impl FnMut(&mut [i8]),
    ) -> Result<()> {
        let mut last = 0;
        let cell = |byte: u8| {
            let sign = if std::mem::replace(&mut last, byte) == b'-' { -1 } else { 1 };
            (sign * (byte as i8 & 15), byte >= b'0')
        };
        self.cell_rows(size, cell, keep)
    }

    /// Each byte is written to the next free slot, and only one that is a cell moves that on.
    fn cell_rows<T: Copy + Default>(
        &mut self,
        (rows, cols): Size,
        mut cell: impl FnMut(u8) -> (T, bool),
        mut keep: impl FnMut(&mut [T]),
    ) -> Result<()> {
        let mut row = vec![T::default(); cols.next_multiple_of(8)];
        for _ in 0..rows {
            let mut count = 0;
            while count < cols {
                let wanted = cols - count;
                for &byte in self.peek(wanted).get(..wanted).ok_or(InputError)? {
                    let is_cell;
                    (row[count], is_cell) = cell(byte);
                    count += usize::from(is_cell);
                }
                self.start += wanted;
            }
            keep(&mut row);
        }
        Ok(())
    }

    pub(super) fn check_size(&self, _: Size) -> Result<()> {
        Ok(())
    }

    pub(super) fn expected(&self, _: impl Sized) -> InputError {
        InputError
    }

    pub(super) fn error(&self, _: String) -> InputError {
        InputError
    }
}
