//! The quick way through a grid of numbers: sixteen bytes at a time.

use super::Scanner;

const EACH_BYTE: u128 = u128::MAX / 255;

impl Scanner {
    /// Takes a space, if there is one, and a valid integer of up to 15 digits, if the buffer holds
    /// one. Anything else is for [`Scanner::parse`] to read or refuse.
    #[inline]
    pub fn quick_integer<T: TryFrom<i64>>(&mut self, valid: impl Fn(&T) -> bool) -> Option<T> {
        let bytes = self.peek(0).get(..18)?;
        let sign = usize::from(bytes[0] == b' ');
        let is_negative = bytes[sign] == b'-';
        let first = sign + usize::from(is_negative);
        let bytes: [u8; 16] = bytes[first..first + 16].try_into().ok()?;
        let digits = u128::from_le_bytes(bytes) ^ (EACH_BYTE * u128::from(b'0'));
        // Adding 118 sets the top bit of a byte over 9.
        let others = (digits.wrapping_add(EACH_BYTE * 118) | digits) & (EACH_BYTE * 128);
        let length = others.trailing_zeros() as usize / 8;
        if length == 0 || !matches!(bytes.get(length), Some(b' ' | b'\n' | b'\r')) {
            return None;
        }
        let digits = digits << (8 * (16 - length));
        let size = eight_digits(digits as u64) * 100_000_000 + eight_digits((digits >> 64) as u64);
        let value = T::try_from(if is_negative { -size } else { size }).ok().filter(valid)?;
        self.advance(first + length);
        Some(value)
    }
}

/// Joins neighbouring digits into pairs, fours and one eight. The first is the lowest byte.
#[inline]
fn eight_digits(digits: u64) -> i64 {
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000) + (fours >> 32)) as u32 as i64
}
