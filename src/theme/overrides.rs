//! What a room may change of its theme. Overrides are judged value by value; an array is one value.

use serde_json::Value;

use super::schema::ABOUT_THE_THEME;
use crate::merge::Pointer;

/// The pointers in a config's `customizable`.
pub struct Customizable(Vec<Pointer>);

impl Customizable {
    pub fn of(config: &Value) -> Self {
        let listed = config["customizable"].as_array().into_iter().flatten();
        // A release can be older than its schema's `x-extends`, and so was never checked for these.
        let is_of_look = |pointer: &Pointer| {
            pointer.keys().next().is_some_and(|section| !ABOUT_THE_THEME.contains(&&*section))
        };
        Self(
            listed
                .filter_map(Value::as_str)
                .map(Pointer::from_escaped)
                .filter(is_of_look)
                .collect(),
        )
    }

    pub fn nothing() -> Self {
        Self(Vec::new())
    }

    pub fn allows(&self, field: &Pointer) -> bool {
        self.0.iter().any(|allowed| field.is_within(allowed.as_str()))
    }
}

/// Every value that `overrides` sets.
pub fn overridden(overrides: &Value) -> Vec<(Pointer, &Value)> {
    let mut found = Vec::new();
    collect(Pointer::root(), overrides, &mut found);
    found
}

fn collect<'a>(at: Pointer, value: &'a Value, found: &mut Vec<(Pointer, &'a Value)>) {
    match value.as_object() {
        Some(members) => members.iter().for_each(|(key, it)| collect(at.child(key), it, found)),
        None => found.push((at, value)),
    }
}
