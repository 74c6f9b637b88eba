//! Lets a raster image's first bytes choose who reads it.

use std::io::{self, Write};

use super::frames::Frames;
use super::{gif, heif, ico, jpeg, png, tiff, webp};

pub(super) fn strip(mut file: Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    let erased = match file[..] {
        [0xff, 0xd8, ..] => return jpeg::strip(&file, out),
        [0x89, b'P', b'N', b'G', ..] => return png::strip(&file, out),
        [b'G', b'I', b'F', ..] => return gif::strip(&file, out),
        [b'R', b'I', b'F', b'F', ..] => return webp::strip(&file, out),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => heif::erase(&mut file),
        [b'I', b'I', ..] | [b'M', b'M', ..] => tiff::erase(&mut file),
        [0, 0, 1, 0, ..] => ico::erase(&mut file),
        _ => Some(()),
    };
    if erased.is_none() {
        tracing::warn!("an image is too damaged to find its metadata, so it is published empty");
        return Ok(());
    }
    out.write_all(&file)
}

/// A JPEG has no frames to count, and only decoding tells whether it is whole.
pub fn frames(file: &[u8]) -> Frames {
    match file {
        [0x89, b'P', b'N', b'G', ..] => png::frames(file),
        [b'G', b'I', b'F', ..] => gif::frames(file),
        [b'R', b'I', b'F', b'F', ..] => webp::frames(file),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => {
            Frames { is_cut_short: heif::is_cut_short(file), ..Frames::default() }
        }
        _ => Frames::default(),
    }
}

/// Whether the image that starts with `head` is declared an animation, which any GIF may be.
/// Its [`frames`] may begin only after `head`.
pub fn may_move(head: &[u8]) -> bool {
    match head {
        [0x89, b'P', b'N', b'G', ..] => png::is_animated(head),
        [b'G', b'I', b'F', ..] => true,
        [b'R', b'I', b'F', b'F', ..] => webp::is_animated(head),
        _ => head.get(4..12) == Some(b"ftypavis"),
    }
}

/// The Exif orientation, from 2 to 8, that browsers give the image that starts with `head`.
/// They ignore a WebP's, and an AVIF's own rotation is already part of its size.
pub fn orientation(head: &[u8]) -> Option<u8> {
    let orientation = match head {
        [0xff, 0xd8, ..] => jpeg::orientation(head),
        [0x89, b'P', b'N', b'G', ..] => png::orientation(head),
        _ => None,
    };
    orientation.map(|orientation| orientation.0)
}

/// Whether browsers show it on its side.
pub fn is_turned(head: &[u8]) -> bool {
    orientation(head).is_some_and(is_sideways)
}

/// Whether this Exif orientation exchanges width and height.
pub fn is_sideways(orientation: u8) -> bool {
    orientation >= 5
}

/// The upright width and height, if they are not the stored ones.
pub fn turned_size(file: &[u8]) -> Option<(u32, u32)> {
    let stored = imagesize::blob_size(file).ok().filter(|_| is_turned(file))?;
    u32::try_from(stored.height).ok().zip(u32::try_from(stored.width).ok())
}
