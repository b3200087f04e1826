//! 64 answers in a word.

/// A bit for each of up to 64 answers. The product gathers the low bit of each of eight bytes in
/// its top byte.
#[inline]
pub fn packed(answers: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; 64];
    for (byte, answer) in bytes.iter_mut().zip(answers) {
        *byte = u8::from(answer);
    }
    bytes.chunks_exact(8).rev().fold(0, |word, eight| {
        let eight = u64::from_le_bytes(eight.try_into().unwrap());
        word << 8 | eight.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The positions of a word's ones.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let bit = word.trailing_zeros();
        word &= word.checked_sub(1)?;
        Some(bit)
    })
}
