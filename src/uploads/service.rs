//! Wires the parts of uploading together.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::announcer::Announcer;
use super::intake::Intake;
use super::leases::UploadLeases;
use super::metrics::Metrics;
use super::queue::Queue;
use super::worker::Worker;
use crate::assets::blobs::Blobs;
use crate::cluster::bus::Bus;
use crate::cluster::lock::Locks;
use crate::editing::Editor;
use crate::events::Feed;
use crate::jobs::{Rules, Runner};
use crate::metrics::Registry;
use crate::settings::Settings;
use crate::store::Store;

const FIRST_PAUSES_PER_LEASE: u32 = 6;

#[derive(Clone)]
pub struct Uploads {
    pub intake: Arc<Intake>,
    pub queue: Queue,
    runner: Arc<Runner<UploadLeases, Worker>>,
    announcer: Announcer,
}

impl Uploads {
    pub fn new(
        store: &Store,
        blobs: &Blobs,
        locks: &Locks,
        bus: &Bus,
        (editor, feed): (&Editor, &Feed),
        settings: &Settings,
        registry: &mut Registry,
    ) -> Self {
        let (metrics, announcer) = (Metrics::new(registry), Announcer::new(store, feed, bus));
        let queue = Queue::new(store, blobs, &announcer, settings);
        let intake = Arc::new(Intake::new(store, blobs, &queue, settings, &metrics));
        let worker = Worker::new(store, blobs, editor, &announcer, settings, &metrics);
        let rules = Rules {
            workers: settings.upload_workers,
            lease: settings.watchdog_lease,
            stall_timeout: settings.stall_timeout,
            first_pause: settings.watchdog_lease / FIRST_PAUSES_PER_LEASE,
            attempts: settings.upload_attempts,
            attempts_setting: "upload_attempts",
        };
        let runner = Runner::new(UploadLeases::new(store, &metrics), worker, locks, rules);
        Self { intake, queue, runner, announcer }
    }

    /// Runs jobs until `stopping` is cancelled and they have committed or are back in the queue.
    pub async fn work(self, stopping: CancellationToken) {
        self.runner.run(Some(self.announcer.notices_for_workers()), stopping).await;
    }
}
