//! Learns a file's hash, type and dimensions from its content, in one pass and bounded memory.

mod clipped;
mod identify;
mod kind;
mod lottie;
mod packed;
mod raster;
mod svg;
#[cfg(test)]
mod tests;

pub use identify::{inspect, medium_of};
pub use kind::{Kind, LFS_ADVICE};
pub use lottie::{MOST_IMAGES, image_count, too_many_images};
