//! A revision that was, is or will be published.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{ReleaseId, Revision, TemplateId, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ReleaseState {
    Scheduled,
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

/// What apps get and will get of one template, as the database saw it at `now`.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub template: TemplateId,
    pub now: Timestamp,
    pub live: Option<Release>,
    /// In the order in which they will go live.
    pub scheduled: Vec<Release>,
}
