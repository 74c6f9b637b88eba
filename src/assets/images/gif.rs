//! GIF: frames and extensions, each a run of short blocks.

use std::io::{self, Write};

use super::fields::Fields;
use super::frames::Frames;

const HEADER_BYTES: usize = 13;
const FRAME_HEADER_BYTES: usize = 10;
const EXTENSION: u8 = 0x21;
const FRAME: u8 = 0x2c;
const END: u8 = 0x3b;
const TIMING: u8 = 0xf9;
const COMMENT: u8 = 0xfe;
const APPLICATION: u8 = 0xff;
/// How often it loops, and its colour profile.
const KEPT_APPLICATIONS: [&[u8]; 3] = [b"NETSCAPE2.0", b"ANIMEXTS1.0", b"ICCRGBG1012"];
const LOOPS: u8 = 1;

struct Part<'a> {
    bytes: &'a [u8],
    is_cut_short: bool,
}

pub(super) fn strip(file: &[u8], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&file[..header_bytes(file)])?;
    for Part { bytes, .. } in parts(file) {
        let is_kept = match bytes {
            [EXTENSION, APPLICATION, _, name @ ..] => {
                KEPT_APPLICATIONS.iter().any(|kept| name.starts_with(kept))
            }
            [EXTENSION, label, ..] => *label == TIMING,
            _ => true,
        };
        if is_kept {
            out.write_all(bytes)?;
        }
    }
    Ok(())
}

pub(super) fn frames(file: &[u8]) -> Frames {
    let number = |bytes, at| Fields::little_endian(bytes, at).number(2).unwrap_or(0) as u32;
    let around = |a: (u32, u32), b: (u32, u32)| (a.0.max(b.0), a.1.max(b.1));
    let canvas = (number(file, 6), number(file, 8));
    let mut frames = Frames { plays: 1, reach: canvas, ..Frames::default() };
    for Part { bytes, is_cut_short } in parts(file) {
        match *bytes {
            [FRAME, ..] => {
                let reach = |at| number(bytes, at) + number(bytes, at + 4);
                frames.reach = around(frames.reach, (reach(1), reach(3)));
                frames.size.get_or_insert(frames.reach);
                frames.is_odd |= palette_bytes(file.get(10)) + palette_bytes(bytes.get(9)) == 0;
                (frames.count, frames.is_cut_short) = (frames.count + 1, is_cut_short);
            }
            [EXTENSION, APPLICATION, _, ref rest @ ..] => {
                let mut names = KEPT_APPLICATIONS[..2].iter();
                let data = names.find_map(|name| rest.strip_prefix(*name));
                if let Some(&[3, LOOPS, low, high, ..]) = data {
                    // It counts the repeats, after the first time.
                    let repeats = u16::from_le_bytes([low, high]);
                    frames.plays = repeats.saturating_add((repeats > 0).into());
                }
            }
            // Disposals past 3 are not in the standard.
            [EXTENSION, TIMING, _, flags, ..] => frames.is_odd |= flags >> 2 & 7 > 3,
            [EXTENSION, COMMENT, ..] | [END] => {}
            _ => frames.is_odd = true,
        }
    }
    frames.is_odd |= frames.reach != canvas;
    Frames { count: if frames.count > 1 { frames.count } else { 0 }, ..frames }
}

/// Whatever is neither a frame nor an extension is the end.
fn parts(file: &[u8]) -> impl Iterator<Item = Part<'_>> {
    let mut rest = &file[header_bytes(file)..];
    std::iter::from_fn(move || {
        let end = match rest {
            [FRAME, ..] => end_of_blocks(rest, FRAME_HEADER_BYTES + palette_bytes(rest.get(9)) + 1),
            [EXTENSION, _, ..] => end_of_blocks(rest, 2),
            // Some encoders leave one between frames, and some decoders go on after it.
            [0, ..] => 1,
            [] => return None,
            _ => {
                rest = &[];
                return Some(Part { bytes: &[END], is_cut_short: false });
            }
        };
        // It may lack the empty block that closes it, and no pixel.
        let is_cut_short = end > rest.len() + 1;
        let bytes;
        (bytes, rest) = rest.split_at(end.min(rest.len()));
        Some(Part { bytes, is_cut_short })
    })
}

fn header_bytes(file: &[u8]) -> usize {
    (HEADER_BYTES + palette_bytes(file.get(10))).min(file.len())
}

fn palette_bytes(flags: Option<&u8>) -> usize {
    flags.filter(|flags| *flags & 0x80 != 0).map_or(0, |flags| 6 << (flags & 7))
}

fn end_of_blocks(part: &[u8], mut at: usize) -> usize {
    while let Some(length @ 1..) = part.get(at) {
        at += 1 + usize::from(*length);
    }
    at + 1
}
