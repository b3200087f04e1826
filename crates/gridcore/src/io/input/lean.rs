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

    pub(super) fn bounded<T: std::str::FromStr>(
        &mut self,
        _: &str,
        _: RangeInclusive<T>,
    ) -> Result<T> {
        self.read()
    }

    pub(super) fn character(&mut self, _: &str) -> Result<u8> {
        let byte = *self.token(1).first().ok_or(InputError)?;
        self.advance(1);
        Ok(byte)
    }

    pub(super) fn start_grid(&mut self, _: Size) -> Result<()> {
        Ok(())
    }

    pub(super) fn check_layout(&mut self, _: usize) {}

    pub(super) fn pass_rows(&mut self, _: usize, _: usize) {}

    pub(super) fn end_grid(&mut self) {}

    pub(super) fn not_in(&self, _: &str, _: char) -> InputError {
        InputError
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
