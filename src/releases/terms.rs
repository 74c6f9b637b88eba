//! What all the releases of one request share, and the rules for it.

use std::time::Duration;

use super::error::{Error, Result};
use super::request::{Item, Pending, Publish};
use crate::model::{GroupId, TemplateId, Timestamp, single_line};

/// Covers a slow form and a wrong clock. Anything older is a mistyped date.
const STILL_MEANS_NOW: Duration = Duration::from_secs(600);
const MAX_NOTE_CHARS: usize = 500;

#[derive(Clone)]
pub(super) struct Terms {
    pub group: Option<GroupId>,
    pub publish_at: Option<Timestamp>,
    pub ends_at: Option<Option<Timestamp>>,
    pub pending: Option<Pending>,
    pub note: Option<String>,
}

impl Terms {
    pub fn of_one(template: TemplateId, request: Publish) -> (Self, Item) {
        let Publish { revision, publish_at, ends_at, replaces, pending, note } = request;
        (
            Self { group: None, publish_at, ends_at, pending, note },
            Item { template, revision, replaces },
        )
    }

    /// When the releases go live, if they are made `now`.
    pub fn start(&self, now: Timestamp) -> Result<Timestamp> {
        let start = match self.publish_at {
            Some(at) if at < now - STILL_MEANS_NOW => return Err(Error::PastDate(at)),
            at => at.unwrap_or(now).max(now),
        };
        match self.ends_at.flatten() {
            Some(end) if end <= now => Err(Error::PastEnd(end)),
            Some(end) if end <= start => Err(Error::EndsFirst { start, end }),
            _ => Ok(start),
        }
    }

    pub fn note(&self) -> Result<Option<String>> {
        let note = self.note.as_deref().filter(|note| !note.trim().is_empty());
        let note = note.map(|note| single_line("note", note, MAX_NOTE_CHARS));
        note.transpose().map_err(Error::BadNote)
    }

    /// Only a group's refusal needs to say which template it is about.
    pub fn blame(&self, template: TemplateId, error: Error) -> Error {
        if self.group.is_some() { Error::In(template, Box::new(error)) } else { error }
    }
}
