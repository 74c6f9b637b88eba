//! Decides from names alone where each file of a batch goes. Their order makes no difference.

use super::faults::Faults;
use crate::model::{AssetPath, FileError, FileRule, SkipRule, Skipped, is_theme_file};
use crate::theme::slots::Slot;

/// Where `themekeep pull` keeps its records in a folder.
pub const RECORDS_FOLDER: &str = ".themekeep";

pub struct Layout<T> {
    /// Sorted by path.
    pub files: Vec<(AssetPath, T)>,
    pub skipped: Vec<Skipped>,
    pub faults: Faults,
}

/// Lays out files under the names that they came with. With `exact_paths`, no folder is dropped.
pub fn arrange<T>(named: impl IntoIterator<Item = (String, T)>, exact_paths: bool) -> Layout<T> {
    let (mut files, mut skipped, mut faults) = (Vec::new(), Vec::new(), Faults::default());
    for (name, file) in named {
        if let Some(reason) = reason_to_skip(&name) {
            skipped.push(Skipped::new(name, SkipRule::SystemFile, reason));
            continue;
        }
        match name.parse::<AssetPath>() {
            Ok(path) => files.push((path, file)),
            Err(message) => faults.add(FileError::new(name, FileRule::BadPath, message)),
        }
    }
    if !exact_paths {
        drop_wrapping_folder(&mut files);
    }
    files.sort_by(|(one, _), (other, _)| one.cmp(other));
    skipped.sort_by(|one, other| one.path.cmp(&other.path));
    Layout { files, skipped, faults }
}

pub fn reason_to_skip(name: &str) -> Option<&'static str> {
    name.split(['/', '\\']).find_map(|part| match part.to_ascii_lowercase().as_str() {
        "__macosx" | ".ds_store" | "icon\r" => Some("macOS metadata"),
        fork if fork.starts_with("._") => Some("macOS metadata"),
        "thumbs.db" | "desktop.ini" => Some("Windows metadata"),
        ".git" => Some("Git's own files"),
        RECORDS_FOLDER => Some("the records of `themekeep pull`"),
        _ => None,
    })
}

/// People compress a theme's folder as often as its contents.
fn drop_wrapping_folder<T>(files: &mut [(AssetPath, T)]) {
    let Some((top, _)) = files.first().and_then(|(path, _)| path.as_str().split_once('/')) else {
        return;
    };
    let inside = |(path, _): &(AssetPath, T)| {
        path.as_str().strip_prefix(top)?.strip_prefix('/')?.parse::<AssetPath>().ok()
    };
    let Some(inner) = files.iter().map(inside).collect::<Option<Vec<_>>>() else { return };
    let shows_a_theme = inner.iter().any(|path| is_theme_file(path) || Slot::of(path).is_some());
    if shows_a_theme && !Slot::is_folder(top) {
        for ((path, _), inner) in files.iter_mut().zip(inner) {
            *path = inner;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::collisions;

    fn paths(names: &[&str]) -> Vec<AssetPath> {
        let layout = arrange(names.iter().map(|name| (name.to_string(), ())), false);
        layout.files.into_iter().map(|(path, ())| path).collect()
    }

    #[test]
    fn a_sole_folder_is_dropped_only_when_that_reveals_a_theme() {
        for (sent, kept) in [
            (&["春节/theme.json", "春节/a.png", "__MACOSX/._a"][..], &["a.png", "theme.json"][..]),
            (&["t\\Icons\\send.png"], &["Icons/send.png"]),
            (&["stickers/1.png"], &["stickers/1.png"]),
            (&["Icons/background.png"], &["Icons/background.png"]),
            (&["a/background.png", "ab/x.png"], &["a/background.png", "ab/x.png"]),
            (&["a/b/theme.json"], &["a/b/theme.json"]),
            (&["theme.json", "a/theme.json"], &["a/theme.json", "theme.json"]),
        ] {
            assert_eq!(paths(sent).iter().map(AssetPath::as_str).collect::<Vec<_>>(), kept);
        }
    }

    #[test]
    fn paths_that_cannot_share_a_folder_are_found() {
        for (sent, kept, named, why) in [
            (&["caf\u{e9}", "cafe\u{301}"][..], &[][..], "café", "twice"),
            (&["a.png", "A.png"], &[], "a.png", "letter case"),
            (&["a", "A/b"], &[], "A/b", "file and a folder"),
            (&["a"], &["a/b"], "a", "the template's a/b"),
            (&["B.png"], &["b.png"], "B.png", "the template's b.png"),
            (&["theme.json/a"], &[], "theme.json/a", "file and a folder"),
        ] {
            let faults = Vec::from_iter(collisions(paths(sent).iter(), paths(kept).iter()));
            assert_eq!(faults.len(), 1, "{faults:?}");
            assert!(faults[0].path == named && faults[0].message.contains(why), "{faults:?}");
        }
        assert_eq!(collisions(paths(&["c"]).iter(), paths(&["a", "a/b"]).iter()).next(), None);
    }
}
