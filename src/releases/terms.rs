//! What all the releases of one request share, and the rules for it.

use std::time::Duration;

use super::error::{Error, Result};
use super::request::{Item, Publish};
use crate::model::{GroupId, Pending, Submission, TemplateId, Timestamp, single_line};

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
            Item { template, revision, replaces, submitted_as: None },
        )
    }

    /// As its author sent them.
    pub fn of_submission(submission: &Submission) -> Self {
        let Submission { release, names_end, pending, .. } = submission;
        Self {
            group: release.group,
            publish_at: submission.scheduled_for(),
            ends_at: names_end.then_some(release.ends_at),
            pending: *pending,
            note: release.note.clone(),
        }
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
        note(self.note.as_deref())
    }

    /// Only a group's refusal needs to say which template it is about.
    pub fn blame(&self, template: TemplateId, error: Error) -> Error {
        if self.group.is_some() { Error::In(template, Box::new(error)) } else { error }
    }
}

/// A blank one is none.
pub(super) fn note(text: Option<&str>) -> Result<Option<String>> {
    let text = text.filter(|text| !text.trim().is_empty());
    text.map(|text| single_line("note", text, MAX_NOTE_CHARS)).transpose().map_err(Error::BadNote)
}
