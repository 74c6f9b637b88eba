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

use super::error::{Error, Result};
use super::faults::Faults;
use super::inspector::CheckedFile;
use super::metrics::Metrics;
use super::tracker::Tracker;
use crate::assets::archive::{Archive, Entry};
use crate::assets::blobs::Blobs;
use crate::memory::Crowded;
use crate::model::{Asset, BlobKey, FileError, FileRule, JobId, Sha256};
use crate::settings::Settings;
use crate::store::{PinnedBlob, Store};

/// What all the files that this node is storing may keep in memory together.
const BUDGET_BYTES: u32 = 24 << 20;
const CHUNK_BYTES: u64 = 128 << 10;
/// A bulk write also flushes whatever else is waiting for that disk, which a few files need not.
const FEWEST_FOR_BULK: usize = 32;
/// An edit's flush waits for a group's, so a larger group, or two at once, would hold edits up.
const GROUP_BYTES: u64 = 2 << 20;
const GROUP_FILES: u64 = 128;

/// One content that the store lacks, and how many files of the batch have it.
#[derive(Clone)]
struct Missing {
    key: BlobKey,
    entry: Arc<Entry>,
    files: u64,
}

pub(super) struct Transfer {
    store: Store,
    blobs: Blobs,
    metrics: Metrics,
    concurrency: usize,
    files_per_second: Option<usize>,
    budget: Semaphore,
}

impl Transfer {
    pub fn new(store: &Store, blobs: &Blobs, settings: &Settings, metrics: &Metrics) -> Self {
        Self {
            store: store.clone(),
            blobs: blobs.clone(),
            metrics: metrics.clone(),
            concurrency: settings.upload_concurrency,
            files_per_second: settings.upload_files_per_second,
            budget: Semaphore::new(BUDGET_BYTES as usize),
        }
    }

    pub async fn store_all(
        &self,
        job: JobId,
        archive: &Arc<Archive>,
        files: Vec<CheckedFile>,
        tracker: &Tracker,
    ) -> Result<Vec<Asset>> {
        let mut contents: BTreeMap<Sha256, (&Arc<Entry>, u64)> = BTreeMap::new();
        for file in &files {
            contents.entry(file.sha256).or_insert((&file.entry, 0)).1 += 1;
        }
        let sizes = Vec::from_iter(contents.iter().map(|(hash, (entry, _))| (*hash, entry.size())));
        let pinned = self.store.pin_blobs(job, &sizes).await?;
        self.refuse_taken_down(job, &files).await?;
        let (mut generations, mut missing) = (HashMap::new(), Vec::new());
        let mut pinned = stream::iter(pinned)
            .map(|blob| self.confirmed(blob, tracker))
            .buffered(self.concurrency);
        while let Some(blob) = pinned.try_next().await? {
            generations.insert(blob.key.sha256, blob.key.generation);
            let (entry, files) = contents[&blob.key.sha256];
            match blob.stored {
                true => tracker.done(files, files * entry.size(), None),
                false => missing.push(Missing { key: blob.key, entry: entry.clone(), files }),
            }
        }
        self.metrics.count_blobs("known", (sizes.len() - missing.len()) as u64);

        if self.blobs.gains_from_bulk() && self.files_per_second.is_none() {
            for group in take_groups(&mut missing) {
                self.together(archive, group, tracker).await?;
            }
        }
        paced(missing, self.files_per_second)
            .map(Ok)
            .try_for_each_concurrent(self.concurrency, |blob| self.alone(archive, blob, tracker))
            .await?;
        // A takedown meanwhile may have erased a blob before it was stored here.
        self.refuse_taken_down(job, &files).await?;

        let asset = |file: CheckedFile| {
            let generation = generations[&file.sha256];
            file.into_asset(generation)
        };
        Ok(files.into_iter().map(asset).collect())
    }

    async fn refuse_taken_down(&self, job: JobId, files: &[CheckedFile]) -> Result<()> {
        const WHY: &str =
            "an admin has taken these bytes down; leave the file out, or put another in its place";
        let refused = self.store.refused_contents(job).await?;
        if refused.is_empty() {
            return Ok(());
        }
        let objects = self.store.taken_down_blobs_of(job).await?;
        self.blobs.delete_all(objects.into_iter().map(Into::into).collect()).await?;
        let files = files.iter().filter(|file| refused.contains(&file.sha256));
        Err(Faults::of(files.map(|it| FileError::new(&it.path, FileRule::TakenDown, WHY))).into())
    }

    /// A blob counts as stored only if it reads back whole, so that uploading a lost file mends it.
    async fn confirmed(&self, blob: PinnedBlob, tracker: &Tracker) -> Result<PinnedBlob> {
        let stored = blob.stored && self.blobs.is_whole(blob.key, || tracker.alive()).await?;
        Ok(PinnedBlob { stored, ..blob })
    }

    async fn alone(&self, archive: &Arc<Archive>, blob: Missing, tracker: &Tracker) -> Result<()> {
        let size = blob.entry.size();
        let in_transit = size.min(3 * CHUNK_BYTES) + self.blobs.memory_to_write(size);
        let _reserved = self.reserve(blob.entry.memory_to_read() + in_transit, tracker).await?;
        let content = unpack(archive.clone(), blob.entry.clone());
        self.blobs.write(blob.key, content.inspect(|_| tracker.alive())).await?;
        self.stored(&blob, tracker);
        Ok(())
    }

    async fn together(
        &self,
        archive: &Arc<Archive>,
        group: Vec<Missing>,
        tracker: &Tracker,
    ) -> Result<()> {
        let _reserved = self.reserve(GROUP_BYTES, tracker).await?;
        self.blobs.write_together(unpack_small(archive.clone(), group.clone()).await?).await?;
        group.iter().for_each(|blob| self.stored(blob, tracker));
        Ok(())
    }

    async fn reserve(&self, bytes: u64, tracker: &Tracker) -> Result<SemaphorePermit<'_>, Crowded> {
        let room = self.budget.acquire_many(bytes.min(BUDGET_BYTES.into()) as u32);
        tracker.alive_during(room).await.map_err(|_| Crowded)
    }

    fn stored(&self, Missing { key, entry, files }: &Missing, tracker: &Tracker) {
        self.metrics.count_blobs("stored", 1);
        tracker.done(*files, files * entry.size(), Some(*key));
    }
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

async fn unpack_small(archive: Arc<Archive>, group: Vec<Missing>) -> Result<Vec<(BlobKey, Bytes)>> {
    let unpack = move |Missing { key, entry, .. }| {
        let mut bytes = Vec::with_capacity(entry.size() as usize);
        archive
            .read(&entry, |content| content.read_to_end(&mut bytes))
            .map_err(Error::staging_unreadable)?;
        Ok((key, bytes.into()))
    };
    tokio::task::spawn_blocking(|| group.into_iter().map(unpack).collect()).await?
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
    let end = async { thread.await?.map_err(Error::staging_unreadable) };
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
