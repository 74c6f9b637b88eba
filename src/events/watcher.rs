//! The one reader of a template on this node. It runs while the template has a stream.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::FutureExt;
use parking_lot::Mutex;
use serde_json::json;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use super::error::Result;
use super::frame;
use super::notices::Notices;
use super::view::View;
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
    views: Arc<Mutex<HashMap<TemplateId, watch::Sender<View>>>>,
}

impl Watchers {
    pub fn new(store: Store, notices: Notices) -> Self {
        Self { store, notices, views: Arc::default() }
    }

    /// The view closes if the template is trashed, or the database goes back in time.
    pub fn watch(&self, id: TemplateId) -> watch::Receiver<View> {
        let start = || {
            let view = watch::Sender::default();
            tokio::spawn(self.clone().run(id, view.clone(), self.notices.subscribe(id)));
            view
        };
        self.views.lock().entry(id).or_insert_with(start).subscribe()
    }

    async fn run(self, id: TemplateId, view: watch::Sender<View>, mut notices: Subscription) {
        let (mut jobs, mut last_job) = (Vec::new(), Instant::now());
        loop {
            let goes_on = self.look(id, &view, jobs).await.unwrap_or_else(|it| it.is_passing());
            {
                // Under the lock, so that no stream joins a view that nobody keeps up.
                let mut views = self.views.lock();
                if !goes_on || view.is_closed() {
                    return drop(views.remove(&id));
                }
            }
            sleep(PAUSE_BETWEEN_LOOKS).await;
            jobs = next_notices(&mut notices).await;
            if !jobs.is_empty() {
                last_job = Instant::now();
            } else if last_job.elapsed() > JOBS_KEPT_FOR {
                view.send_if_modified(|view| {
                    view.forget_jobs();
                    false
                });
            }
        }
    }

    /// Returns whether the history is still the one that the streams have been sent.
    async fn look(
        &self,
        id: TemplateId,
        view: &watch::Sender<View>,
        jobs: Vec<Bytes>,
    ) -> Result<bool> {
        let (now, people) = (self.store.summary(id).await?, self.store.people(id).await?);
        if now.revision < view.borrow().head.revision {
            return Ok(false);
        }
        let states = [
            ("hold", json!({"hold": now.hold})),
            ("release", json!({"live_revision": now.live_revision})),
            ("presence", json!({"people": people})),
        ];
        view.send_if_modified(|view| {
            let mut is_new = view.set_revision(now.revision) | view.add_jobs(jobs);
            is_new |= view.set_collection(now.collection);
            for (name, state) in states {
                is_new |= view.set_state(name, frame::event(name, state));
            }
            is_new
        });
        Ok(true)
    }
}

/// Waits for a notice or the next poll, and returns the events of the jobs that were announced.
async fn next_notices(notices: &mut Subscription) -> Vec<Bytes> {
    let first = timeout(POLL, notices.recv()).await.ok();
    let waiting = std::iter::from_fn(|| notices.recv().now_or_never());
    let all = first.into_iter().chain(waiting).take(NOTICES_PER_LOOK).flatten();
    let jobs = all.filter(|job| !job.is_empty());
    jobs.map(|job| frame::event("upload", String::from_utf8_lossy(&job))).collect()
}
