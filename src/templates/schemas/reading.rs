//! From a schema's text to the compiled schema.

use std::fmt::Display;
use std::sync::Arc;

use serde_json::Value;

use super::Schema;
use crate::merge::tree;
use crate::templates::{Error, Result};
use crate::theme::{Layout, compose};

/// `x-extends` is not looked at.
pub(super) fn plain(text: &str) -> Result<Arc<Schema>> {
    compile(tree::parse(text)?, None)
}

/// Joins it to `chat-room`, if it says that it extends that.
pub(super) fn with_its_base(text: &str) -> Result<Arc<Schema>> {
    let own = tree::parse(text)?;
    match compose(&own).map_err(cannot_extend)? {
        Some(whole) => as_chat_room(whole),
        None => compile(own, None),
    }
}

pub(super) fn as_chat_room(document: Value) -> Result<Arc<Schema>> {
    let layout = Layout::of(&document).map_err(cannot_extend)?;
    compile(document, Some(layout))
}

fn compile(document: Value, layout: Option<Layout>) -> Result<Arc<Schema>> {
    let schema = Schema::compile(document, layout);
    schema.map(Arc::new).map_err(|error| Error::BadSchema(error.to_string()))
}

fn cannot_extend(reason: impl Display) -> Error {
    Error::BadSchema(format!("This schema cannot be joined to its base: {reason}."))
}
