//! Reading and erasing parts of a file whose lengths and offsets cannot be trusted.

use std::ops::Range;

/// Reads unsigned numbers one after another.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    file: &'a [u8],
    pub at: usize,
    is_little_endian: bool,
}

impl<'a> Fields<'a> {
    pub fn big_endian(file: &'a [u8], at: usize) -> Self {
        Self { file, at, is_little_endian: false }
    }

    pub fn little_endian(file: &'a [u8], at: usize) -> Self {
        Self { file, at, is_little_endian: true }
    }

    pub fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        let bytes = self.file.get(self.at..)?.get(..count)?;
        self.at += count;
        Some(bytes)
    }

    /// `width` is in bytes.
    pub fn number(&mut self, width: usize) -> Option<usize> {
        let mut bytes = self.bytes(width)?.iter();
        let push = |number: usize, byte: &u8| Some(number.checked_mul(256)? + usize::from(*byte));
        if self.is_little_endian { bytes.rev().try_fold(0, push) } else { bytes.try_fold(0, push) }
    }
}

/// Changes to make in place, for formats whose parts point at each other and so cannot move.
#[derive(Default)]
pub(super) struct Erasures {
    zeroed: Vec<Range<usize>>,
    written: Vec<(usize, Vec<u8>)>,
}

impl Erasures {
    /// No real image has so many parts.
    const MOST: usize = 1 << 16;

    pub fn zero(&mut self, start: usize, length: usize) -> Option<()> {
        self.zeroed.push(start..start.saturating_add(length));
        (self.zeroed.len() < Self::MOST).then_some(())
    }

    /// Takes effect after all zeroing.
    pub fn write(&mut self, at: usize, bytes: impl Into<Vec<u8>>) -> Option<()> {
        self.written.push((at, bytes.into()));
        (self.written.len() < Self::MOST).then_some(())
    }

    pub fn apply(mut self, file: &mut [u8]) -> Option<()> {
        // In order, so that ranges which overlap are not zeroed again and again.
        self.zeroed.sort_by_key(|range| range.start);
        let mut done = 0;
        for range in self.zeroed {
            let end = range.end.clamp(done, file.len());
            file[range.start.clamp(done, end)..end].fill(0);
            done = end;
        }
        for (at, bytes) in self.written {
            file.get_mut(at..)?.get_mut(..bytes.len())?.copy_from_slice(&bytes);
        }
        Some(())
    }
}
