//! Joins a schema that has `"x-extends": "chat-room"` to `chat-room`, as one document.

use serde_json::{Map, Value};

use super::mode::DARK;
use super::schema::{CHAT_ROOM, CHAT_ROOM_SCHEMA};

pub const EXTENDS_KEYWORD: &str = "x-extends";

#[derive(Clone, Debug, thiserror::Error)]
pub enum BadExtension {
    #[error(
        "`x-extends` is {0}, but only \"chat-room\" can be extended; say that, or leave it out"
    )]
    UnknownBase(Value),
    #[error("chat-room already has {0}; give yours another name, or remove it to use chat-room's")]
    Clash(String),
    #[error("{0} must be an object")]
    NoObject(&'static str),
}

/// `None` if `own` extends nothing. Each of its sections may be under `dark` too, in the same shape
/// unless `own` gives it another there.
pub fn compose(own: &Value) -> Result<Option<Value>, BadExtension> {
    match own.get(EXTENDS_KEYWORD) {
        None => return Ok(None),
        Some(base) if base == CHAT_ROOM => {}
        Some(base) => return Err(BadExtension::UnknownBase(base.clone())),
    }
    let mut sections = members(own, "/properties")?;
    sections.shift_remove(DARK);
    let mut dark_sections = sections.clone();
    dark_sections.extend(members(own, "/properties/dark/properties")?);

    let mut whole: Value = serde_json::from_str(CHAT_ROOM_SCHEMA).unwrap_or_default();
    add(&mut whole, "/properties", sections)?;
    add(&mut whole, "/properties/dark/properties", dark_sections)?;
    add(&mut whole, "/$defs", members(own, "/$defs")?)?;
    for at in ["", "/properties/dark"] {
        let mut keywords = members(own, at)?;
        keywords.retain(|key, _| !["$schema", "type", "properties", "$defs"].contains(&&**key));
        object_at(&mut whole, at)?.extend(keywords);
    }
    Ok(Some(whole))
}

fn members(own: &Value, at: &'static str) -> Result<Map<String, Value>, BadExtension> {
    let Some(value) = own.pointer(at) else { return Ok(Map::new()) };
    value.as_object().cloned().ok_or(BadExtension::NoObject(at))
}

fn add(whole: &mut Value, at: &'static str, own: Map<String, Value>) -> Result<(), BadExtension> {
    let base = object_at(whole, at)?;
    if let Some(key) = own.keys().find(|key| base.contains_key(*key)) {
        return Err(BadExtension::Clash(format!("{at}/{key}")));
    }
    base.extend(own);
    Ok(())
}

fn object_at<'a>(
    whole: &'a mut Value,
    at: &'static str,
) -> Result<&'a mut Map<String, Value>, BadExtension> {
    whole.pointer_mut(at).and_then(Value::as_object_mut).ok_or(BadExtension::NoObject(at))
}
