//! A template's name in addresses.

use std::str::FromStr;

use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Code, Problem, TemplateId};

/// Up to 100 lower-case letters, digits and `-`, and not shaped like an id.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String, pattern = "^[a-z0-9-]{1,100}$")]
pub struct Slug(String);

/// A template's id, or its slug.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, ToSchema)]
#[serde(untagged, expecting = "expected a template's id or slug")]
pub enum TemplateRef {
    Id(TemplateId),
    Slug(Slug),
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("`slug` is 1 to 100 lower-case letters, digits and `-`, and must not look like an id")]
pub struct BadSlug;

impl From<BadSlug> for Problem {
    fn from(error: BadSlug) -> Self {
        Code::InvalidRequest.because(format!("{error}."))
    }
}

impl Slug {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Slug {
    type Err = BadSlug;

    fn from_str(text: &str) -> Result<Self, BadSlug> {
        let is_allowed = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        let is_slug = Uuid::try_parse(text).is_err()
            && (1..=100).contains(&text.len())
            && text.bytes().all(is_allowed);
        is_slug.then(|| Self(text.to_owned())).ok_or(BadSlug)
    }
}

impl TryFrom<String> for Slug {
    type Error = BadSlug;

    fn try_from(text: String) -> Result<Self, BadSlug> {
        text.parse()
    }
}
