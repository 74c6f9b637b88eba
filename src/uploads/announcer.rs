//! Tells event streams and workers about a job. These are hints, and may be lost.

use bytes::Bytes;

use crate::cluster::bus::{Bus, Subscription};
use crate::events::Feed;
use crate::model::{Job, JobId, Problem};
use crate::store::Store;

const WORK_TOPIC: &str = "uploads";
/// An event carries this much of each of a job's lists.
const LISTED_IN_EVENTS: usize = 100;

#[derive(Clone)]
pub(super) struct Announcer {
    store: Store,
    feed: Feed,
    bus: Bus,
}

impl Announcer {
    pub fn new(store: &Store, feed: &Feed, bus: &Bus) -> Self {
        Self { store: store.clone(), feed: feed.clone(), bus: bus.clone() }
    }

    pub fn notices_for_workers(&self) -> Subscription {
        self.bus.subscribe(WORK_TOPIC)
    }

    /// The job's state has changed, and perhaps its hold.
    pub fn changed(&self, job: Job) {
        self.feed.changed(job.template);
        self.publish(job);
        self.bus.publish(WORK_TOPIC, Bytes::new());
    }

    pub async fn changed_by_worker(&self, id: JobId) {
        if let Ok(Some(job)) = self.store.job(id).await {
            self.changed(job);
        }
    }

    pub async fn progressed(&self, id: JobId) {
        if let Ok(Some(job)) = self.store.job(id).await {
            self.publish(job);
        }
    }

    fn publish(&self, mut job: Job) {
        job.skipped.truncate(LISTED_IN_EVENTS);
        job.bound.truncate(LISTED_IN_EVENTS);
        job.warnings.truncate(LISTED_IN_EVENTS);
        if let Some(Problem { details, .. }) = &mut job.error {
            details.files.truncate(LISTED_IN_EVENTS);
            details.conflicts.truncate(LISTED_IN_EVENTS);
        }
        self.feed.job_changed(job.template, &job);
    }
}
