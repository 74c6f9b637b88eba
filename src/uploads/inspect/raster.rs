//! PNG, APNG, JPEG, GIF, WebP and AVIF.

use std::io::{self, BufRead, Read};

use imagesize::{Compression, ImageSize, ImageType};

use super::kind::Kind;
use crate::assets::images::{frames, is_turned, may_move};
use crate::theme::slots::Medium;

/// `None`, with `whole` untouched, if the file is none of these.
pub(super) fn identify(head: &[u8], whole: &mut impl BufRead) -> Option<Result<Kind, String>> {
    let format = imagesize::image_type(head).ok()?;
    let content_type = match format {
        ImageType::Png if may_move(head) => "image/apng",
        ImageType::Png => "image/png",
        ImageType::Jpeg => "image/jpeg",
        ImageType::Gif => "image/gif",
        ImageType::Webp => "image/webp",
        ImageType::Heif(Compression::Av1) => "image/avif",
        _ => return None,
    };
    let size = match format {
        // Its dimensions come after its metadata, which can run to megabytes.
        ImageType::Jpeg => jpeg_size(whole).ok(),
        ImageType::Gif if let Some((width, height)) = frames(head).size => {
            Some(ImageSize { width: width as usize, height: height as usize })
        }
        _ => imagesize::blob_size(head).ok(),
    };
    let medium = if may_move(head) { Medium::MovingImage } else { Medium::Still };
    let side = |pixels| u32::try_from(pixels).ok().filter(|pixels| (1..1 << 31).contains(pixels));
    Some(match size.and_then(|size| side(size.width).zip(side(size.height))) {
        None => Err(format!("it starts as {content_type}, but is damaged; export it again")),
        Some((across, down)) if is_turned(head) => {
            Ok(Kind { content_type, dimensions: Some((down, across)), medium })
        }
        dimensions => Ok(Kind { content_type, dimensions, medium }),
    })
}

/// The library stops at the fill bytes that may stand before any marker.
fn jpeg_size(jpeg: &mut impl BufRead) -> io::Result<ImageSize> {
    let mut next = [0; 7];
    loop {
        jpeg.skip_until(0xff)?;
        next[0] = 0xff;
        while next[0] == 0xff {
            jpeg.read_exact(&mut next[..1])?;
        }
        let pair = |bytes: &[u8]| u16::from_be_bytes([bytes[0], bytes[1]]);
        match next[0] {
            // These have no length.
            0x00 | 0x01 | 0xd0..=0xd8 => {}
            // The pixels, or the end, with no frame before them.
            0xd9 | 0xda => return Err(io::ErrorKind::InvalidData.into()),
            0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf => {
                jpeg.read_exact(&mut next)?;
                return Ok(ImageSize {
                    height: pair(&next[3..]).into(),
                    width: pair(&next[5..]).into(),
                });
            }
            _ => {
                jpeg.read_exact(&mut next[..2])?;
                let rest = pair(&next).saturating_sub(2);
                io::copy(&mut jpeg.by_ref().take(rest.into()), &mut io::sink())?;
            }
        }
    }
}
