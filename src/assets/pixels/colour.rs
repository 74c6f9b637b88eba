//! Brings pixels into sRGB, which every screen shows alike.

use std::sync::Arc;

use image::DynamicImage;
use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

/// As browsers do, a profile that cannot be read is passed over.
pub(super) fn profile(icc: &[u8]) -> Option<ColorProfile> {
    ColorProfile::new_from_slice(icc).ok()
}

/// From CMYK to RGB, if it is a printer's profile.
pub(super) fn from_inks(profile: &ColorProfile) -> Option<Arc<Transform8BitExecutor>> {
    let is_for_inks = profile.color_space == DataColorSpace::Cmyk;
    is_for_inks.then(|| transform(profile, Layout::Rgba, Layout::Rgb))?
}

fn transform(
    profile: &ColorProfile,
    from: Layout,
    to: Layout,
) -> Option<Arc<Transform8BitExecutor>> {
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    profile.create_transform_8bit(from, &srgb, to, options).ok()
}

/// Converts images of one kind, such as the frames of an animation.
pub(super) struct ToSrgb {
    transform: Option<Arc<Transform8BitExecutor>>,
    is_from_grey: bool,
}

impl ToSrgb {
    pub fn new(profile: Option<ColorProfile>, has_alpha: bool) -> Self {
        let is_from_grey =
            profile.as_ref().is_some_and(|it| it.color_space == DataColorSpace::Gray);
        let to = if has_alpha { Layout::Rgba } else { Layout::Rgb };
        let from = match is_from_grey {
            true if has_alpha => Layout::GrayAlpha,
            true => Layout::Gray,
            false => to,
        };
        let usable = profile.filter(|it| is_from_grey || it.color_space == DataColorSpace::Rgb);
        Self { transform: usable.and_then(|profile| transform(&profile, from, to)), is_from_grey }
    }

    /// Gives RGB or RGBA. A grey profile on an image in colour is passed over.
    pub fn convert(&self, image: DynamicImage) -> DynamicImage {
        let fits = !(self.is_from_grey && image.color().has_color());
        let Some(transform) = self.transform.as_ref().filter(|_| fits) else {
            return in_colour(image);
        };
        let source = if self.is_from_grey { image } else { in_colour(image) };
        let (width, height) = (source.width(), source.height());
        let converted = match source.has_alpha() {
            true => {
                let mut output = image::RgbaImage::new(width, height);
                transform.transform(source.as_bytes(), &mut output).map(|()| output.into())
            }
            false => {
                let mut output = image::RgbImage::new(width, height);
                transform.transform(source.as_bytes(), &mut output).map(|()| output.into())
            }
        };
        converted.unwrap_or_else(|_| in_colour(source))
    }
}

/// As RGB or RGBA, with 8 bits to a channel.
pub(super) fn in_colour(image: DynamicImage) -> DynamicImage {
    if image.has_alpha() { image.into_rgba8().into() } else { image.into_rgb8().into() }
}
