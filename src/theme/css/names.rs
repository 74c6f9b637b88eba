//! The name that each value of a config has in the stylesheet.

use serde_json::Value;

use super::text::escape;
use crate::theme::schema::ABOUT_THE_THEME;

/// Is given a value's keys, its name, and the value.
type Visit<'a, E> = &'a mut dyn FnMut(&[&str], &str, &Value) -> Result<(), E>;

/// Visits all that is in `section`, parents first, except its `dark` and what is not a look.
pub(super) fn walk<E>(section: &Value, is_chat_room: bool, visit: Visit<'_, E>) -> Result<(), E> {
    let mut name = "--tk".to_owned();
    (section.as_object().into_iter().flatten())
        .filter(|(key, value)| *key != "dark" || !value.is_object())
        .filter(|(key, _)| !is_chat_room || !ABOUT_THE_THEME.contains(&key.as_str()))
        .try_for_each(|(key, value)| descend(&[], key, value, &mut name, visit))
}

fn descend<E>(
    parent: &[&str],
    key: &str,
    value: &Value,
    name: &mut String,
    visit: Visit<'_, E>,
) -> Result<(), E> {
    let (path, parent_name) = ([parent, &[key]].concat(), name.len());
    name.extend(["-", &escape(key, "-_")]);
    visit(&path, name, value)?;
    for (key, member) in value.as_object().into_iter().flatten() {
        descend(&path, key, member, name, visit)?;
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        descend(&path, &index.to_string(), item, name, visit)?;
    }
    name.truncate(parent_name);
    Ok(())
}
