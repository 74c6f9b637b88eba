//! An address that serves one revision, published or not, to whoever has it.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{PreviewId, Revision, TemplateId, Timestamp};

/// 128 random bits: unguessable, and short enough for a small QR code.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PreviewKey(pub Uuid);

impl PreviewKey {
    pub fn generate() -> Self {
        Self(Uuid::from_u128(rand::random()))
    }

    /// The URLs of its files are this, and then the paths that they will have once they are public.
    pub fn url(self, origin: &str) -> String {
        format!("{origin}/previews/{}", self.0.simple())
    }
}

impl fmt::Debug for PreviewKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PreviewKey(…)")
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Preview {
    pub id: PreviewId,
    pub key: PreviewKey,
    pub template: TemplateId,
    pub revision: Revision,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub created_at: Timestamp,
    pub expires_at: Timestamp,
}
