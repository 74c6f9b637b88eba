//! Whether an uploaded image is whole, and within the limit on pixels.

use image::ImageFormat;

use super::error::{Error, Result, contained};
use super::header::Header;
use super::turn::MOST_MEMORY;
use super::{decode, png};
use crate::assets::images;

/// Only as much is decoded as reading all of the file takes.
const ANY_SIZE: (u32, u32) = (1, 1);

/// The rasters that browsers show. A TIFF or a HEIC is a source file, and may be of any size.
pub fn is_checked(content_type: &str) -> bool {
    let extension = images::extension(content_type);
    matches!(extension, Some("png" | "jpg" | "gif" | "webp" | "avif" | "bmp" | "ico"))
}

pub fn memory_to_check(file: &[u8]) -> usize {
    contained(|| memory(file, &Header::read(file)?)).unwrap_or(0)
}

/// The first frame is decoded, and the others only have to be there. Never [`Error::BeyondUs`]:
/// what cannot be judged passes.
pub fn check(file: &[u8]) -> Result<()> {
    if images::frames(file).is_cut_short {
        return Err(Error::Damaged);
    }
    let decoded = contained(|| {
        let header = Header::read(file)?;
        memory(file, &header)?;
        match header.format {
            ImageFormat::Png => png::check(file),
            _ => decode::still(file, ANY_SIZE).map(drop),
        }
    });
    decoded.or_else(|error| if error == Error::BeyondUs { Ok(()) } else { Err(error) })
}

fn memory(file: &[u8], header: &Header) -> Result<usize> {
    let is_read_by_rows = header.format == ImageFormat::Png;
    let memory = if is_read_by_rows { 0 } else { header.memory_to_decode(ANY_SIZE) };
    if file.len() + memory <= MOST_MEMORY { Ok(memory) } else { Err(Error::BeyondUs) }
}
