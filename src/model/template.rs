//! A template as others see it, and its hold.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{CollectionName, Edition, HoldToken, JobId, Parent, Revision, TemplateId, Timestamp};

/// A template without its config.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct TemplateSummary {
    pub id: TemplateId,
    pub name: String,
    /// Stands for the id in every route.
    #[schema(required)]
    pub slug: Option<String>,
    #[serde(default)]
    #[schema(required)]
    pub collection: CollectionName,
    pub schema: String,
    #[schema(required)]
    pub extends: Option<Extends>,
    /// Null unless it is a variant of a template that you can view.
    #[schema(required)]
    pub parent: Option<Parent>,
    /// How many it has outside the trash that you can view.
    #[serde(default)]
    #[schema(required)]
    pub variants: u32,
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// The last revision that changed the files.
    #[schema(value_type = i64)]
    pub assets_revision: Revision,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
    pub updated_by: String,
    #[schema(required)]
    pub updated_by_id: Option<Uuid>,
    #[schema(required)]
    pub trashed_at: Option<Timestamp>,
    /// Who moved it to the trash.
    #[schema(required)]
    pub trashed_by: Option<String>,
    #[schema(required)]
    pub trashed_by_id: Option<Uuid>,
    #[schema(required)]
    pub hold: Option<Hold>,
    /// Null unless it is a limited edition.
    #[schema(required)]
    pub edition: Option<Edition>,
    /// The revision that apps get.
    #[schema(required, value_type = Option<i64>)]
    pub live_revision: Option<Revision>,
    /// The end of its live release, which may be past.
    #[schema(required)]
    pub ends_at: Option<Timestamp>,
    /// When its next scheduled release goes live.
    #[schema(required)]
    pub scheduled_at: Option<Timestamp>,
    /// Whether a release of it waits for review.
    #[serde(default)]
    #[schema(required)]
    pub in_review: bool,
    /// Whether an upload job is queued or running.
    pub uploading: bool,
}

/// The built-in schema whose preview, checks and references a schema has. `chat-room` has its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Extends {
    ChatRoom,
}

impl Extends {
    pub fn of(is_chat_room: bool) -> Option<Self> {
        is_chat_room.then_some(Self::ChatRoom)
    }
}

/// A hold that has not expired. It does not include the token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Hold {
    pub holder: String,
    /// The user's or token's id.
    #[schema(required)]
    pub holder_id: Option<Uuid>,
    #[schema(required)]
    pub note: Option<String>,
    pub taken_at: Timestamp,
    pub expires_at: Timestamp,
    /// The exclusive upload that holds the template, if it is one.
    #[schema(required)]
    pub job: Option<JobId>,
}

/// A hold with its token, for the holder's eyes only.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct GrantedHold {
    pub token: HoldToken,
    #[serde(flatten)]
    #[schema(inline)]
    pub hold: Hold,
    /// How long each renewal lasts, unless it says otherwise.
    pub ttl_seconds: u32,
}
