//! A revision that was, is or will be published.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{GroupId, ReleaseId, Revision, TemplateId, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ReleaseState {
    Scheduled,
    /// Also after its `ends_at`, since it is still served.
    Live,
    /// A later release is live. This one's files stay public, since apps cache themes.
    Replaced,
    Withdrawn,
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Release {
    pub id: ReleaseId,
    pub template: TemplateId,
    #[schema(value_type = i64)]
    pub revision: Revision,
    pub state: ReleaseState,
    pub publish_at: Timestamp,
    /// When the theme leaves the catalogue, and rooms can no longer choose it.
    #[schema(required)]
    pub ends_at: Option<Timestamp>,
    /// While it is scheduled, its end follows that of the release before it.
    #[serde(skip)]
    pub follows_end: bool,
    /// Shared by the releases of one `POST /releases`.
    #[schema(required)]
    pub group: Option<GroupId>,
    pub author: String,
    /// The user's or token's id. Null from before version 0.2.0.
    #[schema(required)]
    pub author_id: Option<Uuid>,
    #[schema(required)]
    pub note: Option<String>,
    pub created_at: Timestamp,
    /// When it was cancelled or withdrawn.
    #[schema(required)]
    pub ended_at: Option<Timestamp>,
}

/// A revision that is served, and its end, as the database saw them at `now`.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub revision: Revision,
    pub ends_at: Option<Timestamp>,
    pub now: Timestamp,
}

/// What apps get and will get of one template, as the database saw it at `now`.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub template: TemplateId,
    pub now: Timestamp,
    pub live: Option<Release>,
    /// In the order in which they will go live.
    pub scheduled: Vec<Release>,
}
