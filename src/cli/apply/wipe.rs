//! Tells a folder that is likely the wrong one, or a checkout that is incomplete, from a removal.

use std::collections::BTreeSet;
use std::path::Path;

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
        Some(
            "has no section and no file in common with the one that was last applied; check its path and the slug",
        )
    } else if !has_theme_file && needs_theme_file(&applied.config) {
        Some(
            "has no theme.json, and the one that was last applied had; check its path and the slug",
        )
    } else {
        None
    }
}

/// Files that would be removed, although the checkout only stands in for them. Git leaves no
/// folder empty but a submodule's.
pub fn gap(applied: &Version, mine: &Version, root: &Path) -> Option<String> {
    let gone = applied.files.keys().filter(|path| !mine.files.contains_key(*path));
    let places: BTreeSet<_> = gone.flat_map(|path| path.folders().chain([path.as_str()])).collect();
    places.into_iter().find_map(|place| {
        let location = root.join(place);
        if location.is_symlink() {
            return Some(format!("has a link at {place}, which is not followed, so what was applied there would be removed; put a copy in its place"));
        }
        location.read_dir().ok()?.next().is_none().then(|| {
            format!("has nothing in {place}/, so what was applied there would be removed; if that is a submodule, check it out")
        })
    })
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
