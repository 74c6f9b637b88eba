//! PNG and APNG: named chunks, each with a checksum.

use std::io::{self, Write};

use super::exif::Orientation;
use super::fields::Fields;
use super::frames::Frames;

const SIGNATURE_BYTES: usize = 8;
const DISPOSAL_AT: usize = 24;
const CLEAR: u8 = 1;
const RESTORE: u8 = 2;
const KEPT: [&[u8]; 24] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"bKGD", b"pHYs", // pixels
    b"cHRM", b"gAMA", b"iCCP", b"sBIT", b"sRGB", b"cICP", // colour
    b"mDCV", b"mDCv", b"cLLI", b"cLLi", // brightness
    b"acTL", b"fcTL", b"fdAT", // animation
    b"npTc", b"npLb", b"npOl", b"CgBI", // as Android's and Apple's tools compile it
];

struct Chunk<'a> {
    name: &'a [u8],
    body: &'a [u8],
    whole: &'a [u8],
}

pub(super) fn strip(file: &[u8], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&file[..file.len().min(SIGNATURE_BYTES)])?;
    for Chunk { name, body, whole } in chunks(file) {
        if KEPT.contains(&name) {
            out.write_all(whole)?;
        } else if name == b"eXIf"
            && let Some(orientation) = Orientation::read(body)
        {
            let exif = orientation.to_exif();
            let named = [name, &exif].concat();
            let (length, checksum) = (exif.len() as u32, crc32fast::hash(&named));
            out.write_all(&[&length.to_be_bytes(), &named[..], &checksum.to_be_bytes()].concat())?;
        }
    }
    Ok(())
}

pub(super) fn orientation(file: &[u8]) -> Option<Orientation> {
    Orientation::read(before_pixels(file, b"eXIf")?.body)
}

pub(super) fn is_animated(file: &[u8]) -> bool {
    before_pixels(file, b"acTL").is_some()
}

fn before_pixels<'a>(file: &'a [u8], name: &[u8]) -> Option<Chunk<'a>> {
    chunks(file).take_while(|chunk| chunk.name != b"IDAT").find(|chunk| chunk.name == name)
}

pub(super) fn frames(file: &[u8]) -> Frames {
    let mut frames = Frames::default();
    let (mut promised, mut has_end, mut disposal) = (0, false, None);
    for Chunk { name, body, whole } in chunks(file) {
        match name {
            b"acTL" => {
                let mut fields = Fields::big_endian(body, 0);
                promised = fields.number(4).unwrap_or(0);
                frames.plays = fields.number(4).and_then(|it| it.try_into().ok()).unwrap_or(0);
            }
            b"fcTL" if frames.count < promised => {
                // The decoder would bring back what the frame before has cleared.
                frames.is_odd |=
                    (disposal, body.get(DISPOSAL_AT)) == (Some(&CLEAR), Some(&RESTORE));
                (disposal, frames.count) = (body.get(DISPOSAL_AT), frames.count + 1);
            }
            b"fdAT" => frames.is_cut_short = body.is_empty() && whole[..4] != [0; 4],
            b"IEND" => has_end = true,
            _ => {}
        }
    }
    frames.is_cut_short |= frames.count < promised && !has_end;
    frames
}

/// Up to `IEND`. The last may be cut short.
fn chunks(file: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let mut rest = file.get(SIGNATURE_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || {
        let mut fields = Fields::big_endian(rest, 0);
        let (length, name) = (fields.number(4)?, fields.bytes(4)?);
        let (whole, after) = rest.split_at(length.saturating_add(12).min(rest.len()));
        rest = if name == b"IEND" { &[] } else { after };
        Some(Chunk { name, body: fields.bytes(length).unwrap_or_default(), whole })
    })
}
