//! The `asset:PATH` strings in a config.

use std::collections::HashSet;

use serde_json::Value;

use super::AssetPath;
use crate::merge::Pointer;

pub struct Reference {
    pub at: Pointer,
    /// Why it can name no file, if it cannot.
    pub path: Result<AssetPath, &'static str>,
}

/// Every reference in `value`, which lies at `at` in its config.
pub fn references(at: &Pointer, value: &Value) -> Vec<Reference> {
    let mut found = Vec::new();
    collect(&|| at.clone(), value, &mut found);
    found
}

/// `at` is called only for the few values that are references.
fn collect(at: &dyn Fn() -> Pointer, value: &Value, found: &mut Vec<Reference>) {
    match value {
        Value::String(text) => {
            found.extend(AssetPath::from_reference(text).map(|path| Reference { at: at(), path }))
        }
        Value::Object(members) => {
            members.iter().for_each(|(key, member)| collect(&|| at().child(key), member, found));
        }
        Value::Array(items) => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| collect(&|| at().child(&index.to_string()), item, found));
        }
        _ => {}
    }
}

/// The files that `config` names. Their places can take far more memory, and are left out.
pub fn named_files(config: &Value) -> HashSet<AssetPath> {
    let (mut named, mut unread) = (HashSet::new(), vec![config]);
    while let Some(value) = unread.pop() {
        match value {
            Value::String(text) => {
                named.extend(AssetPath::from_reference(text).and_then(Result::ok))
            }
            Value::Object(members) => unread.extend(members.values()),
            Value::Array(items) => unread.extend(items),
            _ => {}
        }
    }
    named
}

pub fn replace_references(value: &mut Value, replacement: &impl Fn(&AssetPath) -> Option<String>) {
    match value {
        Value::String(text) => {
            if let Some(new) =
                AssetPath::from_reference(text).and_then(|path| replacement(&path.ok()?))
            {
                *text = new;
            }
        }
        Value::Object(members) => {
            members.values_mut().for_each(|member| replace_references(member, replacement))
        }
        Value::Array(items) => {
            items.iter_mut().for_each(|item| replace_references(item, replacement))
        }
        _ => {}
    }
}
