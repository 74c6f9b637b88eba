//! What a publisher asks for.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::model::{Revision, Timestamp};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Publish {
    /// The revision that was reviewed. Later edits stay out of the release.
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// Now, unless given. A time in the last ten minutes means now too.
    pub publish_at: Option<Timestamp>,
    /// The revision that you expect to be live just before this release, or null for none. It is
    /// needed when that revision is newer than `revision`, and checked whenever it is given.
    #[serde(default, deserialize_with = "crate::merge::present")]
    #[schema(value_type = Option<i64>)]
    pub replaces: Option<Option<Revision>>,
    pub pending: Option<Pending>,
    /// One line, kept with the release.
    #[schema(max_length = 500)]
    pub note: Option<String>,
}

/// What becomes of schedules that would put an older revision in a new release's place.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Pending {
    Keep,
    Cancel,
}
