//! A config as compact JSON text: a tenth of the memory of a parsed tree, and ready to send.

use std::sync::Arc;

use serde::{Serialize, Serializer, ser};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{Problem, Result};

/// A JSON object.
#[derive(Clone, Debug, ToSchema)]
#[schema(value_type = HashMap<String, Value>)]
pub struct Config(Arc<String>);

impl Config {
    pub fn from_value(value: &Value) -> Result<Self> {
        Self::with_room_for(0, value)
    }

    /// For a value whose text is known to be about `bytes` long, such as an edited config's.
    pub fn with_room_for(bytes: usize, value: &Value) -> Result<Self> {
        let mut text = Vec::with_capacity(bytes + 128);
        serde_json::to_writer(&mut text, value).map_err(Problem::internal)?;
        text.shrink_to_fit();
        String::from_utf8(text).map(Self::from_stored).map_err(Problem::internal)
    }

    pub fn from_stored(text: String) -> Self {
        Self(Arc::new(text))
    }

    pub fn to_value(&self) -> Result<Value> {
        crate::merge::tree::parse(&self.0).map_err(Problem::internal)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0)
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}
