//! Live events for one template.
//!
//! A message on the bus only says "look again": what is sent comes from the database, and a poll
//! stands behind the bus. So a lost message delays a revision, and never drops it.

mod stream;

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use serde::Serialize;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::sync::CancellationToken;

use crate::cluster::bus::Bus;
use crate::model::{Caller, Code, Hold, Result, Revision, RevisionEntry, TemplateId, single_line};
use crate::settings::Settings;
use crate::store::{Person, Store};
use stream::Stream;

const BUFFERED_EVENTS: usize = 16;

pub enum Event {
    Revision(RevisionEntry),
    /// A job, as JSON.
    Upload(Bytes),
    Hold(Option<Hold>),
    Release(Option<Revision>),
    Presence(Vec<Person>),
    /// Nothing has happened. Sending it keeps proxies waiting, and finds readers that have gone.
    Pulse,
}

/// Whether the reader's token or sign-in is still good.
pub type StillAllowed = Box<dyn Fn() -> BoxFuture<'static, Result<()>> + Send + Sync>;

#[derive(Clone)]
pub struct Feed {
    store: Store,
    bus: Bus,
    streams: Arc<Semaphore>,
    max_streams: usize,
    stall_timeout: Duration,
    stopping: CancellationToken,
}

fn topic(id: TemplateId) -> String {
    format!("template:{id}")
}

impl Feed {
    pub fn new(store: Store, bus: Bus, settings: &Settings, stopping: CancellationToken) -> Self {
        let max_streams = settings.max_event_streams.min(Semaphore::MAX_PERMITS);
        let streams = Arc::new(Semaphore::new(max_streams));
        Self { store, bus, streams, max_streams, stall_timeout: settings.stall_timeout, stopping }
    }

    /// Call this after committing anything that the template's readers should see.
    pub fn changed(&self, id: TemplateId) {
        self.bus.publish(&topic(id), Bytes::new());
    }

    pub fn job_changed(&self, id: TemplateId, job: &impl Serialize) {
        if let Ok(job) = serde_json::to_vec(job) {
            self.bus.publish(&topic(id), job.into());
        }
    }

    pub async fn move_to(
        &self,
        id: TemplateId,
        caller: &Caller,
        path: Option<String>,
    ) -> Result<()> {
        let path = path.filter(|path| !path.is_empty());
        path.as_deref().map(|path| single_line("path", path, 1000)).transpose()?;
        self.store.existing(id).await?;
        self.store.move_presence(id, caller.id, path).await.inspect(|()| self.changed(id))
    }

    /// Every revision after `after` (or from now on), and the hold, release and presence as they change.
    pub async fn open(
        &self,
        id: TemplateId,
        after: Option<Revision>,
        caller: Caller,
        allowed: StillAllowed,
    ) -> Result<mpsc::Receiver<Event>> {
        let permit = self.streams.clone().try_acquire_owned().map_err(|_| {
            Code::Overloaded.because(format!(
                "This node has its limit of {} event streams (max_event_streams). Try again shortly.",
                self.max_streams
            ))
        })?;
        let notices = self.bus.subscribe(&topic(id));
        let current = self.store.existing(id).await?.revision;
        let (events, receiver) = mpsc::channel(BUFFERED_EVENTS);
        let after = after.map_or(current, |after| after.clamp(0, current));
        let mut stream = Stream::new(self.clone(), id, after, caller, allowed, events);
        // Before the answer, so that the reader can say where they are as soon as they have it.
        stream.announce().await?;
        tokio::spawn(async move {
            stream.serve(notices).await;
            drop(permit);
        });
        Ok(receiver)
    }
}
