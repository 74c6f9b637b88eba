//! Where a `chat-room` config has colours and files. The schema says so, and nothing else does.

use std::sync::LazyLock;

use serde_json::Value;

use super::schema::CHAT_ROOM_SCHEMA;
use crate::merge::Pointer;

static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(CHAT_ROOM_SCHEMA).unwrap_or_default());

pub(super) fn colors(config: &Value) -> Vec<Pointer> {
    defined_as("#/$defs/color", config)
}

pub(super) fn files(config: &Value) -> Vec<Pointer> {
    defined_as("#/$defs/asset", config)
}

fn defined_as(definition: &str, config: &Value) -> Vec<Pointer> {
    let mut found = Vec::new();
    collect(definition, &SCHEMA, (Pointer::root(), config), &mut found);
    found
}

fn collect(wanted: &str, schema: &Value, (at, value): (Pointer, &Value), found: &mut Vec<Pointer>) {
    let schema = match schema["$ref"].as_str() {
        Some(definition) if definition == wanted => return found.push(at),
        Some(definition) => SCHEMA.pointer(&definition[1..]).unwrap_or(&Value::Null),
        None => schema,
    };
    for (key, member) in value.as_object().into_iter().flatten() {
        if let Some(schema) = schema["properties"].get(key).or(schema.get("additionalProperties")) {
            collect(wanted, schema, (at.child(key), member), found);
        }
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        collect(wanted, &schema["items"], (at.child(&index.to_string()), item), found);
    }
}
