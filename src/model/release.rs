//! A revision that was, is or will be published.

use serde::Serialize;
use utoipa::ToSchema;

use super::{ReleaseId, Revision, TemplateId, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ReleaseState {
    Scheduled,
    Live,
    /// A later release is live. This one's files stay public, since apps cache themes.
    Replaced,
    Withdrawn,
    Cancelled,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Release {
    pub id: ReleaseId,
    pub template: TemplateId,
    #[schema(value_type = i64)]
    pub revision: Revision,
    pub state: ReleaseState,
    pub publish_at: Timestamp,
    pub author: String,
    pub created_at: Timestamp,
}
