//! Why an image was not decoded.

use std::panic::{UnwindSafe, catch_unwind};

use image::error::ImageFormatHint::Exact;
use image::{ImageError, ImageFormat};

pub(super) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("it is damaged or cut short, so its pixels cannot be read; export or copy it again")]
    Damaged,
    #[error(
        "it is a PNG whose line ends were converted, as if it were text; copy it again, and in Git mark it `-text`"
    )]
    TakenForText,
    #[error(
        "it has {width} by {height} pixels, and the limit is {most_megapixels} megapixels; export it smaller"
    )]
    TooManyPixels { width: u32, height: u32, most_megapixels: usize },
    /// No fault of the file's: browsers may well show it.
    #[error("it is of a kind that is not decoded, or would take too much memory or time")]
    BeyondUs,
}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) | ImageError::Limits(_) => Self::BeyondUs,
            // Browsers take variants of these old formats that the decoders call wrong.
            ImageError::Decoding(error)
                if matches!(error.format_hint(), Exact(ImageFormat::Ico | ImageFormat::Bmp)) =>
            {
                Self::BeyondUs
            }
            _ => Self::Damaged,
        }
    }
}

/// A decoder that panics on an odd file would do so at every retry.
pub(super) fn contained<T>(decode: impl FnOnce() -> Result<T> + UnwindSafe) -> Result<T> {
    catch_unwind(decode).unwrap_or(Err(Error::BeyondUs))
}
