//! What lies ahead, for all templates.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{CollectionName, Release, ReleaseId, Timestamp};

/// A template may be both live and scheduled. A draft is neither. Any of them may be in review.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TemplateStatus {
    Live,
    Scheduled,
    Draft,
    InReview,
}

/// At one instant, ends come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ScheduleEvent {
    Ends,
    Starts,
}

#[derive(Serialize, ToSchema)]
pub struct ScheduleEntry {
    pub at: Timestamp,
    pub event: ScheduleEvent,
    /// The template's.
    pub name: String,
    pub collection: CollectionName,
    pub release: Release,
}

/// A place in the schedule's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScheduleCursor {
    pub at: Timestamp,
    pub event: ScheduleEvent,
    /// The release's group, or else its own id.
    pub batch: Uuid,
    pub release: ReleaseId,
}

impl ScheduleEntry {
    pub fn place(&self) -> ScheduleCursor {
        let Self { at, event, ref release, .. } = *self;
        ScheduleCursor { at, event, batch: release.request(), release: release.id }
    }
}

impl fmt::Display for ScheduleCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{}_{}", self.at.0, self.event as u8, self.batch, self.release)
    }
}

impl FromStr for ScheduleCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let [at, event, batch, release] = Vec::from_iter(text.splitn(4, '_'))[..] else {
            return Err(());
        };
        Ok(Self {
            at: Timestamp(at.parse().map_err(drop)?),
            event: match event {
                "0" => ScheduleEvent::Ends,
                "1" => ScheduleEvent::Starts,
                _ => return Err(()),
            },
            batch: batch.parse().map_err(drop)?,
            release: release.parse().map_err(drop)?,
        })
    }
}
