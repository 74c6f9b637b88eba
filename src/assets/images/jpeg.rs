//! JPEG: marked segments, with coded pixels after each start of a scan.

use std::io::{self, Write};

use super::exif::{self, Orientation};
use super::fields::Fields;

const START: [u8; 2] = [0xff, 0xd8];
const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const APP0: u8 = 0xe0;
const APP1: u8 = 0xe1;
const APP2: u8 = 0xe2;
const APP14: u8 = 0xee;
/// Up to the size of its thumbnail, which may show what was cropped away.
const JFIF_BYTES: usize = 12;
const ADOBE_BYTES: usize = 12;

struct Segment<'a> {
    marker: u8,
    body: &'a [u8],
    pixels: &'a [u8],
}

pub(super) fn strip(file: &[u8], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&START)?;
    let mut orientation = orientation(file);
    for Segment { marker, body, pixels } in segments(file) {
        match marker {
            END => out.write_all(&[0xff, END])?,
            APP0 if body.starts_with(b"JFIF\0") && body.len() >= JFIF_BYTES => {
                write(out, marker, &[&body[..JFIF_BYTES], &[0, 0]].concat())?
            }
            APP1 if body.starts_with(exif::PREFIX) => {
                if let Some(orientation) = orientation.take() {
                    write(out, marker, &[exif::PREFIX, &orientation.to_exif()].concat())?
                }
            }
            APP2 if body.starts_with(b"ICC_PROFILE\0") => write(out, marker, body)?,
            // Says how the colours are coded.
            APP14 if body.starts_with(b"Adobe") => {
                write(out, marker, &body[..body.len().min(ADOBE_BYTES)])?
            }
            0xc0..=0xdf => write(out, marker, body)?,
            _ => {}
        }
        out.write_all(pixels)?;
    }
    Ok(())
}

pub(super) fn orientation(file: &[u8]) -> Option<Orientation> {
    let mut before_pixels = segments(file).take_while(|segment| segment.marker != SCAN);
    let exif = before_pixels.find(|it| it.marker == APP1 && it.body.starts_with(exif::PREFIX))?;
    Orientation::read(exif.body)
}

pub fn has_end(file: &[u8]) -> bool {
    segments(file).any(|segment| segment.marker == END)
}

fn write(out: &mut dyn Write, marker: u8, body: &[u8]) -> io::Result<()> {
    let [high, low] = (body.len() as u16 + 2).to_be_bytes();
    out.write_all(&[0xff, marker, high, low])?;
    out.write_all(body)
}

/// Up to the end of the first image. Stray bytes between segments are passed over, as decoders do.
fn segments(file: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let mut rest = file.get(START.len()..).unwrap_or_default();
    std::iter::from_fn(move || {
        let mut fields = Fields::big_endian(rest, next_marker(rest)? + 1);
        let marker = fields.bytes(1)?[0];
        // A second start is another image's, after one that was cut short.
        if marker == END || marker == START[1] {
            rest = &[];
            return Some(Segment { marker: END, body: &[], pixels: &[] });
        }
        let length = fields.number(2)?.saturating_sub(2);
        let body = fields.bytes(length)?;
        let after = &rest[fields.at..];
        let coded = if marker == SCAN { next_marker(after).unwrap_or(after.len()) } else { 0 };
        rest = &after[coded..];
        Some(Segment { marker, body, pixels: &after[..coded] })
    })
}

/// Fill bytes, an escaped 0xff and restarts begin no segment.
fn next_marker(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(0xff, bytes)
        .find(|at| !matches!(bytes.get(at + 1), None | Some(0 | 1 | 0xd0..=0xd7 | 0xff)))
}
