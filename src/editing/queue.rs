//! A bounded queue for each template that is being edited, and the task that empties it.
//!
//! The task takes the short lock once for everything that is waiting. It is never a request's
//! own task, so a client that hangs up cannot strand a lock or cut a commit short.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::time::Instant;
use tracing::Instrument;

use super::group_commit::busy;
use super::head::Head;
use super::plan::Verdict;
use super::{Edit, Shared};
use crate::cluster::lock::LockKey;
use crate::model::{Code, Problem, Result, TemplateId};

const MAX_GROUP: usize = 1024;

/// A template has an entry exactly while its task runs.
#[derive(Default)]
pub(super) struct Queues(Mutex<HashMap<TemplateId, VecDeque<Waiting>>>);

struct Waiting {
    edit: Arc<Edit>,
    deadline: Instant,
    reply: oneshot::Sender<Verdict>,
}

impl Shared {
    pub async fn enqueue(self: &Arc<Self>, edit: Arc<Edit>) -> Result<Verdict> {
        let (id, (reply, verdict)) = (edit.template, oneshot::channel());
        let waiting = Waiting { edit, deadline: Instant::now() + self.settings.lock_wait, reply };
        let limit = self.settings.edit_queue_length;
        let is_first = match self.queues.0.lock().entry(id) {
            Entry::Occupied(queue) if queue.get().len() >= limit => {
                return Err(Code::Overloaded.because(format!(
                    "{limit} edits (edit_queue_length) are waiting for this template, and yours was not written. Try again shortly."
                )));
            }
            entry => {
                let is_first = matches!(entry, Entry::Vacant(_));
                entry.or_default().push_back(waiting);
                is_first
            }
        };
        if is_first {
            let task = Task { shared: self.clone(), id, finished: false };
            let span = tracing::debug_span!(parent: None, "edit_queue", template = %id);
            self.tasks.spawn_on(task.run().instrument(span), &self.runtime);
        }
        verdict.await.map_err(|_| Problem::outcome_unknown())
    }
}

struct Task {
    shared: Arc<Shared>,
    id: TemplateId,
    finished: bool,
}

impl Task {
    async fn run(mut self) {
        while let Some(deadline) = self.next_deadline() {
            let Shared { locks, settings, heads, .. } = &*self.shared;
            let wait = deadline.saturating_duration_since(Instant::now());
            let Ok(guard) =
                locks.acquire(&[LockKey::Template(self.id)], settings.edit_lease, wait).await
            else {
                let overdue = deadline.max(Instant::now());
                refuse(
                    self.take(|queue| {
                        queue.partition_point(|waiting| waiting.deadline <= overdue).max(1)
                    }),
                    &busy(),
                );
                continue;
            };
            let mut head = heads.take(&self.id);
            self.run_group(&mut head, guard.waited()).await;
            if let Some(head) = head {
                let bytes = head.bytes();
                heads.put(self.id, head, bytes);
            }
            guard.release().await;
        }
    }

    async fn run_group(&self, head: &mut Option<Head>, contended: bool) {
        // Taken only now, so that all that arrived during the wait for the lock joins the group.
        let mut group = self.take(|queue| queue.len().min(MAX_GROUP));
        let edits: Vec<&Edit> = group.iter().map(|waiting| &*waiting.edit).collect();
        match self.shared.run_group(self.id, head, contended, &edits).await {
            Ok(verdicts) => {
                self.shared.metrics.group_size.observe(verdicts.len() as f64);
                self.put_back(group.split_off(verdicts.len()));
                for (Waiting { edit, reply, .. }, verdict) in group.into_iter().zip(verdicts) {
                    // Dropped first, so that the request has it to itself if it must send it again.
                    drop(edit);
                    let _ = reply.send(verdict);
                }
            }
            Err(problem) => refuse(group, &problem),
        }
    }

    /// When the oldest edit stops waiting. With none left, this closes the queue.
    fn next_deadline(&mut self) -> Option<Instant> {
        let mut queues = self.shared.queues.0.lock();
        let deadline = queues.get(&self.id).and_then(VecDeque::front).map(|oldest| oldest.deadline);
        if deadline.is_none() {
            queues.remove(&self.id);
            self.finished = true;
        }
        deadline
    }

    fn take(&self, count: impl FnOnce(&VecDeque<Waiting>) -> usize) -> Vec<Waiting> {
        let mut queues = self.shared.queues.0.lock();
        queues
            .get_mut(&self.id)
            .map(|queue| queue.drain(..count(queue)).collect())
            .unwrap_or_default()
    }

    fn put_back(&self, undecided: Vec<Waiting>) {
        if let Some(queue) = self.shared.queues.0.lock().get_mut(&self.id) {
            undecided.into_iter().rev().for_each(|waiting| queue.push_front(waiting));
        }
    }
}

impl Drop for Task {
    /// After a panic, a queue without its task would block the template for good.
    fn drop(&mut self) {
        if !self.finished {
            self.shared.queues.0.lock().remove(&self.id);
        }
    }
}

fn refuse(group: Vec<Waiting>, problem: &Problem) {
    for waiting in group {
        let _ = waiting.reply.send(Verdict::Refused(problem.clone()));
    }
}
