//! An image as an upright WebP in sRGB, no larger than was asked for and never enlarged.

use image::{DynamicImage, ImageFormat};

use super::animation::{self, Animation};
use super::colour::ToSrgb;
use super::error::{Error, Result, contained};
use super::header::{Header, area};
use super::resize::resize;
use super::turn::MOST_MEMORY;
use super::{decode, webp};
use crate::model::{Width, image_type};

/// What the encoder takes for each pixel, the picture included.
const ENCODING_BYTES: usize = 14;
const ENCODING_BYTES_WITH_ALPHA: usize = 34;
/// A picture that would take too much memory is made narrower, by these shares in turn.
const SHARES_OF_THE_WIDTH: [f64; 4] = [1.0, 0.85, 0.7, 0.5];
/// The resizer's, for each row and column of the source.
const WEIGHT_BYTES: usize = 80;
/// The decoder's copies of an animation's canvas, at four bytes a pixel.
const CANVAS_BYTES: usize = 5 * 4;
/// In all of an animation's frames. That many take about ten seconds.
const MOST_ANIMATED_PIXELS: usize = 200_000_000;
const MOST_FRAMES: usize = 5000;
/// An icon that need not shrink keeps every pixel.
const LARGEST_LOSSLESS: usize = 256 * 256;

pub fn has_renditions(content_type: &str) -> bool {
    let extension = image_type::extension(content_type);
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

pub fn memory_for_still(file: &[u8], longest_side: u32) -> usize {
    contained(|| Plan::first_frame(file, longest_side)).map_or(0, |plan| plan.memory)
}

/// The first frame alone, with its width and height.
pub fn still(file: &[u8], longest_side: u32) -> Result<(Vec<u8>, (u32, u32))> {
    contained(|| {
        let plan = Plan::first_frame(file, longest_side)?;
        Ok((plan.still(file)?, plan.upright_size()))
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
        let pixels = area(header.size).saturating_mul(header.frames.count);
        if pixels > MOST_ANIMATED_PIXELS || header.frames.count > MOST_FRAMES {
            return Err(Error::BeyondUs);
        }
        Self::within(file, header, (width.pixels(), webp::LONGEST_SIDE))
    }

    fn first_frame(file: &[u8], longest_side: u32) -> Result<Self> {
        let mut header = Header::of_whole(file)?;
        header.frames.count = 0;
        Self::within(file, header, (longest_side, longest_side))
    }

    /// `most` is the upright width, and either side.
    fn within(file: &[u8], header: Header, most: (u32, u32)) -> Result<Self> {
        let sizes = SHARES_OF_THE_WIDTH.map(|share| fitted(&header, most, share));
        let mut choices = sizes.into_iter().map(|size| (size, memory(file, &header, size)));
        let chosen = choices.find(|(_, memory)| file.len() + memory <= MOST_MEMORY);
        chosen.map(|(size, memory)| Self { header, size, memory }).ok_or(Error::BeyondUs)
    }

    fn still(&self, file: &[u8]) -> Result<Vec<u8>> {
        let (image, profile) = decode::still(file, self.header.format, self.size)?;
        let colours = ToSrgb::new(profile, image.has_alpha());
        Ok(webp::encode(&self.finished(image, &colours)?, self.is_lossless())?.to_vec())
    }

    fn animation(&self, file: &[u8]) -> Result<Vec<u8>> {
        let (frames, profile) = decode::animation(file, self.header.format)?;
        let mut animation =
            Animation::new(self.upright_size(), self.header.frames.plays, self.is_lossless());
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

    fn upright_size(&self) -> (u32, u32) {
        let (width, height) = self.size;
        if self.header.is_turned() { (height, width) } else { (width, height) }
    }

    fn is_lossless(&self) -> bool {
        let is_kept = self.size == self.header.size && area(self.size) <= LARGEST_LOSSLESS;
        is_kept && self.header.format != ImageFormat::Jpeg
    }
}

/// The steps add up, since the allocator keeps what one has freed while the next runs.
fn memory(file: &[u8], header: &Header, size: (u32, u32)) -> usize {
    let decoding = match header.is_animated() {
        true => file.len() + area(header.size) * CANVAS_BYTES + animation_bytes(header, size),
        false => header.memory_to_decode(size),
    };
    let has_alpha = header.has_alpha || header.is_animated();
    // The resizer shrinks the height first, into a buffer of its own.
    let (across, down) = header.decoded_size(size);
    let weights = (across as usize + down as usize) * WEIGHT_BYTES;
    let resizing = area((across, size.1)) * header.channels() + weights;
    let encoding = if has_alpha { ENCODING_BYTES_WITH_ALPHA } else { ENCODING_BYTES };
    decoding + resizing + area(size) * encoding
}

fn animation_bytes(header: &Header, size: (u32, u32)) -> usize {
    (area(size) * header.frames.count).min(animation::MOST_BYTES)
}

fn fitted(header: &Header, (width, longest_side): (u32, u32), share: f64) -> (u32, u32) {
    let (across, down) = (f64::from(header.size.0), f64::from(header.size.1));
    let to_width = f64::from(width) / if header.is_turned() { down } else { across };
    let to_longest_side = f64::from(longest_side) / across.max(down);
    let scale = to_width.min(to_longest_side).min(1.0) * share;
    let side = |side: f64| ((side * scale).round() as u32).max(1);
    (side(across), side(down))
}
