//! A template as others see it, and the rules of its hold.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Code, HoldToken, JobId, Problem, Result, Revision, TemplateId, Timestamp};

/// A template without its config.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TemplateSummary {
    pub id: TemplateId,
    pub name: String,
    pub schema: String,
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// The last revision that changed the files.
    #[schema(value_type = i64)]
    pub assets_revision: Revision,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
    pub updated_by: String,
    #[schema(required)]
    pub trashed_at: Option<Timestamp>,
    #[schema(required)]
    pub hold: Option<Hold>,
    /// The revision that apps get.
    #[schema(required, value_type = Option<i64>)]
    pub live_revision: Option<Revision>,
    /// Whether an upload job is queued or running.
    pub uploading: bool,
}

/// A hold that has not expired. It does not include the token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Hold {
    pub holder: String,
    #[schema(required)]
    pub note: Option<String>,
    pub taken_at: Timestamp,
    pub expires_at: Timestamp,
    /// The exclusive upload that holds the template, if it is one.
    #[schema(required)]
    pub job: Option<JobId>,
}

/// A hold with its token, for the holder's eyes only.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GrantedHold {
    pub token: HoldToken,
    #[serde(flatten)]
    #[schema(inline)]
    pub hold: Hold,
    /// How long each renewal lasts, unless it says otherwise.
    pub ttl_seconds: u32,
}

/// What decides whether a write may go ahead, as the database saw it at `now`.
#[derive(Clone, Debug)]
pub struct WriteGuard {
    pub id: TemplateId,
    pub revision: Revision,
    pub trashed: bool,
    pub hold: Option<GrantedHold>,
    pub now: Timestamp,
}

impl WriteGuard {
    pub fn hold_token(&self) -> Option<HoldToken> {
        self.hold.as_ref().map(|granted| granted.token)
    }

    /// Whether a verdict reached on `self` still holds for `other`.
    pub fn same_as(&self, other: &Self) -> bool {
        (self.revision, self.trashed, self.hold_token())
            == (other.revision, other.trashed, other.hold_token())
    }

    /// Refuses a write to a trashed template, by an outsider during a hold, or with a stale token.
    pub fn admit(&self, token: Option<HoldToken>) -> Result<()> {
        match (&self.hold, token) {
            _ if self.trashed => Err(Problem::no_template(self.id)),
            _ if token == self.hold_token() => Ok(()),
            (Some(GrantedHold { hold, .. }), None) => Err(Code::TemplateHeld
                .because(format!(
                    "{} holds this template until {}. Try again then, or ask them to release it.",
                    hold.holder, hold.expires_at
                ))
                .with(|details| {
                    details.holder = Some(hold.holder.clone());
                    details.expires_at = Some(hold.expires_at);
                    details.retry_after =
                        Some(hold.expires_at.since(self.now).max(Duration::from_secs(1)));
                })),
            _ => Err(Problem::hold_lost()),
        }
    }
}
