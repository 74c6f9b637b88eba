//! What a publisher or a reviewer asks for.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::merge::present;
use crate::model::{Pending, Release, ReleaseId, Revision, TemplateId, TemplateRef, Timestamp};

/// 500 items with the longest slugs, indented.
pub const GROUP_BYTES: usize = 256 << 10;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Publish {
    /// The revision that was reviewed. Later edits stay out of the release.
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// Now, unless given. A time in the last ten minutes means now too.
    pub publish_at: Option<Timestamp>,
    /// When the theme leaves the catalogue, or null for never. Left out, it is the end of the
    /// release that this one replaces, if that is after this one's start.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<Timestamp>)]
    pub ends_at: Option<Option<Timestamp>>,
    /// The revision that you expect to be live just before this release, or null for none. It is
    /// needed when that revision is newer than `revision`, and checked whenever it is given.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<i64>)]
    pub replaces: Option<Option<Revision>>,
    pub pending: Option<Pending>,
    /// One line, kept with the release.
    #[schema(max_length = 500)]
    pub note: Option<String>,
}

/// Each member means what it does for one template.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PublishGroup {
    #[schema(min_items = 1, max_items = 500)]
    pub items: Vec<GroupItem>,
    pub publish_at: Option<Timestamp>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<Timestamp>)]
    pub ends_at: Option<Option<Timestamp>>,
    pub pending: Option<Pending>,
    #[schema(max_length = 500)]
    pub note: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupItem {
    /// Its id, or its slug.
    #[schema(value_type = String)]
    pub template: TemplateRef,
    #[schema(value_type = i64)]
    pub revision: Revision,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<i64>)]
    pub replaces: Option<Option<Revision>>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct PublishedGroup {
    /// In the order of the request.
    pub items: Vec<Release>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Approve {
    /// One line, kept with the release.
    #[schema(max_length = 500)]
    pub note: Option<String>,
    /// By template, the revision that you saw it replace, or null. It stands for the author's.
    #[serde(default)]
    #[schema(value_type = HashMap<String, Option<i64>>)]
    pub replaces: HashMap<TemplateRef, Option<Revision>>,
    pub pending: Option<Pending>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Reject {
    /// One line, which tells the author why.
    #[schema(required, value_type = String, min_length = 1, max_length = 500)]
    pub note: Option<String>,
}

/// What one release of a request has to itself.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub template: TemplateId,
    pub revision: Revision,
    pub replaces: Option<Option<Revision>>,
    /// The id that it has had in review, if this is its approval.
    pub submitted_as: Option<ReleaseId>,
}
