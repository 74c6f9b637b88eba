//! WebP: named chunks, after a header that gives their length in all.

use std::borrow::Cow;
use std::io::{self, Write};

use super::exif::Orientation;
use super::fields::Fields;
use super::frames::Frames;

const HEADER_BYTES: usize = 12;
const KEPT: [&[u8]; 6] = [b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF", b"ICCP"];
const HAS_EXIF: u8 = 0x08;
const HAS_XMP: u8 = 0x04;
const HAS_FRAMES: u8 = 0x02;

pub(super) fn strip(file: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let exif = chunks(file).find(|(name, _)| name == b"EXIF");
    let orientation = exif.and_then(|(_, whole)| Orientation::read(&whole[8..]));
    let kept = || {
        let image = chunks(file).filter_map(|(name, whole)| match name {
            b"VP8X" if whole.len() > 8 => {
                let mut features = whole.to_vec();
                features[8] &= !(HAS_EXIF | HAS_XMP);
                features[8] |= if orientation.is_some() { HAS_EXIF } else { 0 };
                Some(Cow::Owned(features))
            }
            _ => KEPT.contains(&name).then_some(Cow::Borrowed(whole)),
        });
        image.chain(orientation.map(|orientation| {
            let exif = orientation.to_exif();
            Cow::Owned([b"EXIF", &(exif.len() as u32).to_le_bytes(), &exif[..]].concat())
        }))
    };
    let length = 4 + kept().map(|chunk| chunk.len()).sum::<usize>() as u32;
    out.write_all(&[*b"RIFF", length.to_le_bytes(), *b"WEBP"].concat())?;
    kept().try_for_each(|chunk| out.write_all(&chunk))
}

pub(super) fn is_animated(file: &[u8]) -> bool {
    let first_chunk = file.get(HEADER_BYTES..).unwrap_or_default();
    first_chunk.starts_with(b"VP8X")
        && first_chunk.get(8).is_some_and(|flags| flags & HAS_FRAMES != 0)
}

pub(super) fn frames(file: &[u8]) -> Frames {
    let animation = chunks(file).find(|(name, _)| name == b"ANIM");
    let plays = animation.and_then(|(_, whole)| Fields::little_endian(whole, 12).number(2));
    Frames {
        count: chunks(file).filter(|(name, _)| name == b"ANMF").count(),
        plays: plays.unwrap_or(0) as u16,
        // Some encoders leave out the last byte of padding.
        is_cut_short: stated_length(file) > file.len() + 1,
        ..Frames::default()
    }
}

fn stated_length(file: &[u8]) -> usize {
    Fields::little_endian(file, 4).number(4).unwrap_or(0).saturating_add(8)
}

/// Each one's name, and all of it. The last may be cut short.
fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = file.get(HEADER_BYTES..stated_length(file).min(file.len())).unwrap_or_default();
    std::iter::from_fn(move || {
        let mut fields = Fields::little_endian(rest, 0);
        let (name, length) = (fields.bytes(4)?, fields.number(4)?);
        let whole;
        (whole, rest) = rest.split_at(length.saturating_add(8 + length % 2).min(rest.len()));
        Some((name, whole))
    })
}
