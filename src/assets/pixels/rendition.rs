//! An image as an upright WebP in sRGB, no wider than was asked for and never enlarged.

use image::{DynamicImage, ImageFormat};

use super::animation::{self, Animation};
use super::colour::ToSrgb;
use super::error::{Error, Result, contained};
use super::header::{Header, area};
use super::resize::resize;
use super::turn::MOST_MEMORY;
use super::{decode, webp};
use crate::assets::images;
use crate::model::Width;

/// What the encoder takes for each pixel, the picture included.
const ENCODING_BYTES: usize = 12;
const ENCODING_BYTES_WITH_ALPHA: usize = 28;
/// A very long picture is made narrower, so that encoding it takes no more than this.
const MOST_ENCODING_BYTES: usize = 190 << 20;
/// The decoder's copies of an animation's canvas, at four bytes a pixel.
const CANVAS_BYTES: usize = 5 * 4;
/// In all of an animation's frames. That many take about ten seconds.
const MOST_ANIMATED_PIXELS: usize = 200_000_000;
const MOST_FRAMES: usize = 5000;
/// An icon that need not shrink keeps every pixel.
const LARGEST_LOSSLESS: usize = 256 * 256;

pub fn has_renditions(content_type: &str) -> bool {
    let extension = images::extension(content_type);
    matches!(extension, Some("png" | "jpg" | "gif" | "webp" | "bmp" | "ico" | "tif"))
}

pub fn memory_to_render(file: &[u8], width: Width) -> usize {
    contained(|| Plan::new(file, width)).map_or(0, |plan| plan.memory)
}

pub fn render(file: &[u8], width: Width) -> Result<Vec<u8>> {
    contained(|| {
        let plan = Plan::new(file, width)?;
        if plan.header.is_animated() { plan.animation(file) } else { plan.still(file) }
    })
}

struct Plan {
    header: Header,
    /// Before it is turned upright.
    size: (u32, u32),
    memory: usize,
}

impl Plan {
    fn new(file: &[u8], width: Width) -> Result<Self> {
        let header = Header::read(file)?;
        let has_alpha = header.has_alpha || header.is_animated();
        let encoding_bytes = if has_alpha { ENCODING_BYTES_WITH_ALPHA } else { ENCODING_BYTES };
        let size = fitted(&header, width, MOST_ENCODING_BYTES / encoding_bytes);
        // The resizer shrinks the height first, into a buffer of its own.
        let between = area((header.decoded_size(size).0, size.1));
        let resizing = (between + area(size)) * header.channels();
        let encoding = area(size) * encoding_bytes;
        let memory = if header.is_animated() {
            let pixels = area(header.size).saturating_mul(header.frames.count);
            if pixels > MOST_ANIMATED_PIXELS || header.frames.count > MOST_FRAMES {
                return Err(Error::BeyondUs);
            }
            area(header.size) * CANVAS_BYTES
                + resizing
                + encoding
                + pixels.min(animation::MOST_BYTES)
        } else {
            (header.memory_to_decode(size) + resizing).max(encoding)
        };
        let fits = file.len() + memory <= MOST_MEMORY;
        if fits { Ok(Self { header, size, memory }) } else { Err(Error::BeyondUs) }
    }

    fn still(&self, file: &[u8]) -> Result<Vec<u8>> {
        let (image, profile) = decode::still(file, self.size)?;
        let colours = ToSrgb::new(profile, image.has_alpha());
        Ok(webp::encode(&self.finished(image, &colours)?, self.is_lossless())?.to_vec())
    }

    fn animation(&self, file: &[u8]) -> Result<Vec<u8>> {
        let (frames, profile) = decode::animation(file)?;
        let (width, height) = self.size;
        let upright = if self.header.is_turned() { (height, width) } else { (width, height) };
        let mut animation = Animation::new(upright, self.header.frames.plays, self.is_lossless());
        let colours = ToSrgb::new(profile, true);
        for frame in frames.take(self.header.frames.count) {
            let frame = frame?;
            let time = frame.delay().into();
            animation
                .add(self.finished(frame.into_buffer().into(), &colours)?.into_rgba8(), time)?;
        }
        Ok(animation.finish())
    }

    fn finished(&self, image: DynamicImage, colours: &ToSrgb) -> Result<DynamicImage> {
        let mut image = colours.convert(resize(image, self.size)?);
        image.apply_orientation(self.header.orientation);
        Ok(image)
    }

    fn is_lossless(&self) -> bool {
        let is_kept = self.size == self.header.size && area(self.size) <= LARGEST_LOSSLESS;
        is_kept && self.header.format != ImageFormat::Jpeg
    }
}

fn fitted(header: &Header, width: Width, most_pixels: usize) -> (u32, u32) {
    let (across, down) = (f64::from(header.size.0), f64::from(header.size.1));
    let limits = [
        f64::from(width.pixels()) / if header.is_turned() { down } else { across },
        f64::from(webp::LONGEST_SIDE) / across.max(down),
        (most_pixels as f64 / (across * down)).sqrt(),
    ];
    let scale = limits.into_iter().fold(1.0, f64::min);
    let side = |side: f64| ((side * scale).round() as u32).max(1);
    (side(across), side(down))
}
