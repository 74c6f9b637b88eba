//! Checks that a theme offers rooms only what they could set.

use serde_json::Value;

use super::layout::Layout;
use super::schema::ABOUT_THE_THEME;
use crate::merge::Pointer;
use crate::model::FieldError;

pub fn customizable_errors(layout: &Layout, config: &Value) -> Vec<FieldError> {
    let error = |(index, pointer): (usize, &Value)| {
        let message = fault(layout, &Pointer::from_escaped(pointer.as_str()?))?;
        let error = FieldError::new(format!("/customizable/{index}"), message);
        Some(error.by_rule("unknown_field", None))
    };
    config["customizable"].as_array().into_iter().flatten().enumerate().filter_map(error).collect()
}

fn fault(layout: &Layout, pointer: &Pointer) -> Option<String> {
    let section = pointer.keys().next()?;
    if ABOUT_THE_THEME.contains(&&*section) {
        return Some(format!("no room may change /{section}; remove this entry"));
    }
    let mut node = layout.root();
    for (key, parent) in pointer.keys().zip(pointer.ancestors()) {
        node = match layout.member(node, &key) {
            Some(member) => member,
            None if layout.item(node).is_some() => {
                return Some(format!("a list is changed as a whole; name {parent} instead"));
            }
            None => {
                return Some(format!(
                    "the schema has no field {pointer}; name a field or a section, such as /colors/accent or /background"
                ));
            }
        };
    }
    None
}
