//! The reader for input that is known to be valid. It notices little more than an early end.

use super::{Input, InputError, Result};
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

    pub(super) fn refill(&mut self) -> bool {
        self.buffer.drain(..self.start.saturating_sub(1));
        self.start = self.start.min(1);
        let mut chunk = [0; 1 << 15];
        let count = self.source.read(&mut chunk).unwrap();
        self.buffer.extend(&chunk[..count]);
        count > 0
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

    /// The next token, parsed.
    pub fn read<T: std::str::FromStr>(&mut self) -> Result<T> {
        let mut word = String::new();
        while let [byte, ..] = *self.peek(1) {
            match byte {
                b'!'.. => word.push(byte.into()),
                _ if word.is_empty() => {}
                _ => break,
            }
            self.start += 1;
        }
        word.parse().ok().filter(|_| !word.is_empty()).ok_or(InputError)
    }

    /// `rows cols`.
    pub fn size(&mut self) -> Result<Size> {
        Ok((self.read()?, self.read()?))
    }

    pub(super) fn bounded<T: std::str::FromStr>(
        &mut self,
        _: &str,
        _: RangeInclusive<T>,
    ) -> Result<T> {
        self.read()
    }

    /// Each byte is written to the next free slot, and only one that is a cell moves that on.
    pub(super) fn byte_rows(
        &mut self,
        (rows, cols): Size,
        _: &str,
        mut keep: impl FnMut(&mut [u8]),
    ) -> Result<()> {
        let row = &mut vec![0; cols.next_multiple_of(8)][..];
        for _ in 0..rows {
            let mut count = 0;
            while count < cols {
                let wanted = cols - count;
                for &byte in self.peek(wanted).get(..wanted).ok_or(InputError)? {
                    row[count] = byte;
                    count += usize::from(byte > b' ');
                }
                self.start += wanted;
            }
            keep(row);
        }
        Ok(())
    }

    /// The lowest bit of `0` and `1` is their value.
    pub(super) fn bit_rows(&mut self, size: Size, keep: impl FnMut(&mut [u8])) -> Result<()> {
        self.byte_rows(size, "01", keep)
    }

    /// As `byte_rows`, where a minus sign is no cell.
    pub(super) fn digit_rows(
        &mut self,
        (rows, cols): Size,
        _: RangeInclusive<i8>,
        mut keep: impl FnMut(&mut [i8]),
    ) -> Result<()> {
        let (row, mut sign) = (&mut vec![0; cols][..], 1);
        for _ in 0..rows {
            let mut count = 0;
            while count < cols {
                let wanted = cols - count;
                for &byte in self.peek(wanted).get(..wanted).ok_or(InputError)? {
                    row[count] = sign * (byte as i8 & 15);
                    sign = if byte == b'-' { -1 } else { 1 };
                    count += usize::from(byte >= b'0');
                }
                self.start += wanted;
            }
            keep(row);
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
