//! Whether an uploaded image is whole, and within the limit on pixels.

use image::ImageFormat;

use super::error::{Error, Result, contained};
use super::header::Header;
use super::turn::MOST_MEMORY;
use super::{decode, png};
use crate::model::image_type;

/// Only as much is decoded as reading all of the file takes.
const ANY_SIZE: (u32, u32) = (1, 1);

/// The rasters that browsers show. Any other is a source file, and may be of any size.
pub fn is_checked(content_type: &str) -> bool {
    image_type::is_raster(content_type) && image_type::is_shown(content_type)
}

/// An image whose header has been read, and whose pixels have not.
pub struct Check<'a> {
    file: &'a [u8],
    /// With the memory that decoding takes.
    header: Result<(Header, usize)>,
}

impl<'a> Check<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { file, header: contained(|| read_header(file)) }
    }

    /// What [`Self::run`] takes, besides the file.
    pub fn memory(&self) -> usize {
        self.header.as_ref().map_or(0, |(_, memory)| *memory)
    }

    /// The first frame is decoded, and the others only have to be there. Never
    /// [`Error::BeyondUs`]: what cannot be judged passes.
    pub fn run(self) -> Result<()> {
        let decoded = contained(|| match self.header?.0.format {
            ImageFormat::Png => png::check(self.file),
            format => decode::still(self.file, format, ANY_SIZE).map(drop),
        });
        decoded.or_else(|error| if error == Error::BeyondUs { Ok(()) } else { Err(error) })
    }
}

fn read_header(file: &[u8]) -> Result<(Header, usize)> {
    // The rest of the signature is there to show this. Without it, the format would pass as unknown.
    if file.starts_with(b"\x89PNG") && image::guess_format(file).is_err() {
        return Err(Error::TakenForText);
    }
    let header = Header::of_whole(file)?;
    let is_read_by_rows = header.format == ImageFormat::Png;
    let memory = if is_read_by_rows { 0 } else { header.memory_to_decode(ANY_SIZE) };
    if file.len() + memory <= MOST_MEMORY { Ok((header, memory)) } else { Err(Error::BeyondUs) }
}
