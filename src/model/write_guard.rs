//! The part of a template that decides who may write to it.

use std::time::Duration;

use super::{Code, GrantedHold, Hold, HoldToken, Problem, Revision, Stamp, TemplateId, Timestamp};

/// What decides whether a write may go ahead, as the database saw it at `now`.
#[derive(Clone, Debug)]
pub struct WriteGuard {
    pub id: TemplateId,
    pub revision: Revision,
    pub stamp: Stamp,
    pub era: Era,
    pub trashed: bool,
    pub hold: Option<GrantedHold>,
    pub now: Timestamp,
}

/// A stretch of the database's life in which no revision was lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Era {
    /// No new revision is numbered below this.
    pub floor: Revision,
    /// Changes when another database, or a restarted one, answers at the same address.
    pub server: i64,
}

impl WriteGuard {
    pub fn next_revision(&self) -> Revision {
        (self.revision + 1).max(self.era.floor)
    }

    pub fn hold_token(&self) -> Option<HoldToken> {
        self.hold.as_ref().map(|granted| granted.token)
    }

    /// Whether a verdict reached on `self` still holds for `other`.
    pub fn same_as(&self, other: &Self) -> bool {
        (self.revision, self.stamp, self.era, self.trashed, self.hold_token())
            == (other.revision, other.stamp, other.era, other.trashed, other.hold_token())
    }

    pub fn admit(&self, token: Option<HoldToken>) -> Result<(), Denied> {
        match (&self.hold, token) {
            _ if self.trashed => Err(Denied::NoTemplate(self.id)),
            _ if token == self.hold_token() => Ok(()),
            (Some(GrantedHold { hold, .. }), None) => Err(Denied::Held {
                hold: Box::new(hold.clone()),
                left: hold.expires_at.since(self.now),
            }),
            _ => Err(Denied::HoldLost),
        }
    }
}

/// Why a template cannot be written, whatever the write is.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Denied {
    #[error("There is no template {0}. Check the id, or look in the trash.")]
    NoTemplate(TemplateId),
    #[error("{} holds this template until {}. Try again then, or ask them to release it.", hold.holder, hold.expires_at)]
    Held { hold: Box<Hold>, left: Duration },
    #[error(
        "That hold has expired or was broken, and others may have written since. Read the template, and take a new hold."
    )]
    HoldLost,
}

impl From<Denied> for Problem {
    fn from(error: Denied) -> Self {
        let detail = error.to_string();
        match error {
            Denied::NoTemplate(_) => Code::NotFound.because(detail),
            Denied::HoldLost => Code::HoldLost.because(detail),
            Denied::Held { hold, left } => Code::TemplateHeld.because(detail).with(|details| {
                (details.holder, details.holder_id) = (Some(hold.holder), hold.holder_id);
                details.expires_at = Some(hold.expires_at);
                details.retry_after = Some(left.max(Duration::from_secs(1)));
            }),
        }
    }
}
