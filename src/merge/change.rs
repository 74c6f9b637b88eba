//! The difference between two documents, as a list of changes.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{Json, Pointer, present};

/// One value that changed. An absent value has no key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Change {
    /// A JSON Pointer.
    #[schema(value_type = String)]
    pub path: Pointer,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    pub before: Option<Json>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    pub after: Option<Json>,
}

/// The smallest changes that turn `before` into `after`. The order of keys is no difference.
pub fn diff(before: &Value, after: &Value) -> Vec<Change> {
    let mut changes = Vec::new();
    diff_at(Pointer::root(), Some(before), Some(after), &mut changes);
    changes
}

pub(super) fn diff_at(
    path: Pointer,
    before: Option<&Value>,
    after: Option<&Value>,
    changes: &mut Vec<Change>,
) {
    match (before, after) {
        (Some(Value::Object(before)), Some(Value::Object(after))) => {
            for key in keys_of_both(after, before) {
                let (before, after) = (before.get(key), after.get(key));
                if before != after {
                    diff_at(path.child(key), before, after, changes);
                }
            }
        }
        _ if before == after => {}
        _ => {
            changes.push(Change { path, before: before.map(Json::of), after: after.map(Json::of) })
        }
    }
}

/// The keys of `first` in its order, then those that only `second` has.
pub(super) fn keys_of_both<'a>(
    first: &'a Map<String, Value>,
    second: &'a Map<String, Value>,
) -> impl Iterator<Item = &'a String> {
    first.keys().chain(second.keys().filter(|key| !first.contains_key(*key)))
}

/// No change in the list may lie inside another.
pub fn apply(document: &mut Value, changes: &[Change]) -> serde_json::Result<()> {
    // One pass over each object, since removing keys one by one shifts the rest each time.
    let mut removals: HashMap<Pointer, HashSet<String>> = HashMap::new();
    for Change { path, after, .. } in changes {
        if let Some(value) = after {
            path.set(document, value.parse()?);
        } else if let Some((parent, key)) = path.split_last() {
            removals.entry(parent).or_default().insert(key);
        }
    }
    for (parent, keys) in removals {
        if let Some(Value::Object(members)) = document.pointer_mut(parent.as_str()) {
            members.retain(|key, _| !keys.contains(key));
        }
    }
    Ok(())
}
