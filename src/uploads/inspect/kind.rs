//! What inspection finds out about a file.

use crate::model::FileError;
use crate::theme::slots::Medium;

pub(super) const UNKNOWN: &str = "application/octet-stream";
/// The few lines that Git keeps in place of a large file.
pub(super) const LFS_POINTER: &str = "application/x-git-lfs-pointer";
pub const LFS_ADVICE: &str = "it is a Git LFS pointer, and not the file itself; run `git lfs pull`, or have CI check out with LFS";

#[derive(Debug, PartialEq)]
pub struct Kind {
    pub content_type: &'static str,
    /// Width and height in pixels.
    pub dimensions: Option<(u32, u32)>,
    pub medium: Medium,
}

impl Kind {
    pub fn is_lfs_pointer(&self) -> bool {
        self.content_type == LFS_POINTER
    }

    pub(super) fn unmeasured(content_type: &'static str, medium: Medium) -> Self {
        Self { content_type, dimensions: None, medium }
    }
}

/// What a file is, or what is wrong with it and the way out.
pub type Verdict = Result<Kind, FileError>;

pub(super) fn whole_pixels(length: f64) -> Option<u32> {
    (0.5..f64::from(i32::MAX)).contains(&length).then(|| length.round() as u32)
}
