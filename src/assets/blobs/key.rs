//! The name of every object in the store.

use object_store::path::Path;

use crate::model::{BlobKey, DerivedKey, JobId, Sha256};

pub(super) const BLOBS: &str = "blobs";
pub(super) const DERIVED: &str = "derived";
pub(super) const STAGING: &str = "staging";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKey {
    /// The bytes of an asset.
    Blob(BlobKey),
    /// Bytes that can be made again.
    Derived(DerivedKey),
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
            Self::Derived(DerivedKey { source, sha256 }) => {
                format!("{DERIVED}/{:02x}/{source}.{sha256}", source.0[0])
            }
            Self::Staging(job) => format!("{STAGING}/{job}"),
            Self::Marker => "themekeep-store".to_owned(),
        })
    }

    /// `None` for an object that we did not write, which is then left alone.
    pub(super) fn from_path(path: &Path) -> Option<Self> {
        let name = path.filename()?;
        let key = match name.split_once('.') {
            Some((source, sha256)) if path.as_ref().starts_with(DERIVED) => {
                Self::Derived(DerivedKey {
                    source: source.parse().ok()?,
                    sha256: sha256.parse().ok()?,
                })
            }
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

/// An object, and the hash that its bytes must have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Content {
    pub(super) key: ObjectKey,
    pub(super) sha256: Sha256,
}

impl From<BlobKey> for Content {
    fn from(blob: BlobKey) -> Self {
        Self { key: blob.into(), sha256: blob.sha256 }
    }
}

impl From<DerivedKey> for Content {
    fn from(derived: DerivedKey) -> Self {
        Self { key: ObjectKey::Derived(derived), sha256: derived.sha256 }
    }
}
