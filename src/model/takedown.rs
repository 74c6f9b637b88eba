//! Bytes that an admin has taken down.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Code, Problem, Timestamp};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Takedown {
    pub at: Timestamp,
    pub by: String,
    /// The user's or token's id.
    #[schema(required)]
    pub by_id: Option<Uuid>,
    pub reason: String,
}

/// It does not give the reason, since anybody may get this answer.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("This file was taken down, and its bytes are erased. Use another file in its place.")]
pub struct TakenDown;

impl From<TakenDown> for Problem {
    fn from(error: TakenDown) -> Self {
        Code::TakenDown.because(error.to_string())
    }
}
