//! What is known of an image before its pixels are decoded, and the limits on those.

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat};

use super::error::{Error, Result, contained};
use super::{decode, jpeg, png};
use crate::assets::images::{self, Frames};

/// More than an 8K screen has.
const MOST_MEGAPIXELS: usize = 40;
/// A baseline JPEG, as phones make them, is shrunk while it is read.
const MOST_STREAMED_MEGAPIXELS: usize = 210;

pub(super) struct Header {
    pub format: ImageFormat,
    /// As stored, before `orientation`.
    pub size: (u32, u32),
    pub has_alpha: bool,
    pub orientation: Orientation,
    pub frames: Frames,
    /// What the decoder keeps for each pixel, besides its output.
    pub working_bytes: usize,
}

impl Header {
    pub fn read(file: &[u8]) -> Result<Self> {
        Self::with_frames(file, images::frames(file))
    }

    /// As [`Self::read`], but the file must not end in the middle of any frame.
    pub fn of_whole(file: &[u8]) -> Result<Self> {
        match images::frames(file) {
            frames if frames.is_cut_short => Err(Error::Damaged),
            frames => Self::with_frames(file, frames),
        }
    }

    fn with_frames(file: &[u8], frames: Frames) -> Result<Self> {
        let format = image::guess_format(file)?;
        check_limit(frames.reach, MOST_MEGAPIXELS)?;
        let shown = images::orientation(file).and_then(Orientation::from_exif);
        let mut orientation = shown.unwrap_or(Orientation::NoTransforms);
        let (size, has_alpha, working_bytes) = match format {
            ImageFormat::Jpeg => jpeg::header(file).map(|(size, bytes)| (size, false, bytes))?,
            ImageFormat::Png => png::header(file).map(|(size, alpha)| (size, alpha, 0))?,
            ImageFormat::Gif => (frames.size.ok_or(Error::Damaged)?, true, 4),
            _ => {
                let mut decoder = decode::decoder(file, format)?;
                if format == ImageFormat::Tiff {
                    orientation = decoder.orientation()?;
                }
                let colour = decoder.color_type();
                (decoder.dimensions(), colour.has_alpha(), colour.bytes_per_pixel().max(4).into())
            }
        };
        let is_streamed = format == ImageFormat::Jpeg && working_bytes == 0;
        check_limit(size, if is_streamed { MOST_STREAMED_MEGAPIXELS } else { MOST_MEGAPIXELS })?;
        match area(size) {
            0 => Err(Error::Damaged),
            _ if frames.is_odd => Err(Error::BeyondUs),
            _ => Ok(Self { format, size, has_alpha, orientation, frames, working_bytes }),
        }
    }

    pub fn is_animated(&self) -> bool {
        self.frames.count > 0
    }

    pub fn is_turned(&self) -> bool {
        images::is_sideways(self.orientation.to_exif())
    }

    pub fn channels(&self) -> usize {
        if self.has_alpha { 4 } else { 3 }
    }

    /// For decoding at no less than `size`.
    pub fn memory_to_decode(&self, size: (u32, u32)) -> usize {
        area(self.size) * self.working_bytes + area(self.decoded_size(size)) * self.channels()
    }

    pub fn decoded_size(&self, at_least: (u32, u32)) -> (u32, u32) {
        match self.format {
            ImageFormat::Jpeg => jpeg::reduction(self.size, at_least).1,
            _ => self.size,
        }
    }
}

fn check_limit((width, height): (u32, u32), most_megapixels: usize) -> Result<()> {
    let is_within = area((width, height)) <= most_megapixels * 1_000_000;
    is_within.then_some(()).ok_or(Error::TooManyPixels { width, height, most_megapixels })
}

/// As stored, of the image that starts with `head`.
pub fn size(head: &[u8]) -> Option<(u32, u32)> {
    contained(|| Header::read(head)).ok().map(|header| header.size)
}

pub(super) fn area((width, height): (u32, u32)) -> usize {
    (width as usize).saturating_mul(height as usize)
}
