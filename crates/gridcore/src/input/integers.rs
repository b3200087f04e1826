//! The quick ways through a row of numbers.

use super::{Input, MAX_NUMBER_BYTES};
use std::ops::RangeInclusive;
use std::str::FromStr;

const NOTHING: i8 = 10;
const STRAY: i8 = 11;
const EACH_BYTE: u128 = u128::MAX / 255;

impl Input {
    /// Takes a line of just as many one-digit numbers in `range` as `row` has cells.
    ///
    /// Signs shift the digits, and a branch on them would mispredict on noise. So each byte is
    /// written to the next free slot, and only a digit moves that on. In a line with no room for a
    /// sign, every other byte is a digit.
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
        let meanings: Vec<_> = line.iter().zip(&line[1..]).map(|(&a, &b)| meaning(a, b)).collect();
        let mut digits = vec![meaning(b' ', line[0]); end + 1];
        let mut count = usize::from(digits[0] != NOTHING);
        if end == 2 * row.len() - 1 {
            for (digit, pair) in digits[1..].iter_mut().zip(meanings.chunks_exact(2)) {
                *digit = if pair[0] == NOTHING { pair[1] } else { STRAY };
            }
            count = row.len();
        } else {
            for &meaning in &meanings {
                digits[count] = meaning;
                count += usize::from(meaning != NOTHING);
            }
        }
        let mut is_regular = true;
        for (cell, &digit) in row.iter_mut().zip(&digits) {
            let value = T::try_from(digit.into()).ok();
            *cell = value.unwrap_or_default();
            is_regular &= value.is_some()
                & (digit < NOTHING)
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

/// What a byte adds to a line of one-digit numbers: a number, `NOTHING`, or `STRAY`.
#[inline]
fn meaning(before: u8, byte: u8) -> i8 {
    let is_digit = byte.is_ascii_digit();
    let is_expected = (before == b' ') & (is_digit | (byte == b'-') | (byte < b' '))
        | (before == b'-') & is_digit
        | before.is_ascii_digit() & (byte <= b' ');
    let digit = if before == b'-' { -(byte as i8 & 15) } else { byte as i8 & 15 };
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
