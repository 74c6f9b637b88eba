//! What a publisher asks for.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::merge::present;
use crate::model::{Release, Revision, TemplateId, TemplateRef, Timestamp};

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

/// What becomes of schedules that would put an older revision in a new release's place.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Pending {
    Keep,
    Cancel,
}

/// What one release of a request has to itself.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub template: TemplateId,
    pub revision: Revision,
    pub replaces: Option<Option<Revision>>,
}
