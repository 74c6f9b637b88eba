//! Where writers announce changes, and readers open streams.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::StreamExt;
use serde::Serialize;
use tokio_util::sync::CancellationToken;

use super::error::Result;
use super::notices::Notices;
use super::pages::Pages;
use super::presence::Presence;
use super::stream::{Place, Reader, Stream};
use super::watcher::Watchers;
use crate::cluster::bus::Bus;
use crate::model::{Caller, TemplateId};
use crate::settings::Settings;
use crate::shares::Shares;
use crate::store::Store;

/// For large events that their readers have not yet taken.
const UNSENT_BYTES: usize = 8 << 20;

#[derive(Clone)]
pub struct Feed {
    store: Store,
    notices: Notices,
    watchers: Watchers,
    pages: Arc<Pages>,
    presence: Arc<Presence>,
    unsent_bytes: Shares,
    stopping: CancellationToken,
}

impl Feed {
    pub fn new(store: Store, bus: Bus, settings: &Settings, stopping: CancellationToken) -> Self {
        let (notices, streams) = (Notices(bus), settings.max_event_streams);
        Self {
            watchers: Watchers::new(store.clone(), notices.clone()),
            pages: Arc::new(Pages::new(store.clone(), streams)),
            presence: Presence::new(store.clone(), notices.clone()),
            unsent_bytes: Shares::new("memory for unread events", UNSENT_BYTES, streams),
            store,
            notices,
            stopping,
        }
    }

    /// Runs until the node stops, and then tells the others that its readers have gone.
    pub async fn keep_up(self) {
        let polling = self.stopping.run_until_cancelled(self.watchers.keep_polling());
        tokio::join!(self.presence.keep(&self.stopping), polling);
    }

    /// Call this after committing anything that the template's readers should see.
    pub fn changed(&self, id: TemplateId) {
        self.notices.changed(id);
    }

    pub fn job_changed(&self, id: TemplateId, job: &impl Serialize) {
        if let Ok(job) = serde_json::to_vec(job) {
            self.notices.job_changed(id, job);
        }
    }

    pub async fn move_to(
        &self,
        id: TemplateId,
        caller: &Caller,
        path: Option<String>,
    ) -> Result<()> {
        self.store.existing(id).await?;
        self.store.move_presence(id, caller.id, path).await?;
        self.changed(id);
        Ok(())
    }

    /// Every revision that the reader lacks, and the hold, release and presence as they change.
    pub async fn open(
        &self,
        id: TemplateId,
        reader: Reader,
    ) -> Result<impl futures_util::Stream<Item = Bytes> + use<>> {
        let current = self.store.existing(id).await?.revision;
        let revision = reader.after.map_or(current, |after| after.clamp(0, current));
        // Before the answer, so that the reader can say where they are as soon as they have it.
        let present = self.presence.arrive(id, &reader.caller).await?;
        let watch = self.watchers.watch(id);
        let opened_at = watch.view().last_number;
        let stream = Stream {
            template: id,
            reader,
            watch,
            pages: self.pages.clone(),
            unsent_bytes: self.unsent_bytes.clone(),
            place: Place { revision, note: 0 },
            opened_at,
            unsent: Default::default(),
            _present: present,
        };
        let next = |mut stream: Stream| async { Some((stream.next_piece().await?, stream)) };
        let stopped = self.stopping.clone().cancelled_owned();
        Ok(futures_util::stream::unfold(stream, next).take_until(stopped))
    }
}
