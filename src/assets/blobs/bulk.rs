//! Writes many small files to a local store with two flushes in all, where each would take two.
//!
//! The order is that of a single write: the bytes are durable before they get their name, and the
//! name is durable before the call returns.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytes::Bytes;

use super::backend::within;
use super::error::Result;
use super::key::ObjectKey;
use crate::model::BlobKey;

/// Only for a `root` that [`flushes_whole`].
pub(super) async fn write(
    root: PathBuf,
    blobs: Vec<(BlobKey, Bytes)>,
    limit: Duration,
) -> Result<()> {
    let written =
        tokio::task::spawn_blocking(move || giving_way(move || write_files(&root, blobs)));
    within(limit, async { written.await? }).await
}

/// Lets requests have the cores first. It takes a new thread, since a priority cannot be raised again.
fn giving_way(work: impl FnOnce() -> io::Result<()> + Send + 'static) -> io::Result<()> {
    let thread = std::thread::Builder::new().spawn(|| {
        // On Linux this is the thread's own. It still gets a tenth of a busy core.
        #[cfg(target_os = "linux")]
        rustix::process::nice(10).ok();
        work()
    });
    thread?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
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
        && fs::read_to_string("/proc/sys/kernel/osrelease")
            .is_ok_and(|release| reports_failed_flushes(&release))
}

/// Before Linux 5.8, `syncfs` succeeds even if the disk refused the bytes.
#[cfg(any(target_os = "linux", test))]
pub(super) fn reports_failed_flushes(kernel_release: &str) -> bool {
    let numbers = kernel_release.split(|c: char| !c.is_ascii_digit());
    numbers.map_while(|number| number.parse::<u32>().ok()).ge([5, 8])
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
