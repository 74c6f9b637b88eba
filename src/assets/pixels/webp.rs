//! Encodes one picture as WebP.

use image::DynamicImage;
use webp::{Encoder, PixelLayout, WebPConfig, WebPMemory};

use super::error::{Error, Result};

pub(super) const LONGEST_SIDE: u32 = 16_383;
const QUALITY: f32 = 80.0;
/// Of 6. The default, 4, takes over twice as long to save a few bytes in a hundred.
const EFFORT: i32 = 2;

/// `image` is RGB or RGBA. Its transparency is kept exactly in any case.
pub(super) fn encode(image: &DynamicImage, is_lossless: bool) -> Result<WebPMemory> {
    let mut config = WebPConfig::new().map_err(|()| Error::BeyondUs)?;
    (config.quality, config.method, config.lossless) = (QUALITY, EFFORT, is_lossless.into());
    let layout = if image.has_alpha() { PixelLayout::Rgba } else { PixelLayout::Rgb };
    let encoder = Encoder::new(image.as_bytes(), layout, image.width(), image.height());
    encoder.encode_advanced(&config).map_err(|_| Error::BeyondUs)
}
