//! ICO: a list of pictures, of which those that are PNGs can have metadata.

use super::fields::Fields;
use super::png;

const ENTRY_BYTES: usize = 16;

/// Each PNG stays where it is, with zeros after it. `None` if the file cannot be read.
pub(super) fn erase(file: &mut [u8]) -> Option<()> {
    let mut list = Fields::little_endian(file, 4);
    let mut pictures = Vec::new();
    for _ in 0..list.number(2)? {
        let mut entry = Fields::little_endian(list.bytes(ENTRY_BYTES)?, 8);
        let (length, start) = (entry.number(4)?, entry.number(4)?);
        pictures.push((start, start.saturating_add(length).min(file.len())));
    }
    pictures.sort_unstable();
    let mut done = 0;
    for (start, end) in pictures {
        // Entries that overlap would have the same bytes read again and again.
        let Some(picture) = file.get_mut(start..end).filter(|_| start >= done) else { continue };
        done = end;
        if picture.starts_with(b"\x89PNG") {
            let mut stripped = Vec::new();
            png::strip(picture, &mut stripped).ok()?;
            stripped.resize(picture.len(), 0);
            picture.copy_from_slice(&stripped);
        }
    }
    Some(())
}
