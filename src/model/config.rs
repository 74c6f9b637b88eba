//! A config as compact JSON text: a tenth of the memory of a parsed tree, and ready to send.

use std::sync::Arc;

use serde::{Serialize, Serializer, ser};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::merge::{Json, tree};

/// A JSON object.
#[derive(Clone, Debug, ToSchema)]
#[schema(value_type = HashMap<String, Value>)]
pub struct Config(Arc<String>);

impl Config {
    pub fn from_value(value: &Value) -> Self {
        Self::with_room_for(0, value)
    }

    /// For a value whose text is known to be about `bytes` long, such as an edited config's.
    #[allow(clippy::expect_used, reason = "writing a JSON value to memory cannot fail")]
    pub fn with_room_for(bytes: usize, value: &Value) -> Self {
        let mut text = Vec::with_capacity(bytes + 128);
        serde_json::to_writer(&mut text, value).expect("a JSON value can be written");
        text.shrink_to_fit();
        Self::from_stored(String::from_utf8(text).expect("JSON is UTF-8"))
    }

    pub fn from_stored(text: String) -> Self {
        Self(Arc::new(text))
    }

    /// Only inside `memory::with_trees`.
    pub fn to_value(&self) -> serde_json::Result<Value> {
        tree::parse(&self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<Json> for Config {
    fn from(json: Json) -> Self {
        Self::from_stored(json.as_str().to_owned())
    }
}

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0)
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}
