//! Finds jobs for this node's workers: in order within a template, in parallel across templates.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use super::{Shared, WORK_TOPIC, worker};
use crate::cluster::lock::LockKey;
use crate::model::Result;

/// Covers what the bus does not announce: a lease or a hold that ends, and a lost message.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// Other nodes will have been quicker at some of the templates.
const SPARE_CANDIDATES: usize = 32;

pub(super) async fn run(uploads: &Arc<Shared>, stopping: &CancellationToken) {
    let mut notices = uploads.bus.subscribe(WORK_TOPIC);
    let mut workers = JoinSet::new();
    while !stopping.is_cancelled() {
        // The store has logged why it failed, and the next round tries again.
        start_workers(uploads, &mut workers, stopping).await.ok();
        tokio::select! {
            _ = notices.recv() => {}
            Some(_) = workers.join_next() => {}
            () = tokio::time::sleep(POLL_INTERVAL) => {}
            () = stopping.cancelled() => {}
        }
        // One look at the database answers everything that has happened so far.
        while notices.recv().now_or_never().is_some() {}
        while workers.try_join_next().is_some() {}
    }
    while workers.join_next().await.is_some() {}
}

async fn start_workers(
    uploads: &Arc<Shared>,
    workers: &mut JoinSet<()>,
    stopping: &CancellationToken,
) -> Result<()> {
    let Shared { store, locks, settings, .. } = &**uploads;
    let most = settings.upload_workers;
    let backlog = store.count_active_jobs().await?;
    uploads.metrics.set_backlog(&backlog);
    if backlog.is_empty() || workers.len() >= most {
        return Ok(());
    }
    for template in store.templates_with_work(most.saturating_add(SPARE_CANDIDATES)).await? {
        if workers.len() >= most || stopping.is_cancelled() {
            break;
        }
        let (key, lease) = (LockKey::Upload(template), settings.watchdog_lease);
        let Ok(lock) = locks.acquire(&[key], lease, Duration::ZERO).await else { continue };
        let Some(claim) = store.claim_job(template, lease).await? else { continue };
        let span = tracing::info_span!("job", id = %claim.fence.job, attempt = claim.fence.attempt);
        workers.spawn(worker::run(uploads.clone(), claim, lock, stopping.clone()).instrument(span));
    }
    Ok(())
}
