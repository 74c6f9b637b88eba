//! What can be made, and from what.

use crate::model::{Revision, Sha256, TemplateId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    /// An image without its metadata.
    Public,
    /// What is public of a file, compressed.
    Gzip,
    /// The ZIP of this revision. It is kept while the revision is live.
    Zip(TemplateId, Revision),
}

impl Recipe {
    /// As it is stored. Raise the number when the output changes, and all is made again.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Public => "public/1",
            Self::Gzip => "gzip/1",
            Self::Zip(..) => "zip/1",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    /// A blob's hash, or for a ZIP a digest that stands for its revision.
    pub source: Sha256,
    pub recipe: Recipe,
}
