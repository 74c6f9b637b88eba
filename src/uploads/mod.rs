//! Batches of files: each becomes one revision or none, and ends by itself once accepted.
//!
//! `intake` stages a batch and makes its job. On any node, `dispatch` claims the job for a
//! `worker`, which checks the `batch`, `transfer`s its files and makes them one edit, its `submission`.

mod batch;
mod collect;
mod dispatch;
mod form;
mod inspect;
mod intake;
pub mod layout;
mod limits;
mod metrics;
mod submission;
mod tracker;
mod transfer;
mod worker;

use std::sync::Arc;

use bytes::Bytes;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub use form::Part;
pub use intake::Upload;

use crate::assets::blobs::{Blobs, ObjectKey};
use crate::cluster::bus::Bus;
use crate::cluster::lock::Locks;
use crate::editing::Editor;
use crate::events::Feed;
use crate::metrics::Registry;
use crate::model::{
    Caller, Code, FileError, HoldToken, Job, JobId, Page, PageRequest, Problem, Result, Revision,
};
use crate::settings::Settings;
use crate::store::{JobFilter, Store};
use crate::templates::Templates;

/// The topic on which workers hear that there may be a job for them.
const WORK_TOPIC: &str = "uploads";
/// An event carries this much of each of a job's lists.
const LISTED_IN_EVENTS: usize = 100;

#[derive(Clone)]
pub struct Uploads(Arc<Shared>);

struct Shared {
    store: Store,
    blobs: Blobs,
    locks: Locks,
    bus: Bus,
    #[allow(dead_code)]
    templates: Templates,
    editor: Editor,
    feed: Feed,
    settings: Arc<Settings>,
    limits: limits::Limits,
    metrics: metrics::Metrics,
    receivers: Semaphore,
    memory: transfer::MemoryBudget,
}

impl Uploads {
    pub fn new(
        store: &Store,
        blobs: &Blobs,
        locks: &Locks,
        bus: &Bus,
        (templates, editor, feed): (&Templates, &Editor, &Feed),
        settings: &Arc<Settings>,
        registry: &mut Registry,
    ) -> Self {
        Self(Arc::new(Shared {
            store: store.clone(),
            blobs: blobs.clone(),
            locks: locks.clone(),
            bus: bus.clone(),
            templates: templates.clone(),
            editor: editor.clone(),
            feed: feed.clone(),
            settings: settings.clone(),
            limits: limits::Limits::new(settings),
            metrics: metrics::Metrics::new(registry),
            receivers: Semaphore::new(settings.upload_receivers.min(Semaphore::MAX_PERMITS)),
            memory: transfer::MemoryBudget::default(),
        }))
    }

    /// Runs jobs and collection until `stopping` is cancelled, and returns once this node's
    /// running jobs have committed or are back in the queue.
    pub async fn work(self, stopping: CancellationToken) {
        let collect = stopping.run_until_cancelled(collect::keep_collecting(&self.0));
        tokio::join!(dispatch::run(&self.0, &stopping), collect);
    }

    pub async fn job(&self, id: JobId) -> Result<Job> {
        self.0.store.job(id).await
    }

    pub async fn jobs(&self, filter: JobFilter, page: &PageRequest) -> Result<Page<Job>> {
        if let Some(template) = filter.template {
            self.0.store.existing(template).await?;
        }
        self.0.store.jobs(filter, page).await
    }

    pub async fn cancel(&self, id: JobId, caller: &Caller, hold: Option<HoldToken>) -> Result<Job> {
        let job = self.0.store.cancel_job(id, caller, hold).await?;
        self.0.announce(job.clone());
        self.0.discard_staging(id);
        Ok(job)
    }

    /// With `seen`, the job's changes win over the values of that revision.
    pub async fn retry(
        &self,
        id: JobId,
        caller: &Caller,
        hold: Option<HoldToken>,
        seen: Option<Revision>,
    ) -> Result<Job> {
        let queue_length = self.0.settings.upload_queue_length;
        let job = self.0.store.retry_job(id, (&caller.name, hold), seen, queue_length).await?;
        self.0.announce(job.clone());
        Ok(job)
    }
}

impl Shared {
    /// Tells event streams and workers that a job's state has changed, and perhaps its hold.
    fn announce(&self, job: Job) {
        self.feed.changed(job.template);
        self.publish(job);
        self.bus.publish(WORK_TOPIC, Bytes::new());
    }

    fn publish(&self, mut job: Job) {
        job.skipped.truncate(LISTED_IN_EVENTS);
        if let Some(Problem { details, .. }) = &mut job.error {
            details.files.truncate(LISTED_IN_EVENTS);
            details.conflicts.truncate(LISTED_IN_EVENTS);
        }
        self.feed.job_changed(job.template, &job);
    }

    /// Nobody waits for this, since the store may be stalled. If it fails, the collector does it.
    fn discard_staging(&self, id: JobId) {
        let blobs = self.blobs.clone();
        tokio::spawn(async move { blobs.delete(ObjectKey::Staging(id)).await });
    }
}

/// The refusal of a batch for its bad files, the same whatever their order.
pub fn refusal(mut files: Vec<FileError>) -> Problem {
    files.sort_by(|one, other| (&one.path, &one.message).cmp(&(&other.path, &other.message)));
    files.dedup();
    let detail = match &files[..] {
        [FileError { path, message }] => {
            format!("{path:?} cannot be used: {}.", message.trim_end_matches('.'))
        }
        _ => format!("The batch has {} faults, which `files` lists. Mend them all.", files.len()),
    };
    Code::InvalidBatch
        .because(format!("{detail} Nothing was changed."))
        .with(|all| all.files = files)
}

/// Runs CPU and file work off the async threads.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Problem::internal)?
}
