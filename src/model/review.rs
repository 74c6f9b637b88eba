//! Releases that need a second person's approval.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{CollectionName, Release, Revision, Timestamp};

/// What becomes of schedules that would put an older revision in a new release's place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Pending {
    Keep,
    Cancel,
}

/// A release that was sent for review and not approved, with what an approval needs of its request.
#[derive(Clone, Debug)]
pub struct Submission {
    pub release: Release,
    /// Who made the author, if that is a token.
    pub maker: Option<Uuid>,
    /// If not, the release's `ends_at` is the one that it would have kept when it was sent.
    pub names_end: bool,
    pub replaces: Option<Option<Revision>>,
    pub pending: Option<Pending>,
}

impl Submission {
    /// `None` if it goes live when it is approved.
    pub fn scheduled_for(&self) -> Option<Timestamp> {
        Some(self.release.publish_at).filter(|at| *at > self.release.created_at)
    }

    /// From when it is too late to approve it.
    pub fn deadline(&self) -> Option<Timestamp> {
        self.scheduled_for().or(self.release.ends_at.filter(|_| self.names_end))
    }
}

/// One `POST …/releases` or `POST /releases`, in a list.
#[derive(Serialize, ToSchema)]
pub struct WaitingRequest {
    /// Its first.
    pub release: Release,
    /// That release's template's.
    pub name: String,
    pub collection: CollectionName,
    /// How many releases it has, of templates that you can view.
    pub count: u32,
    /// When it expires unless it is approved, or null for never.
    #[schema(required)]
    pub deadline: Option<Timestamp>,
    pub can_approve: bool,
}
