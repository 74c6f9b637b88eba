//! The one reader of a template on this node, which runs while the template has a stream, and the
//! one poll that stands behind all of them.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep};

use super::error::Result;
use super::frame;
use super::notices::Notices;
use super::view::View;
use super::watch::Watch;
use crate::cluster::bus::Subscription;
use crate::model::TemplateId;
use crate::store::Store;

pub(super) const POLL: Duration = Duration::from_secs(2);
/// On a busy template, one look then serves many commits.
const PAUSE_BETWEEN_LOOKS: Duration = Duration::from_millis(25);
const NOTICES_PER_LOOK: usize = 1024;
const JOBS_KEPT_FOR: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(super) struct Watchers {
    store: Store,
    notices: Notices,
    running: Arc<Mutex<HashMap<TemplateId, Arc<Watcher>>>>,
}

#[derive(Default)]
struct Watcher {
    /// Each stream has a copy.
    watch: Arc<Watch>,
    must_look: Notify,
}

impl Watcher {
    fn streams(&self) -> usize {
        Arc::strong_count(&self.watch) - 1
    }

    async fn change(&self, change: impl FnOnce(&mut View) -> bool) {
        self.watch.change(change, || self.streams()).await;
    }
}

impl Watchers {
    pub fn new(store: Store, notices: Notices) -> Self {
        Self { store, notices, running: Arc::default() }
    }

    /// The view closes if the template is trashed, or the database goes back in time.
    pub fn watch(&self, id: TemplateId) -> Arc<Watch> {
        let start = || {
            let watcher = Arc::<Watcher>::default();
            tokio::spawn(self.clone().run(id, watcher.clone(), self.notices.subscribe(id)));
            watcher
        };
        self.running.lock().entry(id).or_insert_with(start).watch.clone()
    }

    /// Has each watcher look again whose view is behind, or has no stream left.
    pub async fn keep_polling(&self) {
        loop {
            sleep(POLL).await;
            let running = self.running.lock().clone();
            // The store has logged any failure, and the next round tries again.
            let Ok(now) = self.store.watched(&Vec::from_iter(running.keys().copied())).await else {
                continue;
            };
            for (id, watcher) in running {
                let is_behind = !now.get(&id).is_some_and(|now| watcher.watch.view().shows(now));
                if is_behind || watcher.streams() == 0 {
                    watcher.must_look.notify_one();
                }
            }
        }
    }

    async fn run(self, id: TemplateId, watcher: Arc<Watcher>, mut notices: Subscription) {
        let (mut jobs, mut last_job) = (Vec::new(), None);
        loop {
            // Boxed, so that an idle watcher does not carry a query's large future.
            let looked = Box::pin(self.look(id, &watcher, jobs)).await;
            {
                // Under the lock, so that no stream joins a view that nobody keeps up.
                let mut running = self.running.lock();
                if !looked.unwrap_or_else(|it| it.is_passing()) || watcher.streams() == 0 {
                    running.remove(&id);
                    break;
                }
            }
            sleep(PAUSE_BETWEEN_LOOKS).await;
            jobs = tokio::select! {
                jobs = next_notices(&mut notices) => jobs,
                () = watcher.must_look.notified() => Vec::new(),
                () = sleep(JOBS_KEPT_FOR), if last_job.is_some() => Vec::new(),
            };
            if !jobs.is_empty() {
                last_job = Some(Instant::now());
            } else if last_job.take_if(|it| it.elapsed() >= JOBS_KEPT_FOR).is_some() {
                watcher.change(View::forget_jobs).await;
            }
        }
        watcher.change(View::close).await;
    }

    /// Returns whether the history is still the one that the streams have been sent.
    async fn look(&self, id: TemplateId, watcher: &Watcher, jobs: Vec<Bytes>) -> Result<bool> {
        let now = self.store.watched(&[id]).await?.remove(&id);
        let sent = watcher.watch.view().head.revision;
        let Some(now) = now.filter(|now| now.revision >= sent) else { return Ok(false) };
        watcher.change(|view| view.show(now, jobs)).await;
        Ok(true)
    }
}

/// Waits for a notice, and returns the events of the jobs that were announced. Cancel-safe.
async fn next_notices(notices: &mut Subscription) -> Vec<Bytes> {
    let first = notices.recv().await;
    let waiting = std::iter::from_fn(|| notices.recv().now_or_never());
    let all = std::iter::once(first).chain(waiting).take(NOTICES_PER_LOOK).flatten();
    let jobs = all.filter(|job| !job.is_empty());
    jobs.map(|job| frame::event("upload", String::from_utf8_lossy(&job))).collect()
}
