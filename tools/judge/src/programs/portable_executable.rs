//! Windows takes a program's stack size from its file.

use anyhow::{Context, Result};
use std::path::Path;

pub fn set_stack(program: &Path, bytes: u64) -> Result<()> {
    let mut image = std::fs::read(program)?;
    reserve_stack(&mut image, bytes).context("what was built is not a Windows program")?;
    Ok(std::fs::write(program, image)?)
}

/// Sets `SizeOfStackReserve`, which is at byte 72 of the optional header.
fn reserve_stack(image: &mut [u8], bytes: u64) -> Option<()> {
    let signature = u32::from_le_bytes(*image.get(0x3c..)?.first_chunk()?) as usize;
    let header = image.get_mut(signature..).filter(|rest| rest.starts_with(b"PE\0\0"))?;
    let optional = header.get_mut(24..104)?;
    match optional[..2] {
        [0x0b, 2] => optional[72..].copy_from_slice(&bytes.to_le_bytes()),
        [0x0b, 1] => optional[72..76].copy_from_slice(&bytes.min(1 << 30).to_le_bytes()[..4]),
        _ => return None,
    }
    Some(())
}

#[test]
fn only_the_stack_reserve_changes() {
    let mut image = vec![0; 400];
    assert_eq!(reserve_stack(&mut image, 1), None);
    image[0x3c] = 128;
    image[128..130].copy_from_slice(b"PE");
    image[152..154].copy_from_slice(&[0x0b, 2]);
    let mut expected = image.clone();
    expected[224 + 3] = 0x10;
    assert_eq!(reserve_stack(&mut image, 256 << 20), Some(()));
    assert_eq!(image, expected);
}
