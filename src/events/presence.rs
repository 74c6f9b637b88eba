//! Keeps a row in the database for each of this node's streams, renewing and removing them in batches.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{MissedTickBehavior, interval};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::error::Result;
use super::notices::Notices;
use crate::model::{Caller, TemplateId};
use crate::store::{Store, Visit};

const LASTS: Duration = Duration::from_secs(30);

pub(super) struct Presence {
    store: Store,
    notices: Notices,
    open: Mutex<BTreeMap<Uuid, Visit>>,
    ended: Mutex<Vec<Visit>>,
    has_ended: Notify,
}

/// Its caller is present until it is dropped.
pub(super) struct Present {
    stream: Uuid,
    presence: Arc<Presence>,
}

impl Presence {
    pub fn new(store: Store, notices: Notices) -> Arc<Self> {
        let (open, ended, has_ended) = Default::default();
        Arc::new(Self { store, notices, open, ended, has_ended })
    }

    pub async fn arrive(
        self: &Arc<Self>,
        template: TemplateId,
        caller: &Caller,
    ) -> Result<Present> {
        let stream = Uuid::new_v4();
        let visit = Visit { stream, template, caller: caller.id, name: caller.name.clone() };
        self.store.stay_present(std::slice::from_ref(&visit), LASTS).await?;
        self.open.lock().insert(stream, visit);
        self.notices.changed(template);
        Ok(Present { stream, presence: self.clone() })
    }

    /// The store logs what fails here. A row that is not removed expires.
    pub async fn keep(&self, stopping: &CancellationToken) {
        let mut renewal = interval(LASTS / 3);
        renewal.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                _ = renewal.tick() => {
                    let open = Vec::from_iter(self.open.lock().values().cloned());
                    self.store.stay_present(&open, LASTS).await.ok();
                }
                () = self.has_ended.notified() => self.remove_ended().await,
                () = stopping.cancelled() => break,
            }
        }
        let open = std::mem::take(&mut *self.open.lock());
        self.ended.lock().extend(open.into_values());
        self.remove_ended().await;
    }

    async fn remove_ended(&self) {
        let ended = std::mem::take(&mut *self.ended.lock());
        if self.store.end_presence(&ended).await.is_ok() {
            let templates: HashSet<_> = ended.iter().map(|visit| visit.template).collect();
            templates.into_iter().for_each(|id| self.notices.changed(id));
        }
    }
}

impl Drop for Present {
    fn drop(&mut self) {
        let visit = self.presence.open.lock().remove(&self.stream);
        self.presence.ended.lock().extend(visit);
        self.presence.has_ended.notify_one();
    }
}
