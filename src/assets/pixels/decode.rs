//! Lets the format choose the decoder.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::tiff::TiffDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageFormat, ImageReader};
use moxcms::ColorProfile;

use super::error::{Error, Result};
use super::turn::MOST_MEMORY;
use super::{colour, jpeg, png};

const WEBP_FLAGS_AT: usize = 20;
const WEBP_HAS_ALPHA: u8 = 0x10;

/// For the formats that need no handling of their own.
pub(super) fn decoder(file: &[u8], format: ImageFormat) -> Result<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    reader.limits(limits());
    Ok(reader.into_decoder()?)
}

/// The first frame, with 8 bits to a channel. It may be smaller than stored, down to `at_least`.
pub(super) fn still(
    file: &[u8],
    format: ImageFormat,
    at_least: (u32, u32),
) -> Result<(DynamicImage, Option<ColorProfile>)> {
    match format {
        ImageFormat::Jpeg => jpeg::decode(file, at_least),
        ImageFormat::Png => Ok((png::decode(file)?, png::profile(file))),
        _ => {
            let mut decoder = decoder(file, format)?;
            let profile = match format {
                // Under limits, it takes no profile that is large beside the pixels.
                ImageFormat::Tiff => profile(&mut TiffDecoder::new(Cursor::new(file))?),
                _ => profile(&mut decoder),
            };
            Ok((colour::in_colour(DynamicImage::from_decoder(decoder)?), profile))
        }
    }
}

/// Each frame as it is seen, with what shows through from the ones before.
pub(super) fn animation(
    file: &[u8],
    format: ImageFormat,
) -> Result<(Frames<'_>, Option<ColorProfile>)> {
    let bytes = Cursor::new(file);
    match format {
        ImageFormat::Png => {
            let decoder = PngDecoder::with_limits(bytes, limits())?;
            Ok((decoder.apng()?.into_frames(), png::profile(file)))
        }
        ImageFormat::Gif => {
            let mut decoder = GifDecoder::new(bytes)?;
            decoder.set_limits(limits())?;
            Ok((decoder.into_frames(), None))
        }
        ImageFormat::WebP => {
            // Browsers leave clear what no frame covers, whether or not the header says so.
            let mut file = file.to_vec();
            file[WEBP_FLAGS_AT] |= WEBP_HAS_ALPHA;
            let mut decoder = WebPDecoder::new(Cursor::new(file))?;
            let profile = profile(&mut decoder);
            Ok((decoder.into_frames(), profile))
        }
        _ => Err(Error::BeyondUs),
    }
}

fn profile(decoder: &mut impl ImageDecoder) -> Option<ColorProfile> {
    colour::profile(&decoder.icc_profile().ok()??)
}

/// For a frame or a chunk that is larger than the header lets on.
fn limits() -> image::Limits {
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MOST_MEMORY as u64);
    limits
}
