//! What a write says about itself: its base, its hold token and its idempotency key.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Code, Problem, Result, Revision, Sha256};

/// What a write was based on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Base {
    /// `?base=N`: merge with whatever came since.
    Merge(Revision),
    /// `If-Match: "N"`: only if nothing came since.
    Exactly(Revision),
    /// `If-Match: *`: apply to whatever is there.
    Latest,
}

impl Base {
    pub fn revision(self) -> Option<Revision> {
        match self {
            Self::Merge(revision) | Self::Exactly(revision) => Some(revision),
            Self::Latest => None,
        }
    }

    /// Refuses a base that a template at revision `current` cannot honour. Numbers have gaps, so
    /// an earlier revision that passes may still turn out not to exist.
    pub fn check(self, current: Revision) -> Result<(), BadBase> {
        match self {
            Self::Merge(base) if !(1..=current).contains(&base) => {
                Err(BadBase::Unknown { base, current })
            }
            Self::Exactly(base) if base != current => Err(BadBase::Stale { base, current }),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BadBase {
    #[error(
        "This template is at revision {current}, and has no revision {base}. Read it, and send the revision that you got."
    )]
    Unknown { base: Revision, current: Revision },
    #[error(
        "The template is at revision {current}, not {base}. Read it again, or send `?base={base}` to merge."
    )]
    Stale { base: Revision, current: Revision },
}

impl From<BadBase> for Problem {
    fn from(error: BadBase) -> Self {
        let (code, current) = match error {
            BadBase::Unknown { current, .. } => (Code::UnknownBase, current),
            BadBase::Stale { current, .. } => (Code::RevisionMismatch, current),
        };
        code.because(error.to_string()).with(|details| details.revision = Some(current))
    }
}

/// What the author of a replacement believes is stored, by its `If-Match`.
pub enum Expected {
    /// Nothing, or what they are sending.
    Nothing,
    Anything,
    OneOf(Vec<String>),
}

/// The secret that proves a hold.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct HoldToken(pub Uuid);

impl HoldToken {
    pub fn generate() -> Self {
        Self(Uuid::new_v4())
    }
}

impl fmt::Debug for HoldToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HoldToken(…)")
    }
}

/// An `Idempotency-Key`, with the request that it was sent for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Idempotency {
    /// A digest of the caller and the key, so that callers cannot meet each other's keys.
    pub key: Sha256,
    /// A digest of everything that makes this request what it is.
    pub request: Sha256,
}

impl Idempotency {
    pub const MAX_KEY_BYTES: usize = 255;

    pub fn new(caller: Uuid, key: &[u8], request: &[&[u8]]) -> Result<Self> {
        if !(1..=Self::MAX_KEY_BYTES).contains(&key.len()) {
            return Err(Code::InvalidRequest.because(format!(
                "`Idempotency-Key` must be 1 to {} bytes long. A UUID is a good choice.",
                Self::MAX_KEY_BYTES
            )));
        }
        Ok(Self {
            key: Sha256::of_parts(&[caller.as_bytes(), key]),
            request: Sha256::of_parts(request),
        })
    }

    /// Adds a part of the request that was not known at first, such as a streamed body.
    pub fn and(self, part: &[u8]) -> Self {
        Self { request: Sha256::of_parts(&[&self.request.0, part]), ..self }
    }
}
