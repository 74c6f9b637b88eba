//! Puts frames together as an animated WebP.
//!
//! The library's own encoder wants every frame in memory at once, and drops the last one's time.

use std::time::Duration;

use image::{DynamicImage, RgbaImage};

use super::error::{Error, Result};
use super::webp;

pub(super) const MOST_BYTES: usize = 24 << 20;
const HAS_ALPHA_AND_FRAMES: u8 = 0x12;
const REPLACES_WHAT_IS_BELOW: u8 = 0x02;
const LONGEST_MILLISECONDS: u32 = (1 << 24) - 1;
const RIFF_HEADER_BYTES: usize = 12;
const FEATURES_CHUNK_BYTES: usize = 18;

pub(super) struct Animation {
    file: Vec<u8>,
    is_lossless: bool,
    shown: Option<RgbaImage>,
}

impl Animation {
    pub fn new((width, height): (u32, u32), plays: u16, is_lossless: bool) -> Self {
        let mut animation = Self { file: b"RIFF\0\0\0\0WEBP".to_vec(), is_lossless, shown: None };
        let sides = [width - 1, height - 1].map(three_bytes);
        animation.chunk(b"VP8X", &[&[HAS_ALPHA_AND_FRAMES, 0, 0, 0], sides.as_flattened()]);
        animation.chunk(b"ANIM", &[&[0; 4], &plays.to_le_bytes()]);
        animation
    }

    /// Only the part that differs from the frame before is encoded.
    pub fn add(&mut self, frame: RgbaImage, time: Duration) -> Result<()> {
        let whole = [0, 0, frame.width(), frame.height()];
        let [x, y, width, height] = self.shown.as_ref().map_or(whole, |it| changed(it, &frame));
        let part = image::imageops::crop_imm(&frame, x, y, width, height).to_image();
        let still = webp::encode(&DynamicImage::from(part), self.is_lossless)?;
        let chunks = &still[RIFF_HEADER_BYTES..];
        let pixels = &chunks[if chunks.starts_with(b"VP8X") { FEATURES_CHUNK_BYTES } else { 0 }..];
        let milliseconds = time.as_millis().min(LONGEST_MILLISECONDS.into()) as u32;
        let place = [x / 2, y / 2, width - 1, height - 1, milliseconds].map(three_bytes);
        self.chunk(b"ANMF", &[place.as_flattened(), &[REPLACES_WHAT_IS_BELOW], pixels]);
        self.shown = Some(frame);
        if self.file.len() > MOST_BYTES { Err(Error::BeyondUs) } else { Ok(()) }
    }

    pub fn finish(mut self) -> Vec<u8> {
        let length = self.file.len() as u32 - 8;
        self.file[4..8].copy_from_slice(&length.to_le_bytes());
        self.file
    }

    /// Every body here has an even length, so none needs padding.
    fn chunk(&mut self, name: &[u8; 4], body: &[&[u8]]) {
        let body = body.concat();
        self.file.extend([name, &(body.len() as u32).to_le_bytes(), &body[..]].concat());
    }
}

/// Left, top, width and height. It starts at even numbers and is never empty, as WebP asks.
fn changed(before: &RgbaImage, after: &RgbaImage) -> [u32; 4] {
    let pairs = before.enumerate_pixels().zip(after.pixels());
    let differing = pairs.filter(|((.., old), new)| old != new).map(|((x, y, _), _)| [x, y, x, y]);
    let around = |a: [u32; 4], b: [u32; 4]| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]];
    let [left, top, right, bottom] = differing.reduce(around).unwrap_or_default();
    let (left, top) = (left & !1, top & !1);
    [left, top, right - left + 1, bottom - top + 1]
}

fn three_bytes(number: u32) -> [u8; 3] {
    let [low, middle, high, _] = number.to_le_bytes();
    [low, middle, high]
}
