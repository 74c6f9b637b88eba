//! What history records about a revision.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{JobId, ParentRevision, Revision, Timestamp};
use crate::merge::Change;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RevisionKind {
    Create,
    Edit,
    Rename,
    Restore,
    Undo,
    Upload,
    DeleteAsset,
    ParentUpdate,
    Reset,
    SetParent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Renamed {
    pub before: String,
    pub after: String,
}

/// What a revision did besides changing the config.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RevisionDetails {
    /// How many files it added, replaced or removed. The diff lists them.
    pub files_changed: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub renamed: Option<Renamed>,
    /// The revision that it restored or undid, or the parent's that it came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub source_revision: Option<Revision>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<JobId>,
    /// The slug that it gave the template.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slug: Option<String>,
    /// What the template follows from here on, if this revision changed that. Absent if it detached it, or you cannot view that template.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<ParentRevision>,
    /// The first 100 fields and files that it had follow the parent again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reset: Vec<String>,
    /// The revision before this one, if the numbers jump here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub previous_revision: Option<Revision>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RevisionEntry {
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// The user's or token's name.
    pub author: String,
    /// Their id. Null from before version 0.2.0.
    #[schema(required)]
    pub author_id: Option<Uuid>,
    pub at: Timestamp,
    pub kind: RevisionKind,
    #[schema(value_type = Vec<Change>)]
    pub changes: Box<RawValue>,
    #[schema(value_type = i64)]
    pub assets_revision: Revision,
    #[serde(flatten)]
    #[schema(inline)]
    pub details: RevisionDetails,
}

impl RevisionEntry {
    /// Zero for the first.
    pub fn previous(&self) -> Revision {
        self.details.previous_revision.unwrap_or(self.revision - 1)
    }

    /// For a reader who cannot view the parent.
    pub fn hide_parent(&mut self) {
        self.details.parent = None;
        if self.kind == RevisionKind::ParentUpdate {
            self.details.source_revision = None;
        }
    }

    pub fn parse_changes(&self) -> serde_json::Result<Vec<Change>> {
        serde_json::from_str(self.changes.get())
    }
}
