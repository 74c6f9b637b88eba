//! Values that hide each other in the stylesheet, as `/a/b` and `/a-b` do.
//!
//! All names together can be many times the size of a config, so they are compared by their hashes.

use std::collections::HashMap;
use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};

use serde_json::Value;

use super::names::walk;
use crate::merge::Pointer;

/// Clashes are listed until their names come to this.
const LISTED_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq)]
pub struct Clash {
    pub name: String,
    pub earlier: Pointer,
    pub later: Pointer,
}

/// The first clashes, and how many more there are.
pub fn name_clashes(config: &Value, is_chat_room: bool) -> (Vec<Clash>, usize) {
    let [hasher, second] = [RandomState::new(), RandomState::new()];
    let of_name = |name: &str| (hasher.hash_one(name), second.hash_one(name));
    let (mut owners, mut contested, mut count) = (HashMap::new(), HashMap::new(), 0);
    // A dark value is meant to replace the light one with the same keys.
    let mut intrudes = |keys: &[&str], name: &str| {
        *owners.entry(of_name(name)).or_insert(hasher.hash_one(keys)) != hasher.hash_one(keys)
    };
    each_value(config, is_chat_room, |_, keys, name| {
        if intrudes(keys, name) {
            contested.insert(of_name(name), None);
            count += 1;
        }
    });

    let (mut clashes, mut owner_bytes, mut clash_bytes) = (Vec::new(), 0, 0);
    each_value(config, is_chat_room, |section, keys, name| {
        let path = || keys.iter().fold(section.clone(), |path, key| path.child(key));
        match contested.get_mut(&of_name(name)) {
            Some(owner @ None) if owner_bytes < LISTED_BYTES => {
                owner_bytes += name.len();
                *owner = Some(path());
            }
            Some(Some(owner)) if clash_bytes < LISTED_BYTES && intrudes(keys, name) => {
                clash_bytes += name.len();
                clashes.push(Clash { name: name.into(), earlier: owner.clone(), later: path() });
            }
            _ => {}
        }
    });
    let more = count - clashes.len();
    (clashes, more)
}

/// Visits each value that has a declaration, with its section, its keys there, and its name.
fn each_value(config: &Value, is_chat_room: bool, mut visit: impl FnMut(&Pointer, &[&str], &str)) {
    for section in [Pointer::root(), Pointer::root().child("dark")] {
        let values = section.get(config).unwrap_or(&Value::Null);
        let Ok(()) = walk(values, is_chat_room, &mut |keys, name, value| {
            if matches!(value, Value::Bool(_) | Value::Number(_) | Value::String(_)) {
                visit(&section, keys, name);
            }
            Ok::<_, Infallible>(())
        });
    }
}
