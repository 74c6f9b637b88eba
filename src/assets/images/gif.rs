//! GIF: frames and extensions, each a run of short blocks.

use std::io::{self, Write};

const HEADER_BYTES: usize = 13;
const FRAME_HEADER_BYTES: usize = 10;
const EXTENSION: u8 = 0x21;
const FRAME: u8 = 0x2c;
const END: u8 = 0x3b;
const TIMING: u8 = 0xf9;
const APPLICATION: u8 = 0xff;
/// How often it loops, and its colour profile.
const KEPT_APPLICATIONS: [&[u8]; 3] = [b"NETSCAPE2.0", b"ANIMEXTS1.0", b"ICCRGBG1012"];

pub(super) fn strip(file: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let header = HEADER_BYTES + palette_bytes(file.get(10));
    let (header, mut rest) = file.split_at(header.min(file.len()));
    out.write_all(header)?;
    loop {
        let (blocks_at, is_kept) = match rest {
            [FRAME, ..] => (FRAME_HEADER_BYTES + palette_bytes(rest.get(9)) + 1, true),
            [EXTENSION, APPLICATION, _, name @ ..] => {
                (2, KEPT_APPLICATIONS.iter().any(|kept| name.starts_with(kept)))
            }
            [EXTENSION, label, ..] => (2, *label == TIMING),
            // Some encoders leave one between frames, and some decoders go on after it.
            [0, after @ ..] => {
                out.write_all(&[0])?;
                rest = after;
                continue;
            }
            [] => return Ok(()),
            _ => return out.write_all(&[END]),
        };
        let part;
        (part, rest) = rest.split_at(end_of_blocks(rest, blocks_at));
        if is_kept {
            out.write_all(part)?;
        }
    }
}

fn palette_bytes(flags: Option<&u8>) -> usize {
    flags.filter(|flags| *flags & 0x80 != 0).map_or(0, |flags| 6 << (flags & 7))
}

fn end_of_blocks(part: &[u8], mut at: usize) -> usize {
    while let Some(length @ 1..) = part.get(at) {
        at += 1 + usize::from(*length);
    }
    part.len().min(at + 1)
}
