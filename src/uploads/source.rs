//! Where a batch's files are read from: a staged archive, or a folder for `themekeep check`.

use std::io::{self, Read};

use super::error::Result;
use super::listing;
use crate::assets::archive::{Archive, Entry};
use crate::model::{AssetPath, FileError};

pub(super) trait Source: Send + Sync + 'static {
    type Entry: Send + Sync;

    fn size(entry: &Self::Entry) -> u64;

    /// Whether it is known to be unusable without being read.
    fn is_faulty(entry: &Self::Entry) -> bool;

    /// The inner error is the file's fault, and the outer one is ours. This blocks.
    fn read<T>(
        &self,
        path: &AssetPath,
        entry: &Self::Entry,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<Result<T, FileError>>;
}

impl Source for Archive {
    type Entry = Entry;

    fn size(entry: &Entry) -> u64 {
        entry.size()
    }

    fn is_faulty(entry: &Entry) -> bool {
        entry.fault.is_some()
    }

    fn read<T>(
        &self,
        path: &AssetPath,
        entry: &Entry,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<Result<T, FileError>> {
        listing::read(self, path.as_str(), entry, consume)
    }
}
