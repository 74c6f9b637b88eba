//! Writes many small files to a local store with two flushes in all, where each would take two.
//!
//! The order is that of a single write: the bytes are durable before they get their name, and the
//! name is durable before the call returns.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use bytes::Bytes;
use futures_util::stream;

use super::{Blobs, ObjectKey};
use crate::model::{BlobKey, Result};

impl Blobs {
    /// Whether [`Self::write_together`] is quicker than writing in parallel.
    pub fn gains_from_bulk(&self) -> bool {
        self.0.flushes_whole
    }

    /// Stores all of `blobs`. After a failure, some of them may be there.
    pub async fn write_together(&self, blobs: Vec<(BlobKey, Bytes)>) -> Result<()> {
        let Some(root) = self.0.folder.clone().filter(|_| self.0.flushes_whole) else {
            for (key, bytes) in blobs {
                self.write(key, stream::iter([Ok(bytes)])).await?;
            }
            return Ok(());
        };
        let written = tokio::task::spawn_blocking(move || write_files(&root, blobs));
        self.ask(async { written.await?.map_err(super::folder_error) }).await
    }
}

fn write_files(root: &Path, blobs: Vec<(BlobKey, Bytes)>) -> io::Result<()> {
    // Opened first, since a flush reports the write errors since its descriptor was opened.
    let file_system = File::open(root)?;
    // Like the library's own drafts, so that listing hides them and collection knows them.
    let suffix = format!("#{}", rand::random::<u64>());
    let mut drafts = Vec::with_capacity(blobs.len());
    for (key, bytes) in blobs {
        let name = ObjectKey::Blob(key).path().to_string();
        let target = root.join(&name);
        let draft = tempfile::TempPath::try_from_path(root.join(name + &suffix))?;
        fs::create_dir_all(target.parent().unwrap_or(root))?;
        fs::write(&draft, bytes)?;
        drafts.push((draft, target));
    }
    flush(&file_system)?;
    for (draft, target) in drafts {
        draft.persist(target)?;
    }
    flush(&file_system)
}

/// Whether one call makes all writes to this folder's file system durable. On others, such as
/// FUSE mounts, that call may do nothing.
#[cfg(target_os = "linux")]
pub(super) fn flushes_whole(folder: &Path) -> bool {
    const EXT4_XFS_BTRFS: [u32; 3] = [0xef53, 0x5846_5342, 0x9123_683e];
    rustix::fs::statfs(folder).is_ok_and(|found| EXT4_XFS_BTRFS.contains(&(found.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn flushes_whole(_: &Path) -> bool {
    false
}

fn flush(file_system: &File) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::fs::syncfs(file_system)?;
    // Without a journal, ext4 writes its last blocks after it has emptied the disk's cache.
    file_system.sync_all()
}
