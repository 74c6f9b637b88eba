//! Copies a checked batch's files into the object store: pinned first, in parallel, each content
//! once, and within one memory budget for the whole node.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use tokio::sync::{Semaphore, SemaphorePermit, mpsc};
use tokio::time::MissedTickBehavior;

use super::Shared;
use super::batch::{Checked, CheckedFile, disk_failure};
use super::tracker::Tracker;
use crate::assets::archive::{Archive, Entry};
use crate::assets::blobs::Blobs;
use crate::model::{Asset, BlobKey, JobId, Problem, Result, Sha256};
use crate::store::PinnedBlob;

const BUDGET_BYTES: u32 = 32 << 20;
const CHUNK_BYTES: u64 = 128 << 10;
/// A bulk write also flushes whatever else is waiting for that disk, which a few files need not.
const FEWEST_FOR_BULK: usize = 32;
/// An edit's flush waits for a group's, so a larger group would hold edits up.
const GROUP_BYTES: u64 = 2 << 20;
const GROUP_FILES: u64 = 128;
/// One is written while the other is flushed.
const GROUPS_AT_ONCE: usize = 2;

/// What all the files that this node is storing may keep in memory together.
pub(super) struct MemoryBudget(Semaphore);

impl Default for MemoryBudget {
    fn default() -> Self {
        Self(Semaphore::new(BUDGET_BYTES as usize))
    }
}

impl MemoryBudget {
    async fn reserve(&self, bytes: u64) -> Result<SemaphorePermit<'_>> {
        let bytes = bytes.min(BUDGET_BYTES.into()) as u32;
        self.0.acquire_many(bytes).await.map_err(Problem::internal)
    }
}

/// One content that the store lacks, and how many files of the batch have it.
#[derive(Clone)]
struct Missing {
    key: BlobKey,
    entry: Arc<Entry>,
    files: u64,
}

pub(super) async fn store_all(
    uploads: &Shared,
    job: JobId,
    batch: &Checked,
    tracker: &Tracker,
) -> Result<Vec<Asset>> {
    let mut contents: BTreeMap<Sha256, (&Arc<Entry>, u64)> = BTreeMap::new();
    for file in &batch.files {
        contents.entry(file.sha256).or_insert((&file.entry, 0)).1 += 1;
    }
    let hashes: Vec<Sha256> = contents.keys().copied().collect();
    let (mut generations, mut missing) = (HashMap::new(), Vec::new());
    let mut pinned = stream::iter(uploads.store.pin_blobs(job, &hashes).await?)
        .map(|blob| confirmed(&uploads.blobs, blob, tracker))
        .buffered(uploads.settings.upload_concurrency);
    while let Some(blob) = pinned.try_next().await? {
        generations.insert(blob.key.sha256, blob.key.generation);
        let (entry, files) = contents[&blob.key.sha256];
        match blob.stored {
            true => tracker.done(files, files * entry.size(), None),
            false => missing.push(Missing { key: blob.key, entry: entry.clone(), files }),
        }
    }
    uploads.metrics.count_blobs("known", (hashes.len() - missing.len()) as u64);

    let (settings, transfer) = (&uploads.settings, Transfer { uploads, batch, tracker });
    if uploads.blobs.gains_from_bulk() && settings.upload_files_per_second.is_none() {
        let groups = stream::iter(take_groups(&mut missing)).map(Ok);
        groups.try_for_each_concurrent(GROUPS_AT_ONCE, |group| transfer.together(group)).await?;
    }
    paced(missing, settings.upload_files_per_second)
        .map(Ok)
        .try_for_each_concurrent(settings.upload_concurrency, |blob| transfer.alone(blob))
        .await?;

    let asset = |CheckedFile { path, entry, sha256, kind, needs }: &CheckedFile| Asset {
        path: path.clone(),
        sha256: *sha256,
        generation: generations[sha256],
        size: entry.size(),
        content_type: kind.content_type.to_owned(),
        width: kind.dimensions.map(|(width, _)| width),
        height: kind.dimensions.map(|(_, height)| height),
        needs: needs.clone(),
    };
    Ok(batch.files.iter().map(asset).collect())
}

/// A blob counts as stored only if it reads back whole, so that uploading a lost file mends it.
async fn confirmed(blobs: &Blobs, blob: PinnedBlob, tracker: &Tracker) -> Result<PinnedBlob> {
    let stored = blob.stored && blobs.is_whole(blob.key, || tracker.alive()).await?;
    Ok(PinnedBlob { stored, ..blob })
}

/// Takes the small files out of `missing`, in groups, if there are enough for that to pay.
fn take_groups(missing: &mut Vec<Missing>) -> Vec<Vec<Missing>> {
    let is_small = |blob: &Missing| blob.entry.size() <= CHUNK_BYTES;
    if missing.iter().filter(|blob| is_small(blob)).count() < FEWEST_FOR_BULK {
        return Vec::new();
    }
    let (mut groups, mut room) = (Vec::<Vec<Missing>>::new(), 0);
    for blob in missing.extract_if(.., |blob| is_small(blob)) {
        let size = blob.entry.size().max(GROUP_BYTES / GROUP_FILES);
        match groups.last_mut() {
            Some(group) if size <= room => group.push(blob),
            _ => {
                groups.push(vec![blob]);
                room = GROUP_BYTES;
            }
        }
        room -= size;
    }
    groups
}

struct Transfer<'a> {
    uploads: &'a Shared,
    batch: &'a Checked,
    tracker: &'a Tracker,
}

impl Transfer<'_> {
    async fn alone(&self, blob: Missing) -> Result<()> {
        let Shared { blobs, memory, .. } = self.uploads;
        let size = blob.entry.size();
        let in_transit = size.min(3 * CHUNK_BYTES) + blobs.memory_to_write(size);
        let _reserved = memory.reserve(blob.entry.memory_to_read() + in_transit).await?;
        let content = unpack(self.batch.archive.clone(), blob.entry.clone());
        blobs.write(blob.key, content.inspect(|_| self.tracker.alive())).await?;
        self.stored(&blob);
        Ok(())
    }

    async fn together(&self, group: Vec<Missing>) -> Result<()> {
        let _reserved = self.uploads.memory.reserve(GROUP_BYTES).await?;
        let contents = unpack_small(self.batch.archive.clone(), group.clone()).await?;
        self.uploads.blobs.write_together(contents).await?;
        group.iter().for_each(|blob| self.stored(blob));
        Ok(())
    }

    fn stored(&self, Missing { key, entry, files }: &Missing) {
        self.uploads.metrics.count_blobs("stored", 1);
        self.tracker.done(*files, files * entry.size(), Some(*key));
    }
}

async fn unpack_small(archive: Arc<Archive>, group: Vec<Missing>) -> Result<Vec<(BlobKey, Bytes)>> {
    let unpack = move |Missing { key, entry, .. }| {
        let mut bytes = Vec::with_capacity(entry.size() as usize);
        archive.read(&entry, |content| content.read_to_end(&mut bytes)).map_err(disk_failure)?;
        Ok((key, bytes.into()))
    };
    super::blocking(|| group.into_iter().map(unpack).collect()).await
}

/// Ends with an error unless the file came out whole, so that a part is never stored.
fn unpack(archive: Arc<Archive>, entry: Arc<Entry>) -> impl Stream<Item = Result<Bytes>> {
    let (sender, mut chunks) = mpsc::channel(1);
    let thread = tokio::task::spawn_blocking(move || {
        archive.read(&entry, |content| {
            loop {
                let mut chunk = Vec::with_capacity(entry.size().min(CHUNK_BYTES) as usize);
                if content.take(CHUNK_BYTES).read_to_end(&mut chunk)? == 0 {
                    return Ok(());
                }
                sender.blocking_send(Ok(chunk.into())).map_err(std::io::Error::other)?;
            }
        })
    });
    let end = async { thread.await.map_err(Problem::internal)?.map_err(disk_failure) };
    let end = stream::once(end).map_ok(|()| Bytes::new());
    stream::poll_fn(move |context| chunks.poll_recv(context)).chain(end)
}

fn paced<T>(items: Vec<T>, per_second: Option<usize>) -> impl Stream<Item = T> {
    let Some(per_second) = per_second else { return stream::iter(items).left_stream() };
    let period = Duration::from_secs(1).div_f64(per_second as f64).max(Duration::from_nanos(1));
    let mut clock = tokio::time::interval(period);
    clock.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let ticks = stream::poll_fn(move |context| clock.poll_tick(context).map(Some));
    stream::iter(items).zip(ticks).map(|(item, _)| item).right_stream()
}
