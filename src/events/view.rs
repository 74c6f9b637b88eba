//! What a node last saw of a template, ready for its streams to send.

use std::collections::VecDeque;

use bytes::Bytes;
use serde_json::{Value, json};

use super::frame;
use crate::model::Revision;
use crate::store::Watched;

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
    /// Its streams must end.
    pub is_closed: bool,
    shown: Option<Watched>,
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

    pub fn shows(&self, now: &Watched) -> bool {
        self.shown.as_ref() == Some(now)
    }

    /// This and every other change returns whether the streams have anything new to do.
    pub fn show(&mut self, now: Watched, jobs: Vec<Bytes>) -> bool {
        let before = (self.head, self.last_number);
        let shown = self.shown.take();
        let shown = shown.as_ref();
        if now.revision != self.head.revision {
            self.head = Head { revision: now.revision, sighting: rand::random() };
        }
        self.add_jobs(jobs);
        if shown.is_some_and(|shown| shown.collection != now.collection) {
            // It names no collection, since a reader may not know of the new one.
            self.add(None, frame::event("moved", "{}"));
        }
        if shown.is_none_or(|shown| shown.hold != now.hold) {
            self.set_state("hold", json!({"hold": now.hold}));
        }
        if shown.is_none_or(|shown| shown.live_revision != now.live_revision) {
            self.set_state("release", json!({"live_revision": now.live_revision}));
        }
        if shown.is_none_or(|shown| shown.people != now.people) {
            self.set_state("presence", json!({"people": now.people}));
        }
        self.shown = Some(now);
        (self.head, self.last_number) != before
    }

    pub fn forget_jobs(&mut self) -> bool {
        self.notes.retain(|note| note.state.is_some());
        false
    }

    pub fn close(&mut self) -> bool {
        self.is_closed = true;
        true
    }

    fn set_state(&mut self, name: &'static str, state: Value) {
        self.notes.retain(|note| note.state != Some(name));
        self.add(Some(name), frame::event(name, state));
    }

    fn add_jobs(&mut self, frames: Vec<Bytes>) {
        let jobs = self.notes.iter().filter(|note| note.state.is_none());
        let mut bytes: usize = jobs.map(|note| note.frame.len()).sum();
        self.notes.retain(|note| {
            let stays = note.state.is_some() || bytes <= JOB_BYTES || frames.is_empty();
            bytes -= if stays { 0 } else { note.frame.len() };
            stays
        });
        frames.into_iter().for_each(|frame| self.add(None, frame));
    }

    fn add(&mut self, state: Option<&'static str>, frame: Bytes) {
        self.last_number += 1;
        let (number, follows) = (self.last_number, self.head.revision);
        self.notes.push_back(Note { number, state, follows, frame });
    }
}
