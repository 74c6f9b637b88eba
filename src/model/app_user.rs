//! The ids that an app has for its own users and rooms. They are compared exactly.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Code, Problem};

const MAX_CHARS: usize = 200;

pub(super) fn is_apps_id(text: &str) -> bool {
    !text.is_empty() && text.chars().nth(MAX_CHARS).is_none() && !text.chars().any(char::is_control)
}

/// The app's own id for a person. It is compared exactly.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String, min_length = 1, max_length = 200)]
pub struct AppUser(Arc<str>);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("`user` must be 1 to {MAX_CHARS} characters, with no control character")]
pub struct BadAppUser;

impl From<BadAppUser> for Problem {
    fn from(error: BadAppUser) -> Self {
        Code::InvalidRequest.because(format!("{error}."))
    }
}

impl AppUser {
    /// For one that was checked before it was stored.
    pub fn from_stored(text: impl Into<Arc<str>>) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for AppUser {
    type Error = BadAppUser;

    fn try_from(text: String) -> Result<Self, BadAppUser> {
        is_apps_id(&text).then(|| Self(text.into())).ok_or(BadAppUser)
    }
}
