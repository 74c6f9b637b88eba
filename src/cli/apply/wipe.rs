//! Tells a folder that is likely the wrong one, or a checkout that is incomplete, from a removal.

use serde_json::Value;

use crate::client::Version;
use crate::model::ASSET_PREFIX;

/// Why `mine` should not follow the `applied` folder unasked.
pub fn suspicion(applied: &Version, mine: &Version, has_theme_file: bool) -> Option<&'static str> {
    let sections = || applied.config.as_object().into_iter().flat_map(|all| all.keys());
    let had_anything = sections().next().is_some() || !applied.files.is_empty();
    let keeps_anything = sections().any(|section| mine.config.get(section).is_some())
        || applied.files.keys().any(|path| mine.files.contains_key(path));
    if had_anything && !keeps_anything {
        Some("has no section and no file in common with the one that was last applied")
    } else if !has_theme_file && needs_theme_file(&applied.config) {
        Some("has no theme.json, and the one that was last applied had")
    } else {
        None
    }
}

/// Whether it has a value that no bound file and no tokens file can have given.
fn needs_theme_file(value: &Value) -> bool {
    match value {
        Value::Object(members) => {
            members.iter().any(|(key, member)| key != "tokens" && needs_theme_file(member))
        }
        Value::String(text) => !text.starts_with(ASSET_PREFIX),
        _ => true,
    }
}
