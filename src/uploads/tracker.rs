//! Counts an attempt's progress, and passes it to the watchdog, the database and event streams.

use std::time::Duration;

use parking_lot::Mutex;

use super::announcer::Announcer;
use super::error::{Error, Result};
use super::leases::Claim;
use crate::cluster::lock;
use crate::model::{BlobKey, Progress, Skipped};
use crate::store::Store;

const REPORT_INTERVAL: Duration = Duration::from_millis(250);

pub(super) struct Tracker {
    store: Store,
    announcer: Announcer,
    claim: Claim,
    watchdog: lock::Progress,
    state: Mutex<State>,
}

#[derive(Clone, Default)]
struct State {
    progress: Progress,
    reported: Progress,
    /// These two are kept until the database has them.
    skipped: Option<Vec<Skipped>>,
    stored: Vec<BlobKey>,
}

impl Tracker {
    pub fn new(
        store: &Store,
        announcer: &Announcer,
        claim: &Claim,
        watchdog: lock::Progress,
    ) -> Self {
        let (store, announcer, claim) = (store.clone(), announcer.clone(), claim.clone());
        Self { store, announcer, claim, watchdog, state: Mutex::default() }
    }

    pub fn alive(&self) {
        self.watchdog.tick();
    }

    /// Waiting for other jobs is no stall: each of them has a watchdog of its own.
    pub async fn alive_during<T>(&self, wait: impl Future<Output = T>) -> T {
        let mut wait = std::pin::pin!(wait);
        loop {
            self.alive();
            if let Ok(done) = tokio::time::timeout(REPORT_INTERVAL, &mut wait).await {
                return done;
            }
        }
    }

    pub fn opened(&self, totals: Progress, mut skipped: Vec<Skipped>) {
        let progress = Progress { files_skipped: skipped.len() as u64, ..totals };
        skipped.truncate(Skipped::MOST_LISTED);
        self.update(|state| (state.progress, state.skipped) = (progress, Some(skipped)));
    }

    pub fn checked_one(&self) {
        self.update(|state| state.progress.files_checked += 1);
    }

    /// `stored` is the blob, if it was written for these files just now.
    pub fn done(&self, files: u64, bytes: u64, stored: Option<BlobKey>) {
        self.update(|state| {
            state.progress.files_done += files;
            state.progress.bytes_done += bytes;
            state.stored.extend(stored);
        });
    }

    /// Returns as soon as the job must stop: it was cancelled or overtaken, or met a hold.
    pub async fn keep_reporting(&self) -> Error {
        loop {
            tokio::time::sleep(REPORT_INTERVAL).await;
            match self.report_and_look().await {
                Ok(()) => {}
                Err(Error::Store(error)) if error.is_passing() => {}
                Err(error) => return error,
            }
        }
    }

    async fn report_and_look(&self) -> Result<()> {
        self.report().await?;
        if !self.store.check_fence(self.claim.fence).await? {
            return Err(Error::AttemptOver);
        }
        Ok(self.store.write_guard(self.claim.template).await?.admit(self.claim.hold_token)?)
    }

    /// Loses nothing if it fails or is cancelled.
    pub async fn report(&self) -> Result<()> {
        let State { progress, reported, skipped, stored } = self.state.lock().clone();
        self.store.mark_stored(&stored).await?;
        self.state.lock().stored.drain(..stored.len());
        if progress == reported && skipped.is_none() {
            return Ok(());
        }
        if !self.store.record_progress(self.claim.fence, progress, skipped.as_deref()).await? {
            return Err(Error::AttemptOver);
        }
        self.state.lock().reported = progress;
        self.state.lock().skipped.take_if(|_| skipped.is_some());
        self.announcer.progressed(self.claim.fence.job).await;
        Ok(())
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.alive();
    }
}
