//! A JSON value as compact text, which is how values are kept outside a merge.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::tree;

/// Two are equal if their texts are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Json(Box<RawValue>);

impl Json {
    #[allow(clippy::expect_used, reason = "only a map with other keys than strings can fail")]
    pub fn of(value: &Value) -> Self {
        Self(to_raw_value(value).expect("a JSON value can be written"))
    }

    pub fn string(text: impl ToString) -> Self {
        Self::of(&text.to_string().into())
    }

    pub fn parse(&self) -> serde_json::Result<Value> {
        tree::parse(self.as_str())
    }

    pub fn as_str(&self) -> &str {
        self.0.get()
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Reads `null` as a value; serde would read it as an absent one.
pub fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
