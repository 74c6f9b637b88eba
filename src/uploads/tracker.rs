//! Counts an attempt's progress, and passes it to the watchdog, the database and event streams.

use std::time::Duration;

use parking_lot::Mutex;

use super::Shared;
use crate::cluster::lock;
use crate::model::{BlobKey, Problem, Progress, Result, Skipped};
use crate::store::Claim;

const REPORT_INTERVAL: Duration = Duration::from_millis(250);
/// Finder adds a file to skip for every real one, and a job is polled often.
const MOST_SKIPPED_LISTED: usize = 1000;

pub(super) struct Tracker {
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
    pub fn new(claim: Claim, watchdog: lock::Progress) -> Self {
        Self { claim, watchdog, state: Mutex::default() }
    }

    pub fn alive(&self) {
        self.watchdog.tick();
    }

    pub fn opened(&self, totals: Progress, skipped: &[Skipped]) {
        self.update(|state| state.progress = totals);
        self.skipped(skipped);
    }

    /// Replaces the list.
    pub fn skipped(&self, skipped: &[Skipped]) {
        let listed = skipped.iter().take(MOST_SKIPPED_LISTED).cloned().collect();
        self.update(|state| {
            (state.progress.files_skipped, state.skipped) = (skipped.len() as u64, Some(listed))
        });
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
    pub async fn keep_reporting(&self, uploads: &Shared) -> Problem {
        let round = async || {
            self.report(uploads).await?;
            if !uploads.store.check_fence(self.claim.fence).await? {
                return Err(crate::editing::Error::AttemptOver.into());
            }
            uploads
                .store
                .write_guard(self.claim.template)
                .await?
                .admit(self.claim.hold_token)
                .map_err(Problem::from)
        };
        loop {
            tokio::time::sleep(REPORT_INTERVAL).await;
            match round().await {
                Err(refusal) if !refusal.is_passing() => return refusal,
                _ => {}
            }
        }
    }

    /// Loses nothing if it fails or is cancelled.
    pub async fn report(&self, uploads: &Shared) -> Result<()> {
        let State { progress, reported, skipped, stored } = self.state.lock().clone();
        uploads.store.mark_blobs(&stored, true).await?;
        self.state.lock().stored.drain(..stored.len());
        if progress != reported {
            uploads.store.record_progress(self.claim.fence, progress, skipped.as_deref()).await?;
            self.state.lock().reported = progress;
            self.state.lock().skipped.take_if(|listed| Some(&*listed) == skipped.as_ref());
            uploads.publish(uploads.store.job(self.claim.fence.job).await?);
        }
        Ok(())
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.alive();
    }
}
