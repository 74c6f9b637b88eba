//! A group of templates to which rights are granted.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Code, Problem, Timestamp};

const DEFAULT: &str = "default";
const LONGEST_NAME: usize = 64;

/// Up to 64 lower-case letters, digits and `-`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String, pattern = "^[a-z0-9-]{1,64}$")]
pub struct CollectionName(Arc<str>);

#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{0:?} cannot be a collection's name, which is 1 to {LONGEST_NAME} lower-case letters, digits and `-`"
)]
pub struct BadCollectionName(String);

impl From<BadCollectionName> for Problem {
    fn from(error: BadCollectionName) -> Self {
        Code::InvalidRequest.because(format!("{error}."))
    }
}

impl CollectionName {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_default(&self) -> bool {
        self.as_str() == DEFAULT
    }
}

/// The collection that always exists.
impl Default for CollectionName {
    fn default() -> Self {
        Self(DEFAULT.into())
    }
}

impl fmt::Display for CollectionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for CollectionName {
    type Err = BadCollectionName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_allowed = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        match (1..=LONGEST_NAME).contains(&text.len()) && text.bytes().all(is_allowed) {
            true => Ok(Self(text.into())),
            false => Err(BadCollectionName(text.chars().take(LONGEST_NAME + 1).collect())),
        }
    }
}

impl TryFrom<String> for CollectionName {
    type Error = BadCollectionName;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Collection {
    pub name: CollectionName,
    /// Whether a new release waits for a second person's approval.
    pub require_review: bool,
    /// How many it has outside the trash.
    pub templates: u64,
    pub created_at: Timestamp,
}

/// Where a template is.
#[derive(Clone, Debug)]
pub struct Placement {
    pub collection: CollectionName,
    pub require_review: bool,
}
