//! The quick ways through plainly written cells. Each takes what it can, and stops at anything
//! unusual, which the reader then looks at with care.

use std::ops::RangeInclusive;

const BATCH: usize = 32;

#[derive(Default)]
pub struct Taken {
    pub bytes: usize,
    pub cells: usize,
}

/// Rows that each start a line and that `take_row` takes whole. `text` starts at the end of the
/// line before them.
#[inline(always)]
pub fn rows<T>(
    text: &[u8],
    slots: &mut [T],
    cols: usize,
    take_row: impl Fn(&[u8], &mut [T]) -> Taken,
) -> Taken {
    let (mut unread, mut cells) = (text, 0);
    while let Some(row) = slots.get_mut(cells..cells + cols) {
        let line = match unread {
            [b'\n', line @ ..] => line,
            [b'\r' | b' ', b'\n', line @ ..] | [b' ', b'\r', b'\n', line @ ..] => line,
            _ => break,
        };
        let taken = take_row(line, row);
        if taken.cells < cols {
            break;
        }
        unread = &line[taken.bytes..];
        cells += cols;
    }
    Taken { bytes: text.len() - unread.len(), cells }
}

/// Characters without spaces.
#[inline(always)]
pub fn characters(text: &[u8], slots: &mut [u8], is_valid: &[bool; 256]) -> Taken {
    let mut cells = 0;
    for (slot, &byte) in slots.iter_mut().zip(text) {
        if !is_valid[usize::from(byte)] {
            break;
        }
        *slot = byte;
        cells += 1;
    }
    Taken { bytes: cells, cells }
}

/// Integers in `range`, with one space between them.
#[inline(always)]
pub fn integers<T>(text: &[u8], slots: &mut [T], range: &RangeInclusive<T>) -> Taken
where
    T: Copy + Default + PartialOrd + TryFrom<i64>,
{
    let is_long = slots.len() > BATCH;
    let mut taken = if is_long { single_digits(text, slots, range) } else { Taken::default() };
    let is_in_range = |value: &T| range.start() <= value && value <= range.end();
    let mut start = taken.bytes;
    for slot in &mut slots[taken.cells..] {
        let Some((number, end)) = integer(text, start) else { break };
        let Some(value) = T::try_from(number).ok().filter(is_in_range) else { break };
        *slot = value;
        taken = Taken { bytes: end, cells: taken.cells + 1 };
        if text[end] != b' ' {
            break;
        }
        start = end + 1;
    }
    taken
}

/// The integer at `start` and where it ends, if a space or a line ending follows it.
#[inline(always)]
fn integer(text: &[u8], start: usize) -> Option<(i64, usize)> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| i64::from(byte - b'0'));
    let is_negative = *text.get(start)? == b'-';
    let first = start + usize::from(is_negative);
    let (mut size, mut end) = (digit(*text.get(first)?)?, first + 1);
    loop {
        match *text.get(end)? {
            b' ' | b'\n' | b'\r' => return Some((if is_negative { -size } else { size }, end)),
            byte => size = size.checked_mul(10)?.checked_add(digit(byte)?)?,
        }
        end += 1;
    }
}

/// Batches of digits that each have a space behind them. With no branch inside a batch, the
/// compiler takes it in a few vector instructions.
#[inline(always)]
fn single_digits<T>(text: &[u8], slots: &mut [T], range: &RangeInclusive<T>) -> Taken
where
    T: Copy + Default + PartialOrd + TryFrom<i64>,
{
    // The space behind the last cell is left unread, as it is after any token.
    let (last, mut cells) = (slots.len() - 1, 0);
    for (pairs, slots) in text.chunks_exact(2 * BATCH).zip(slots[..last].chunks_exact_mut(BATCH)) {
        if pairs[1] != b' ' || pairs[2 * BATCH - 1] != b' ' {
            break;
        }
        let mut is_plain = true;
        for (pair, slot) in pairs.chunks_exact(2).zip(slots) {
            let digit = u16::from_le_bytes([pair[0], pair[1]]) ^ u16::from_le_bytes(*b"0 ");
            let value = T::try_from(i64::from(digit & 15)).ok();
            *slot = value.unwrap_or_default();
            is_plain &= (digit <= 9)
                & value.is_some()
                & (*range.start() <= *slot)
                & (*slot <= *range.end());
        }
        if !is_plain {
            break;
        }
        cells += BATCH;
    }
    Taken { bytes: 2 * cells, cells }
}
