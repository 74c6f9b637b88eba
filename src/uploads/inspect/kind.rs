//! What inspection finds out about a file.

use crate::model::FileError;
use crate::theme::slots::Medium;

pub(super) const UNKNOWN: &str = "application/octet-stream";

#[derive(Debug, PartialEq)]
pub struct Kind {
    pub content_type: &'static str,
    /// Width and height in pixels.
    pub dimensions: Option<(u32, u32)>,
    pub medium: Medium,
}

impl Kind {
    pub(super) fn unmeasured(content_type: &'static str, medium: Medium) -> Self {
        Self { content_type, dimensions: None, medium }
    }
}

/// What a file is, or what is wrong with it and the way out.
pub type Verdict = Result<Kind, FileError>;

pub(super) fn whole_pixels(length: f64) -> Option<u32> {
    (0.5..f64::from(i32::MAX)).contains(&length).then(|| length.round() as u32)
}
