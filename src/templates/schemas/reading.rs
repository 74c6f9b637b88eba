//! From a schema's text to the compiled schema.

use std::fmt::Display;
use std::sync::Arc;

use serde_json::Value;

use super::Schema;
use crate::merge::tree;
use crate::model::Config;
use crate::templates::{Error, Limits, Result};
use crate::theme::{CHAT_ROOM, CHAT_ROOM_SCHEMA, Layout, compose};

pub(super) const BUILT_IN: [(&str, &str); 2] =
    [("any", r#"{"title": "Any JSON object", "type": "object"}"#), (CHAT_ROOM, CHAT_ROOM_SCHEMA)];

impl Schema {
    pub fn built_in(name: &str) -> Option<Result<Arc<Self>>> {
        BUILT_IN.iter().find(|(known, _)| *known == name).map(built_in)
    }

    /// From a document as an admin sends it.
    pub fn to_store(document: &Config, limits: Limits) -> Result<Arc<Self>> {
        limits.text_of(&document.to_value()?, 0)?;
        with_its_base(document.as_str())
    }

    /// From a document that has all that it extends.
    pub fn composed(text: &str, is_chat_room: bool) -> Result<Arc<Self>> {
        if is_chat_room { as_chat_room(tree::parse(text)?) } else { plain(text) }
    }
}

pub(super) fn built_in(&(name, text): &(&str, &str)) -> Result<Arc<Schema>> {
    let document = tree::parse(text)?;
    let layout = (name == CHAT_ROOM).then(|| Layout::of(&document));
    let schema = compile(document, layout.transpose().map_err(cannot_extend)?)?;
    Ok(Arc::new(schema.with_independent_fields()))
}

/// `x-extends` is not looked at.
pub(super) fn plain(text: &str) -> Result<Arc<Schema>> {
    compile(tree::parse(text)?, None).map(Arc::new)
}

/// Joins it to `chat-room`, if it says that it extends that.
pub(super) fn with_its_base(text: &str) -> Result<Arc<Schema>> {
    let own = tree::parse(text)?;
    match compose(&own).map_err(cannot_extend)? {
        Some(whole) => as_chat_room(whole),
        None => compile(own, None).map(Arc::new),
    }
}

fn as_chat_room(document: Value) -> Result<Arc<Schema>> {
    let layout = Layout::of(&document).map_err(cannot_extend)?;
    compile(document, Some(layout)).map(Arc::new)
}

fn compile(document: Value, layout: Option<Layout>) -> Result<Schema> {
    Schema::compile(document, layout).map_err(|error| Error::BadSchema(error.to_string()))
}

fn cannot_extend(reason: impl Display) -> Error {
    Error::BadSchema(format!("This schema cannot be joined to its base: {reason}."))
}
