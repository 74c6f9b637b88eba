//! A template as a folder: `theme.json`, and files whose paths can exist side by side.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{AssetPath, FileError, FileRule, Revision, TemplateId};

/// At the top of a batch, in any letter case, this is the config and not an asset.
pub const THEME_FILE: &str = "theme.json";
pub const SENT_TWICE: &str = "the batch has this path twice; keep one";
/// Where an export and `themekeep pull` keep their records.
pub const RECORDS_FOLDER: &str = ".themekeep";

/// Where an export came from, so that it can be merged against that when it is uploaded back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ExportRecord {
    pub template: TemplateId,
    pub revision: Revision,
}

impl ExportRecord {
    pub const PATH: &str = ".themekeep/export.json";
}

pub fn is_theme_file(path: &AssetPath) -> bool {
    path.as_str().eq_ignore_ascii_case(THEME_FILE)
}

/// The paths in `sent` that could not share a folder with each other, or with the files that the
/// template keeps. macOS and Windows ignore letter case, so this does too.
pub fn collisions<'a>(
    sent: impl Iterator<Item = &'a AssetPath> + Clone,
    kept: impl Iterator<Item = &'a AssetPath>,
) -> impl Iterator<Item = FileError> {
    let theme = (!sent.clone().any(is_theme_file)).then_some(THEME_FILE);
    let kept = kept.map(AssetPath::as_str).chain(theme).map(Origin::Template);
    let mut clashes = Vec::new();
    let mut seen = HashMap::new();
    for file in kept.chain(sent.map(|path| Origin::Batch(path.as_str()))) {
        let (Origin::Batch(path) | Origin::Template(path)) = file;
        if let Some(other) = seen.insert(path.to_lowercase(), file) {
            clashes.push((file, other, "the names differ only in letter case"));
        }
    }
    for (folded, &file) in &seen {
        let mut folders = folded.match_indices('/').map(|(end, _)| &folded[..end]);
        if let Some(&other) = folders.find_map(|folder| seen.get(folder)) {
            clashes.push((file, other, "one name cannot be both a file and a folder"));
        }
    }
    clashes.into_iter().filter_map(|(one, other, why)| clash(one, other, why))
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    Batch(&'a str),
    Template(&'a str),
}

fn clash(one: Origin, other: Origin, why: &str) -> Option<FileError> {
    use Origin::{Batch, Template};
    let (path, other, message) = match (one, other) {
        (Batch(path), Batch(other)) if path == other => (path, other, SENT_TWICE.to_owned()),
        (Batch(path), Batch(other)) => {
            (path, other, format!("it clashes with {other}: {why}; rename one of them"))
        }
        (Batch(path), Template(other)) | (Template(other), Batch(path)) => (
            path,
            other,
            format!("it clashes with the template's {other}: {why}; rename it, or remove that"),
        ),
        (Template(_), Template(_)) => return None,
    };
    Some(FileError::new(path, FileRule::PathClash, message).against(other))
}
