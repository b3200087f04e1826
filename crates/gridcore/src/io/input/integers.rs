//! The quick ways through a row of numbers.

use super::{Input, MAX_NUMBER_BYTES};
use std::ops::RangeInclusive;
use std::str::FromStr;

// What a byte adds to a line of one-digit numbers: nothing, `ZERO` plus a number, or a fault.
const NOTHING: u8 = 0;
const ZERO: u8 = 16;
const STRAY: u8 = 64;
const EACH_BYTE: u128 = u128::MAX / 255;

impl Input {
    /// Takes a line of just as many one-digit numbers in `range` as `row` has cells.
    ///
    /// Two bytes in a row hold at most one digit, so each pair is merged into one slot. Signs leave
    /// gaps among those, and a branch on them would mispredict on noise. So each slot is copied to
    /// the next free one, and only a digit moves that on.
    pub(super) fn digit_row<T: Copy + Default + PartialOrd + TryFrom<i64>>(
        &mut self,
        row: &mut [T],
        range: &RangeInclusive<T>,
    ) -> Option<usize> {
        let mut end = 2 * row.len() - 1;
        while end <= 3 * row.len() && *self.peek(end + 1).get(end)? >= b' ' {
            end += self.peek(0)[end..]
                .iter()
                .take(row.len())
                .take_while(|&&byte| byte >= b' ')
                .count();
        }
        let line = self.peek(0).get(..=end).filter(|line| line[end] < b' ')?;
        let mut scratch = vec![NOTHING; (end + 2) * 3 / 2];
        let (meanings, digits) = scratch.split_at_mut(end + 2);
        meanings[0] = meaning(b' ', line[0]);
        for (slot, (&before, &byte)) in meanings[1..].iter_mut().zip(line.iter().zip(&line[1..])) {
            *slot = meaning(before, byte);
        }
        for (digit, pair) in digits.iter_mut().zip(meanings.chunks_exact(2)) {
            let pair = u16::from_le_bytes([pair[0], pair[1]]);
            *digit = (pair | pair >> 8) as u8;
        }
        let mut count = row.len();
        if digits.len() > count {
            count = 0;
            for at in 0..digits.len() {
                let digit = digits[at];
                digits[count] = digit;
                count += usize::from(digit != NOTHING);
            }
        }
        let mut is_regular = true;
        for (cell, &mut digit) in row.iter_mut().zip(digits) {
            let value = T::try_from((digit as i8 - ZERO as i8).into()).ok();
            *cell = value.unwrap_or_default();
            is_regular &= value.is_some()
                & (digit != NOTHING)
                & (digit < STRAY)
                & (*range.start() <= *cell)
                & (*cell <= *range.end());
        }
        (is_regular && count == row.len()).then(|| self.advance(end))?;
        Some(count)
    }

    /// Reads valid integers into `row`, up to the first that is not, and says how many.
    /// It looks at sixteen bytes at a time.
    pub(super) fn integers<T: PartialOrd + TryFrom<i64> + FromStr>(
        &mut self,
        row: &mut [T],
        range: &RangeInclusive<T>,
    ) -> usize {
        let valid = |value: &T| range.contains(value);
        let mut done = 0;
        while done < row.len() {
            let (bytes, mut taken) = (self.peek(0), 0);
            for slot in &mut row[done..] {
                let Some((number, length)) = before_a_space(&bytes[taken..]) else { break };
                let Some(value) = T::try_from(number).ok().filter(valid) else { break };
                (*slot, taken, done) = (value, taken + length + 1, done + 1);
            }
            self.advance(taken);
            if let Some(slot) = row.get_mut(done) {
                let Some(value) = self.parse(MAX_NUMBER_BYTES, valid) else { break };
                (*slot, done) = (value, done + 1);
                let space = self.peek(0).starts_with(b" ");
                self.advance(space.into());
            }
        }
        done
    }
}

#[inline]
fn meaning(before: u8, byte: u8) -> u8 {
    let is_digit = byte.is_ascii_digit();
    let is_expected = (before == b' ') & (is_digit | (byte == b'-') | (byte < b' '))
        | (before == b'-') & is_digit
        | before.is_ascii_digit() & (byte <= b' ');
    let digit = if before == b'-' { ZERO - (byte & 15) } else { ZERO + (byte & 15) };
    let meaning = if is_digit { digit } else { NOTHING };
    if is_expected {
        meaning
    } else {
        STRAY
    }
}

/// The integer that these bytes start with, and its length, if a space follows within 16 bytes.
#[inline]
fn before_a_space(bytes: &[u8]) -> Option<(i64, usize)> {
    let word = u128::from_le_bytes(bytes.get(..16)?.try_into().ok()?);
    // Digits and the minus sign are above a space: adding 95 sets their top bit.
    let length =
        (!word.wrapping_add(EACH_BYTE * 95) & (EACH_BYTE * 128)).trailing_zeros() as usize / 8;
    let is_negative = bytes[0] == b'-';
    if length <= is_negative.into() || bytes[..16].get(length) != Some(&b' ') {
        return None;
    }
    let unsigned = word ^ u128::from(u8::from(is_negative) * (b'-' ^ b'0'));
    let digits = (unsigned ^ (EACH_BYTE * u128::from(b'0'))) << (8 * (16 - length));
    // Adding 118 sets the top bit of a byte over 9.
    if (digits.wrapping_add(EACH_BYTE * 118) | digits) & (EACH_BYTE * 128) != 0 {
        return None;
    }
    let size = eight_digits(digits as u64) * 100_000_000 + eight_digits((digits >> 64) as u64);
    Some((if is_negative { -size } else { size }, length))
}

/// Joins neighbouring digits into pairs, fours and one eight. The first is the lowest byte.
#[inline]
fn eight_digits(digits: u64) -> i64 {
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000) + (fours >> 32)) as u32 as i64
}
