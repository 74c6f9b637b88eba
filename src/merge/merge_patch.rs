//! RFC 7396 merge patches, in time that depends on the patch and not on the document.

use serde_json::{Map, Value};

use super::change::diff_at;
use super::{Change, Pointer, tree};

pub(super) fn changes_at(
    path: Pointer,
    target: Option<&Value>,
    patch: &Value,
    changes: &mut Vec<Change>,
) {
    match (target, patch) {
        (Some(Value::Object(target)), Value::Object(patch)) => {
            for (key, patch) in patch {
                changes_at(path.child(key), target.get(key), patch, changes);
            }
        }
        (_, Value::Null) => diff_at(path, target, None, changes),
        _ => diff_at(path, target, Some(&without_removals(patch)), changes),
    }
}

/// What a patch makes where there was no object before.
fn without_removals(patch: &Value) -> Value {
    let Value::Object(members) = patch else { return tree::copy(patch) };
    let mut kept = Map::with_capacity(members.len());
    for (key, value) in members.iter().filter(|(_, value)| !value.is_null()) {
        kept.insert(key.clone(), without_removals(value));
    }
    kept.into()
}

/// Visits every member of the patch that has no members of its own.
pub(super) fn leaves(path: Pointer, patch: &Value, visit: &mut impl FnMut(Pointer, &Value)) {
    match patch {
        Value::Object(members) if !members.is_empty() => {
            for (key, patch) in members {
                leaves(path.child(key), patch, visit);
            }
        }
        leaf => visit(path, leaf),
    }
}
