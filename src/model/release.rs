//! A revision that was, is or will be published.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{GroupId, ReleaseId, Revision, TemplateId, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReleaseState {
    Scheduled,
    /// Also after its `ends_at`, since it is still served.
    Live,
    /// A later release is live. This one's files stay public, since apps cache themes.
    Replaced,
    Withdrawn,
    Cancelled,
    /// It has no effect until a second publisher approves it.
    InReview,
    Rejected,
    /// Its `publish_at` or `ends_at` came before an approval.
    Expired,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Release {
    pub id: ReleaseId,
    pub template: TemplateId,
    #[schema(value_type = i64)]
    pub revision: Revision,
    pub state: ReleaseState,
    /// While it is in review, this is `created_at` if it goes live when it is approved.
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
    /// When it was cancelled, withdrawn or rejected, or expired.
    #[schema(required)]
    pub ended_at: Option<Timestamp>,
    #[schema(required)]
    pub review: Option<Review>,
}

impl Release {
    /// The same for all the releases of one request.
    pub fn request(&self) -> Uuid {
        self.group.map_or(self.id.0, |group| group.0)
    }
}

/// Who approved or rejected a release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Review {
    pub by: String,
    /// The user's or token's id.
    #[schema(required)]
    pub by_id: Option<Uuid>,
    pub at: Timestamp,
    #[schema(required)]
    pub note: Option<String>,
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

impl Timeline {
    /// The release that a new one which starts `at` would replace, and the schedules after it. Of
    /// two releases at one instant, the one that was made later replaces the other.
    pub fn around(&self, at: Timestamp) -> (Option<&Release>, &[Release]) {
        let due = self.scheduled.partition_point(|other| other.publish_at <= at);
        let (before, after) = self.scheduled.split_at(due);
        (before.last().or(self.live.as_ref()), after)
    }
}
