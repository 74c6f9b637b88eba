//! Bytes that were made from others, and can be made again.

use super::Sha256;

/// Names one object in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DerivedKey {
    pub source: Sha256,
    /// Of the bytes that were made.
    pub sha256: Sha256,
}

impl DerivedKey {
    /// Whether the recipe changed nothing. No object is stored then.
    pub fn is_source(self) -> bool {
        self.source == self.sha256
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Derived {
    pub key: DerivedKey,
    pub size: u64,
    /// Width and height, where they are not the source's.
    pub dimensions: Option<(u32, u32)>,
}
