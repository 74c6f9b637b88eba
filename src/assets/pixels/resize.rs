//! Shrinks an image.

use fast_image_resize::images::TypedImage;
use fast_image_resize::pixels::{U8, U8x2, U8x3, U8x4};
use fast_image_resize::{MulDiv, PixelTrait, ResizeOptions, Resizer};
use image::{DynamicImage, GenericImageView, ImageBuffer, Pixel};

use super::error::{Error, Result};

pub(super) fn resize(image: DynamicImage, size: (u32, u32)) -> Result<DynamicImage> {
    let resized = match image {
        _ if image.dimensions() == size => Some(image),
        DynamicImage::ImageLuma8(image) => resize_as::<U8, _>(image, size).map(Into::into),
        DynamicImage::ImageLumaA8(image) => resize_as::<U8x2, _>(image, size).map(Into::into),
        DynamicImage::ImageRgb8(image) => resize_as::<U8x3, _>(image, size).map(Into::into),
        image => resize_as::<U8x4, _>(image.into_rgba8(), size).map(Into::into),
    };
    resized.ok_or(Error::BeyondUs)
}

fn resize_as<T: PixelTrait, P: Pixel<Subpixel = u8>>(
    mut image: ImageBuffer<P, Vec<u8>>,
    (width, height): (u32, u32),
) -> Option<ImageBuffer<P, Vec<u8>>> {
    let mut resized = ImageBuffer::new(width, height);
    let mut from = TypedImage::<T>::from_buffer(image.width(), image.height(), &mut image).ok()?;
    let mut to = TypedImage::<T>::from_buffer(width, height, &mut resized).ok()?;
    // So that the colours of clear pixels do not bleed. The resizer would do this on a copy.
    let alpha = Some(MulDiv::new()).filter(|alpha| alpha.is_supported(T::pixel_type()));
    if let Some(alpha) = &alpha {
        alpha.multiply_alpha_inplace_typed(&mut from).ok()?;
    }
    Resizer::new().resize_typed(&from, &mut to, &ResizeOptions::new().use_alpha(false)).ok()?;
    if let Some(alpha) = &alpha {
        alpha.divide_alpha_inplace_typed(&mut to).ok()?;
    }
    Some(resized)
}
