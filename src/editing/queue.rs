//! A bounded queue for each template that is being edited.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::plan::{Pending, Verdict};
use super::{Error, Result};
use crate::model::TemplateId;

pub struct Waiting {
    pub pending: Pending,
    /// When it stops waiting for the lock.
    pub deadline: Instant,
    /// Whether its sender has the turn for extreme work, which planning it must not wait for.
    pub lends_turn: bool,
    pub reply: oneshot::Sender<Verdict>,
}

/// A template has an entry exactly while somebody has its [`Queue`].
#[derive(Clone, Default)]
pub struct Queues(Arc<Mutex<HashMap<TemplateId, VecDeque<Waiting>>>>);

/// The right, and the duty, to empty one template's queue.
pub struct Queue {
    queues: Queues,
    pub template: TemplateId,
    is_closed: bool,
}

impl Queues {
    /// Whoever adds the first edit gets the queue.
    pub fn push(&self, waiting: Waiting, limit: usize) -> Result<Option<Queue>> {
        let template = waiting.pending.edit.template;
        match self.0.lock().entry(template) {
            Entry::Occupied(queue) if queue.get().len() >= limit => Err(Error::QueueFull(limit)),
            Entry::Occupied(queue) => {
                queue.into_mut().push_back(waiting);
                Ok(None)
            }
            Entry::Vacant(place) => {
                place.insert([waiting].into());
                Ok(Some(Queue { queues: self.clone(), template, is_closed: false }))
            }
        }
    }
}

impl Queue {
    /// The oldest edit's deadline. With none left, this closes the queue.
    pub fn next_deadline(&mut self) -> Option<Instant> {
        let mut queues = self.queues.0.lock();
        let deadline =
            queues.get(&self.template).and_then(VecDeque::front).map(|oldest| oldest.deadline);
        if deadline.is_none() {
            queues.remove(&self.template);
            self.is_closed = true;
        }
        deadline
    }

    pub fn with<T: Default>(&self, work: impl FnOnce(&mut VecDeque<Waiting>) -> T) -> T {
        self.queues.0.lock().get_mut(&self.template).map(work).unwrap_or_default()
    }

    /// The oldest edits, up to `most`.
    pub fn take(&self, most: usize) -> Vec<Waiting> {
        self.with(|queue| queue.drain(..most.min(queue.len())).collect())
    }

    /// Those whose deadline has come, and at least the oldest.
    pub fn take_overdue(&self) -> Vec<Waiting> {
        let now = Instant::now();
        self.take(
            self.with(|queue| queue.partition_point(|waiting| waiting.deadline <= now)).max(1),
        )
    }

    pub fn put_back(&self, undecided: Vec<Waiting>) {
        self.with(|queue| {
            undecided.into_iter().rev().for_each(|waiting| queue.push_front(waiting))
        });
    }
}

impl Drop for Queue {
    /// After a panic, a queue that nobody empties would block the template for good.
    fn drop(&mut self) {
        if !self.is_closed {
            self.queues.0.lock().remove(&self.template);
        }
    }
}
