//! JPEG, which can be decoded at an eighth of its size for much less work.

use std::borrow::Cow;

use image::{DynamicImage, GrayImage, RgbImage};
use moxcms::ColorProfile;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::colour;
use super::error::{Error, Result};
use crate::assets::images;

const SCALES: [JpegScale; 6] = [
    JpegScale::Eighth,
    JpegScale::Quarter,
    JpegScale::ThreeEighths,
    JpegScale::Half,
    JpegScale::FiveEighths,
    JpegScale::ThreeQuarters,
];
const END: &[u8] = &[0xff, 0xd9];
const BYTES_PER_COEFFICIENT: usize = 2;

/// Its size, and the bytes for each pixel that are kept until the last scan, or as inks.
pub(super) fn header(file: &[u8]) -> Result<((u32, u32), usize)> {
    let (decoder, size) = open(file)?;
    let components = decoder.input_colorspace().ok_or(Error::Damaged)?.num_components();
    let is_kept = decoder.buffers_all_coefficients() == Some(true);
    let inks = if components == 4 { components } else { 0 };
    Ok((size, inks + if is_kept { components * BYTES_PER_COEFFICIENT } else { 0 }))
}

/// The smallest scale that is enough, and the size that it gives.
pub(super) fn reduction(size: (u32, u32), at_least: (u32, u32)) -> (Option<JpegScale>, (u32, u32)) {
    let scaled = |scale: JpegScale| {
        let side =
            |side: u32| (side * scale.numerator() as u32).div_ceil(scale.denominator() as u32);
        (Some(scale), (side(size.0), side(size.1)))
    };
    let is_enough = |(width, height): (u32, u32)| width >= at_least.0 && height >= at_least.1;
    SCALES.map(scaled).into_iter().find(|(_, size)| is_enough(*size)).unwrap_or((None, size))
}

pub(super) fn decode(
    file: &[u8],
    at_least: (u32, u32),
) -> Result<(DynamicImage, Option<ColorProfile>)> {
    // Strict mode would refuse what browsers show, but only it tells a file that lacks pixels from
    // one that lacks just the marker at its end.
    let lacks_end = !images::jpeg_has_end(file);
    let file = if lacks_end { Cow::Owned([file, END].concat()) } else { Cow::Borrowed(file) };
    let (mut decoder, size) = open(&file)?;
    // Not even that can tell how many scans there were to be.
    if lacks_end && decoder.buffers_all_coefficients() == Some(true) {
        return Err(Error::Damaged);
    }
    let (scale, (width, height)) = reduction(size, at_least);
    let profile = decoder.icc_profile().and_then(|icc| colour::profile(&icc));
    let from_inks = profile.as_ref().and_then(colour::from_inks);
    let output = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => ColorSpace::Luma,
        Some(ColorSpace::CMYK | ColorSpace::YCCK) if from_inks.is_some() => ColorSpace::CMYK,
        _ => ColorSpace::RGB,
    };
    let options = decoder.options().jpeg_set_scale(scale).jpeg_set_out_colorspace(output);
    decoder.set_options(options.set_strict_mode(lacks_end));
    let mut pixels = decoder.decode().map_err(|_| Error::Damaged)?;
    let image = match (output, from_inks) {
        (ColorSpace::Luma, _) => GrayImage::from_raw(width, height, pixels).map(DynamicImage::from),
        (ColorSpace::CMYK, Some(from_inks)) => {
            // In a JPEG, 255 is no ink.
            pixels.iter_mut().for_each(|ink| *ink = !*ink);
            let mut image = RgbImage::new(width, height);
            from_inks.transform(&pixels, &mut image).ok().map(|()| image.into())
        }
        _ => RgbImage::from_raw(width, height, pixels).map(DynamicImage::from),
    };
    Ok((image.ok_or(Error::BeyondUs)?, profile))
}

type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

fn open(file: &[u8]) -> Result<(Decoder<'_>, (u32, u32))> {
    let any_size = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        Decoder::new_with_options(ZCursor::new(file), any_size.set_strict_mode(false));
    decoder.decode_headers().map_err(|_| Error::Damaged)?;
    let info = decoder.info().ok_or(Error::Damaged)?;
    Ok((decoder, (info.width.into(), info.height.into())))
}
