//! What a room may change of its theme. Overrides are judged value by value; an array is one value.

use serde_json::Value;

use super::mode::DARK;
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

    /// Each entry where dark mode lays a value over the room's that the room cannot change, after
    /// its twin under `dark`. `config` is as stored, since resolving adds to `dark`.
    pub fn hidden_in_dark(&self, config: &Value) -> Vec<(Pointer, Pointer)> {
        let hidden = |entry: &Pointer| {
            let twin = Pointer::from_escaped(format!("/{DARK}{}", entry.as_str()));
            self.has_fixed_value(&twin, twin.get(config)?).then(|| (twin, entry.clone()))
        };
        self.0.iter().filter_map(hidden).collect()
    }

    fn has_fixed_value(&self, at: &Pointer, value: &Value) -> bool {
        let is_fixed = |(key, member): (&String, _)| self.has_fixed_value(&at.child(key), member);
        !self.allows(at) && value.as_object().is_none_or(|members| members.iter().any(is_fixed))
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
