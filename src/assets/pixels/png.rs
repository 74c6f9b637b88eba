//! PNG, which can be checked a row at a time, and has four ways to state its colours.

use std::io::Cursor;

use image::{DynamicImage, ImageBuffer};
use moxcms::{Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, MatrixCoefficients};
use png::{ColorType, DecodingError, Reader, ScaledFloat, Transformations};

use super::colour;
use super::error::{Error, Result};

/// For a row, a profile or any one chunk.
const MOST_BUFFERED_BYTES: usize = 8 << 20;
/// What editors write for sRGB. Browsers take it as that, give or take a twentieth.
const SRGB_GAMMA: f32 = 1.0 / 2.2;

impl From<DecodingError> for Error {
    fn from(error: DecodingError) -> Self {
        if matches!(error, DecodingError::LimitsExceeded) { Self::BeyondUs } else { Self::Damaged }
    }
}

/// Its size, and whether it may be see-through.
pub(super) fn header(file: &[u8]) -> Result<((u32, u32), bool)> {
    let reader = open(file)?;
    let colour = reader.output_color_type().0;
    Ok((reader.info().size(), matches!(colour, ColorType::Rgba | ColorType::GrayscaleAlpha)))
}

/// As in browsers, the file may end once it has given every pixel.
pub(super) fn check(file: &[u8]) -> Result<()> {
    let mut reader = open(file)?;
    let mut missing = reader.output_buffer_size().ok_or(Error::BeyondUs)?;
    loop {
        match reader.next_row() {
            Ok(Some(row)) => missing = missing.saturating_sub(row.data().len()),
            Ok(None) => return Ok(()),
            Err(DecodingError::IoError(_)) if missing == 0 => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}

pub(super) fn decode(file: &[u8]) -> Result<DynamicImage> {
    let mut reader = open(file)?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or(Error::BeyondUs)?];
    let ((width, height), (color_type, _)) = (reader.info().size(), reader.output_color_type());
    reader.next_frame(&mut pixels).map(drop).or_else(|_| check(file))?;
    let image = match color_type {
        ColorType::Grayscale => {
            ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageLuma8)
        }
        ColorType::GrayscaleAlpha => {
            ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageLumaA8)
        }
        ColorType::Rgb => ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageRgb8),
        _ => ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageRgba8),
    };
    image.ok_or(Error::BeyondUs)
}

/// `None` for sRGB. The first of `cICP`, `iCCP`, `sRGB` and `gAMA` counts.
pub(super) fn profile(file: &[u8]) -> Option<ColorProfile> {
    let reader = open(file).ok()?;
    let info = reader.info();
    let coded = info.coding_independent_code_points.and_then(|codes| {
        Some(ColorProfile::new_from_cicp(CicpProfile {
            color_primaries: codes.color_primaries.try_into().ok()?,
            transfer_characteristics: codes.transfer_function.try_into().ok()?,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        }))
    });
    let stated = coded.or_else(|| colour::profile(info.icc_profile.as_ref()?));
    if stated.is_some() || info.srgb.is_some() {
        return stated;
    }
    let gamma = info.gama_chunk?.into_value();
    let mut profile = ColorProfile::new_srgb();
    match info.chrm_chunk {
        _ if gamma == 0.0 => return None,
        None if (gamma / SRGB_GAMMA - 1.0).abs() < 0.05 => return None,
        None => {}
        Some(points) => {
            let point = |(x, y): (ScaledFloat, ScaledFloat)| {
                Chromaticity::new(x.into_value(), y.into_value())
            };
            let [red, green, blue] = [points.red, points.green, points.blue].map(point);
            let primaries = ColorPrimaries { red, green, blue };
            profile.update_rgb_colorimetry(point(points.white).to_xyyb(), primaries);
        }
    }
    let curve = Some(moxcms::curve_from_gamma(1.0 / gamma));
    (profile.red_trc, profile.green_trc, profile.blue_trc) = (curve.clone(), curve.clone(), curve);
    profile.cicp = None;
    Some(profile)
}

fn open(file: &[u8]) -> Result<Reader<Cursor<&[u8]>>> {
    let limits = png::Limits { bytes: MOST_BUFFERED_BYTES };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(file), limits);
    decoder.set_ignore_text_chunk(true);
    decoder.set_transformations(Transformations::normalize_to_color8());
    Ok(decoder.read_info()?)
}
