//! The name of every object in the store.

use object_store::path::Path;

use crate::model::{BlobKey, JobId};

pub(super) const BLOBS: &str = "blobs";
pub(super) const STAGING: &str = "staging";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKey {
    /// The bytes of an asset.
    Blob(BlobKey),
    /// A batch as it arrived, kept until its job no longer needs it.
    Staging(JobId),
    /// Says which database the store belongs to.
    Marker,
}

impl ObjectKey {
    pub(super) fn path(self) -> Path {
        Path::from(match self {
            Self::Blob(BlobKey { sha256, generation }) => {
                format!("{BLOBS}/{:02x}/{sha256}.{}", sha256.0[0], generation.simple())
            }
            Self::Staging(job) => format!("{STAGING}/{job}"),
            Self::Marker => "themekeep-store".to_owned(),
        })
    }

    /// `None` for an object that we did not write, which is then left alone.
    pub(super) fn from_path(path: &Path) -> Option<Self> {
        let name = path.filename()?;
        let key = match name.split_once('.') {
            Some((sha256, generation)) => Self::Blob(BlobKey {
                sha256: sha256.parse().ok()?,
                generation: generation.parse().ok()?,
            }),
            None => Self::Staging(name.parse().ok()?),
        };
        (key.path() == *path).then_some(key)
    }
}

impl From<BlobKey> for ObjectKey {
    fn from(blob: BlobKey) -> Self {
        Self::Blob(blob)
    }
}
