//! TIFF: directories of tagged values. Exif data has the same form.

use super::fields::{Erasures, Fields};

/// The Exif, GPS and interoperability directories.
const DIRECTORY_TAGS: [usize; 3] = [34665, 34853, 40965];
/// Bounds the work on directories that overlap, or that point at each other.
const MOST_ENTRIES: usize = 1 << 16;

/// Layout, compression, colour and orientation.
fn decides_look(tag: usize) -> bool {
    matches!(tag, 254..=266 | 273..=284 | 290..=301 | 317..=325 | 332 | 338..=347 | 512..=532 | 34675)
}

#[derive(Clone, Copy)]
pub(super) struct Tiff<'a> {
    fields: Fields<'a>,
    /// Of an offset: 8 in a BigTIFF, and otherwise 4.
    width: usize,
}

pub(super) struct Entry<'a> {
    pub tag: usize,
    raw: &'a [u8],
    value_at: usize,
    value_bytes: usize,
}

impl<'a> Tiff<'a> {
    /// Also gives the place of the first directory.
    pub fn open(file: &'a [u8]) -> Option<(Self, usize)> {
        let mut fields = match file.get(..2)? {
            b"II" => Fields::little_endian(file, 2),
            b"MM" => Fields::big_endian(file, 2),
            _ => return None,
        };
        let width = if fields.number(2)? == 43 { 8 } else { 4 };
        Some((Self { fields, width }, fields.moved_to(width).number(width)?))
    }

    /// An entry that is cut off is `None`.
    pub fn entries(self, at: usize) -> Option<impl Iterator<Item = Option<Entry<'a>>>> {
        let mut fields = self.fields.moved_to(at);
        let count = fields.number(self.count_width()).filter(|count| *count < MOST_ENTRIES)?;
        Some((0..count).map(move |_| self.entry(&mut fields)))
    }

    pub fn number_in(self, entry: &Entry<'_>) -> Option<usize> {
        self.fields.moved_to(entry.value_at).number(entry.value_bytes.min(8))
    }

    fn count_width(self) -> usize {
        if self.width == 8 { 8 } else { 2 }
    }

    fn entry(self, fields: &mut Fields<'a>) -> Option<Entry<'a>> {
        let mut parts = *fields;
        let raw = fields.bytes(4 + 2 * self.width)?;
        let (tag, kind, count) = (parts.number(2)?, parts.number(2)?, parts.number(self.width)?);
        let value_bytes = count.saturating_mul(match kind {
            3 | 8 => 2,
            4 | 9 | 11 | 13 => 4,
            5 | 10 | 12 | 16..=18 => 8,
            _ => 1,
        });
        let value_at = if value_bytes > self.width { parts.number(self.width)? } else { parts.at };
        Some(Entry { tag, raw, value_at, value_bytes })
    }
}

/// `None` if the file cannot be read.
pub(super) fn erase(file: &mut [u8]) -> Option<()> {
    let (tiff, first) = Tiff::open(file)?;
    let (mut erasures, mut unread, mut seen) = (Erasures::default(), vec![(first, true)], 0);
    while let Some((at, is_image)) = unread.pop() {
        let (mut kept, mut end) = (Vec::new(), at.checked_add(tiff.count_width())?);
        for entry in tiff.entries(at)? {
            let entry = entry?;
            (end, seen) = (end + entry.raw.len(), seen + 1);
            if is_image && decides_look(entry.tag) {
                kept.push(entry.raw);
                continue;
            }
            if DIRECTORY_TAGS.contains(&entry.tag) {
                unread.extend(tiff.number_in(&entry).filter(|at| *at > 0).map(|at| (at, false)));
            }
            erasures.zero(entry.value_at, entry.value_bytes)?;
        }
        erasures.zero(at, end - at)?;
        if is_image {
            let mut next = tiff.fields.moved_to(end);
            let mut count = (kept.len() as u64).to_le_bytes()[..tiff.count_width()].to_vec();
            if file[0] == b'M' {
                count.reverse();
            }
            kept.push({ next }.bytes(tiff.width)?);
            erasures.write(at, [count, kept.concat()].concat())?;
            unread.extend(next.number(tiff.width).filter(|at| *at > 0).map(|at| (at, true)));
        }
        if seen > MOST_ENTRIES {
            return None;
        }
    }
    erasures.apply(file)
}
