//! Webhooks, the events that they subscribe to, and the messages that are sent to them.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{DeliveryId, Timestamp, WebhookId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub enum EventType {
    #[serde(rename = "release.live")]
    ReleaseLive,
    #[serde(rename = "release.ended")]
    ReleaseEnded,
    #[serde(rename = "release.in_review")]
    ReleaseInReview,
    #[serde(rename = "upload.finished")]
    UploadFinished,
    #[serde(rename = "room.changed")]
    RoomChanged,
    #[serde(rename = "claim.made")]
    ClaimMade,
    #[serde(rename = "blob.taken_down")]
    BlobTakenDown,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Webhook {
    pub id: WebhookId,
    /// With `***` in place of its credentials and its query's values.
    pub url: String,
    pub events: Vec<EventType>,
    pub author: String,
    #[schema(required)]
    pub author_id: Option<Uuid>,
    pub created_at: Timestamp,
    /// How many deliveries are pending.
    pub backlog: i64,
    /// How many were removed unsent, because the backlog was full.
    pub dropped: i64,
    #[schema(required)]
    pub last_delivered_at: Option<Timestamp>,
    /// Every request since then has failed.
    #[schema(required)]
    pub failing_since: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum DeliveryState {
    Pending,
    Delivered,
    /// It was given up, and is sent again only on request.
    Failed,
}

/// One event, on its way to one webhook.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct WebhookDelivery {
    /// The message's `webhook-id`.
    pub id: DeliveryId,
    #[serde(rename = "type")]
    pub event: EventType,
    pub state: DeliveryState,
    pub created_at: Timestamp,
    pub attempts: i64,
    #[schema(required)]
    pub last_attempt_at: Option<Timestamp>,
    /// It is not sent before this. Null unless it is pending.
    #[schema(required)]
    pub next_attempt_at: Option<Timestamp>,
    /// The HTTP status of the last attempt, if it was answered.
    #[schema(required)]
    pub status: Option<i32>,
    /// Why the last attempt failed.
    #[schema(required)]
    pub error: Option<String>,
    /// The message's body: `{type, timestamp, data}`.
    #[schema(value_type = HashMap<String, Value>)]
    pub payload: Box<RawValue>,
}
