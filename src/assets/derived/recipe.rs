//! What can be made, and from what.

use crate::model::{Revision, Sha256, TemplateId, Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    /// An image without its metadata.
    Public,
    /// What is public of a file, compressed.
    Gzip,
    /// An image as a WebP, or the source itself if none can be made.
    Rendition(Width),
    /// The ZIP of this revision. It is kept while the revision is live.
    Zip(TemplateId, Revision),
}

impl Recipe {
    /// As it is stored. Raise the number when the output changes, and all is made again.
    pub(super) fn name(self) -> String {
        match self {
            Self::Public => "public/1".to_owned(),
            Self::Gzip => "gzip/1".to_owned(),
            Self::Rendition(width) => format!("w{}/1", width.pixels()),
            Self::Zip(..) => "zip/1".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    /// A blob's hash, or for a ZIP a digest that stands for its revision.
    pub source: Sha256,
    pub recipe: Recipe,
}
