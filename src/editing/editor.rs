//! Admits an edit, queues it under its template, and has the queue decided under the short lock.
//!
//! The lock is taken once for everything that is waiting, and never on a request's own task. So a
//! client that hangs up cannot strand a lock or cut a commit short.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time::Instant;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use super::admission::Admission;
use super::attribution::attribute;
use super::group_commit::{Group, GroupCommit, Scope};
use super::metrics::Metrics;
use super::plan::{Pending, Verdict};
use super::queue::{Queue, Queues, Waiting};
use super::reader::Reader;
use super::{Edit, Edited, Error, Result};
use crate::cluster::lock::{LockKey, Locks};
use crate::events::Feed;
use crate::memory::{Extreme, Turn};
use crate::metrics::Registry;
use crate::settings::Settings;
use crate::store::{self, Store};
use crate::templates::Templates;

const MAX_GROUP: usize = 1024;
/// A past is read again only if the database has gone back, or been replaced, meanwhile.
const MAX_TRIES: usize = 4;
/// About the most that a group keeps of configs and changes, and of a list of files.
const LARGEST_GROUP_BYTES: usize = 6 << 20;

#[derive(Clone)]
pub struct Editor(pub(super) Arc<Parts>);

pub(super) struct Parts {
    pub reader: Reader,
    pub locks: Locks,
    pub settings: Arc<Settings>,
    pub admission: Admission,
    queues: Queues,
    pub group_commit: GroupCommit,
    pub metrics: Metrics,
    pub runtime: Handle,
    pub tasks: TaskTracker,
}

impl Editor {
    pub fn new(
        store: &Store,
        locks: &Locks,
        templates: &Templates,
        feed: &Feed,
        settings: &Arc<Settings>,
        registry: &mut Registry,
    ) -> Self {
        let (metrics, reader) =
            (Metrics::new(registry), Reader { store: store.clone(), templates: templates.clone() });
        Self(Arc::new(Parts {
            group_commit: GroupCommit::new(
                reader.clone(),
                feed.clone(),
                settings,
                metrics.guard_misses.clone(),
            ),
            admission: Admission::new(settings.edit_queue_size, metrics.queue_depth.clone()),
            reader,
            locks: locks.clone(),
            settings: settings.clone(),
            queues: Queues::default(),
            metrics,
            runtime: Handle::current(),
            tasks: TaskTracker::new(),
        }))
    }

    /// `Ok` means that the edit is durable. Cancelling this does not cancel the edit.
    pub async fn submit(&self, edit: Edit) -> Result<Edited> {
        let answer = self.answer(Pending::new(edit)).await;
        self.0.metrics.count(answer.as_ref().err());
        answer
    }

    /// Waits until every queue is empty and its lock released.
    pub async fn drain(&self) {
        self.0.tasks.close();
        self.0.tasks.wait().await;
    }

    /// The rarer steps are boxed, so that the common edit does not carry their large futures.
    async fn answer(&self, mut pending: Pending) -> Result<Edited> {
        let (Parts { reader, admission, group_commit, .. }, edit) =
            (&*self.0, pending.edit.clone());
        // An outsider is refused without queueing, so that the holder never waits behind one.
        if group_commit.was_held(edit.template) {
            let guard = Box::pin(reader.store.write_guard(edit.template)).await?;
            guard.admit(edit.writer.hold)?;
        }
        let _admitted = admission.admit(&edit.writer.author, edit.bytes(), edit.files.len())?;
        let mut turn = None;
        for _ in 0..MAX_TRIES {
            match self.enqueue(pending.clone()).await? {
                Verdict::Done(edited) => return Ok(edited),
                Verdict::Refused(error @ (Error::Store(_) | Error::Busy)) => return Err(error),
                // Or it would be found to conflict with itself.
                _ if Box::pin(self.is_repeat(&edit)).await? => {
                    return Err(store::Error::KeyTaken.into());
                }
                Verdict::Refused(error) => {
                    return Err(Box::pin(attribute(&reader.store, &edit, error)).await);
                }
                Verdict::NeedsPast { era, current, config_bytes } => {
                    // Today's size stands for the past's, which is not known until it is read.
                    turn.take();
                    turn = Some(admission.pasts.turn(config_bytes).await?);
                    pending.past =
                        Some(Arc::new(Box::pin(reader.past(&edit, era, current)).await?));
                }
            }
        }
        Err(Error::Busy)
    }

    async fn is_repeat(&self, edit: &Edit) -> Result<bool> {
        let keys = Vec::from_iter(edit.writer.key.map(|it| it.key));
        Ok(!self.0.reader.store.taken_keys(&keys).await?.is_empty())
    }

    async fn enqueue(&self, pending: Pending) -> Result<Verdict> {
        let ((reply, verdict), settings) = (oneshot::channel(), &self.0.settings);
        let waiting = Waiting {
            pending,
            deadline: Instant::now() + settings.lock_wait,
            lends_turn: Extreme::is_ours(),
            reply,
        };
        if let Some(queue) = self.0.queues.push(waiting, settings.edit_queue_length)? {
            let span = tracing::debug_span!(parent: None, "edit_queue", template = %queue.template);
            self.0.tasks.spawn_on(self.clone().empty(queue).instrument(span), &self.0.runtime);
        }
        Ok(verdict.await.map_err(|_| store::Error::OutcomeUnknown)?)
    }

    async fn empty(self, mut queue: Queue) {
        let Parts { locks, settings, .. } = &*self.0;
        while let Some(deadline) = queue.next_deadline() {
            let wait = deadline.saturating_duration_since(Instant::now());
            match locks
                .acquire(&[LockKey::Template(queue.template)], settings.edit_lease, wait)
                .await
            {
                Ok(lock) => {
                    self.decide(&queue, lock.waited()).await;
                    lock.release().await;
                }
                Err(_) => refuse(queue.take_overdue(), &Error::Busy),
            }
        }
    }

    /// Room for the head, for the config that each edit makes of it, and for any list of files.
    async fn turn_for(&self, queue: &Queue) -> Result<Turn<'_>> {
        let config_bytes = match self.0.group_commit.config_bytes(queue.template) {
            Some(bytes) => bytes,
            None => Box::pin(self.0.reader.store.config_bytes(&[queue.template])).await?,
        };
        let lists_no_files = |edit: &Edit| edit.files.is_empty() && !edit.consults_parent(false);
        let bytes = queue.with(|queue| {
            match queue.iter().take(MAX_GROUP).all(|one| lists_no_files(&one.pending.edit)) {
                true => config_bytes.saturating_mul(queue.len() + 1),
                false => LARGEST_GROUP_BYTES,
            }
        });
        Ok(self.0.admission.groups.turn(bytes.min(LARGEST_GROUP_BYTES)).await?)
    }

    async fn decide(&self, queue: &Queue, lock_was_contended: bool) {
        // Not before the lock, or a template that is kept waiting for that would hold up others.
        let _turn = match self.turn_for(queue).await {
            Ok(turn) => turn,
            Err(error) => return refuse(queue.take(MAX_GROUP), &error),
        };
        // Taken only now, so that all that arrived during the wait for the lock joins the group.
        let mut waiting = queue.take(MAX_GROUP);
        let edits = waiting.iter().map(|waiting| waiting.pending.clone()).collect();
        let group = [Group { template: queue.template, edits }];
        let decide = self.0.group_commit.decide(&group, Scope::EachEdit { lock_was_contended });
        match Extreme::lent(waiting.iter().any(|waiting| waiting.lends_turn), decide).await {
            Ok(mut verdicts) => {
                let verdicts = verdicts.pop().unwrap_or_default();
                self.0.metrics.group_size.observe(verdicts.len() as f64);
                queue.put_back(waiting.split_off(verdicts.len()));
                for (Waiting { reply, .. }, verdict) in waiting.into_iter().zip(verdicts) {
                    let _ = reply.send(verdict);
                }
            }
            Err(error) => refuse(waiting, &error),
        }
    }
}

fn refuse(group: Vec<Waiting>, error: &Error) {
    for waiting in group {
        let _ = waiting.reply.send(Verdict::Refused(error.clone()));
    }
}
