//! The quick way through a grid of numbers: sixteen bytes at a time.

use super::{Scanner, MAX_NUMBER_BYTES};
use std::str::FromStr;

const EACH_BYTE: u128 = u128::MAX / 255;

impl Scanner {
    /// Reads valid integers into `row`, up to the first that is not, and says how many.
    pub fn integers<T: TryFrom<i64> + FromStr>(
        &mut self,
        row: &mut [T],
        valid: impl Fn(&T) -> bool,
    ) -> usize {
        let mut done = 0;
        while done < row.len() {
            let (bytes, mut taken) = (self.peek(0), 0);
            for slot in &mut row[done..] {
                let Some((number, length)) = before_a_space(&bytes[taken..]) else { break };
                let Some(value) = T::try_from(number).ok().filter(&valid) else { break };
                (*slot, taken, done) = (value, taken + length + 1, done + 1);
            }
            self.advance(taken);
            if let Some(slot) = row.get_mut(done) {
                let Some(value) = self.parse(MAX_NUMBER_BYTES, &valid) else { break };
                (*slot, done) = (value, done + 1);
                let space = self.peek(0).starts_with(b" ");
                self.advance(space.into());
            }
        }
        done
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
