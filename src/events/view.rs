//! What a node last saw of a template, ready for its streams to send.

use std::collections::VecDeque;

use bytes::Bytes;

use super::frame;
use crate::model::{CollectionName, Revision};

/// A reader that falls this far behind misses jobs' progress, which it can ask for.
const JOB_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Head {
    pub revision: Revision,
    /// New each time that a node sees the revision change, so that nothing read from a history
    /// that was since lost is taken for this one's.
    pub sighting: u64,
}

#[derive(Default)]
pub(super) struct View {
    pub head: Head,
    /// The latest of each state, and recent jobs, in order.
    notes: VecDeque<Note>,
    pub last_number: u64,
    collection: Option<CollectionName>,
}

/// Any event but a revision.
#[derive(Clone)]
pub(super) struct Note {
    pub number: u64,
    /// Which state it gives. `None` for a job or a move.
    pub state: Option<&'static str>,
    /// It is sent after this revision.
    pub follows: Revision,
    pub frame: Bytes,
}

impl View {
    pub fn notes_after(&self, number: u64) -> impl Iterator<Item = &Note> {
        self.notes.range(self.notes.partition_point(|note| note.number <= number)..)
    }

    /// This and the next three return whether there is anything new to send.
    pub fn set_revision(&mut self, revision: Revision) -> bool {
        let is_new = revision != self.head.revision;
        if is_new {
            self.head = Head { revision, sighting: rand::random() };
        }
        is_new
    }

    pub fn set_state(&mut self, name: &'static str, frame: Bytes) -> bool {
        let is_new = !self.notes.iter().any(|note| note.frame == frame);
        if is_new {
            self.notes.retain(|note| note.state != Some(name));
            self.add(Some(name), frame);
        }
        is_new
    }

    /// The event names no collection, since a reader may not know of the new one.
    pub fn set_collection(&mut self, collection: CollectionName) -> bool {
        let has_moved =
            self.collection.replace(collection.clone()).is_some_and(|it| it != collection);
        if has_moved {
            self.add(None, frame::event("moved", "{}"));
        }
        has_moved
    }

    pub fn add_jobs(&mut self, frames: Vec<Bytes>) -> bool {
        let jobs = self.notes.iter().filter(|note| note.state.is_none());
        let mut bytes: usize = jobs.map(|note| note.frame.len()).sum();
        self.notes.retain(|note| {
            let stays = note.state.is_some() || bytes <= JOB_BYTES || frames.is_empty();
            bytes -= if stays { 0 } else { note.frame.len() };
            stays
        });
        let is_new = !frames.is_empty();
        frames.into_iter().for_each(|frame| self.add(None, frame));
        is_new
    }

    pub fn forget_jobs(&mut self) {
        self.notes.retain(|note| note.state.is_some());
    }

    fn add(&mut self, state: Option<&'static str>, frame: Bytes) {
        self.last_number += 1;
        let (number, follows) = (self.last_number, self.head.revision);
        self.notes.push_back(Note { number, state, follows, frame });
    }
}
