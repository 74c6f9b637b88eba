//! Decides from names alone where each file of a batch goes. Their order makes no difference.

use std::collections::HashSet;
use std::mem::take;

use crate::assets::skip::Skip;
use crate::model::{AssetPath, SkipRule, Skipped, THEME_FILE};
use crate::theme::design_tokens;
use crate::theme::slots::Slot;

const NOTE_NAMES: [&str; 6] = ["readme", "read me", "license", "licence", "changelog", "copying"];
const NOTE_EXTENSIONS: [&str; 8] = ["txt", "md", "rtf", "pdf", "doc", "docx", "html", "url"];

/// Whether a file of this name is unpacked when a form has no other.
pub fn may_be_a_batch(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip") && Skip::by_name(name).is_none()
}

pub fn is_note(path: &AssetPath) -> bool {
    let name = path.file_name().to_ascii_lowercase();
    match name.rsplit_once('.') {
        Some((_, extension)) => NOTE_EXTENSIONS.contains(&extension),
        None => NOTE_NAMES.iter().any(|known| name.starts_with(known)),
    }
}

/// People compress a theme's folder, or one around that, as often as its contents. Returns what was
/// dropped, with its last slash. Notes beside those folders join the theme at its top.
///
/// Without a config, a folder that `is_known` to the template is an update of that folder.
pub fn drop_wrapping_folders<T>(
    files: &mut Vec<(AssetPath, T)>,
    skipped: &mut Vec<Skipped>,
    is_known: impl Fn(&str) -> bool,
) -> String {
    let paths = || files.iter().map(|(path, _)| path);
    let has_config = paths().any(|path| path.file_name().eq_ignore_ascii_case(THEME_FILE));
    let Some(wrapping) = wrapping_of(paths()).filter(|it| has_config || !is_known(it)) else {
        return String::new();
    };
    let mut outside = Vec::new();
    for (path, file) in take(files) {
        match path.as_str().strip_prefix(&wrapping).map(str::parse) {
            Some(Ok(inner)) => files.push((inner, file)),
            _ => outside.push((path, file)),
        }
    }
    let top_name = |path: &AssetPath| path.as_str().split('/').next().map(str::to_lowercase);
    let mut taken: HashSet<_> = files.iter().map(|(path, _)| top_name(path)).collect();
    // The nearest to the theme keeps its name.
    outside
        .sort_by_key(|(path, _)| (usize::MAX - path.as_str().matches('/').count(), path.clone()));
    for (path, file) in outside {
        match path.file_name().parse() {
            Ok(name) if taken.insert(top_name(&name)) => files.push((name, file)),
            _ => {
                let why = "it is outside the theme's folder, which has a file of the same name";
                skipped.push(Skipped::new(path, SkipRule::Shadowed, why));
            }
        }
    }
    wrapping
}

/// The outermost folder that shows a theme, if only notes lie outside it.
fn wrapping_of<'a>(paths: impl Iterator<Item = &'a AssetPath>) -> Option<String> {
    let (mut wrapping, mut inside) = (String::new(), Vec::from_iter(paths));
    loop {
        let rest = |path: &'a AssetPath| &path.as_str()[wrapping.len()..];
        let shows_a_theme = |path: &&'a AssetPath| {
            rest(path).eq_ignore_ascii_case(THEME_FILE)
                || Slot::named_by(rest(path)).is_some()
                || design_tokens::is_read(rest(path))
        };
        if inside.iter().any(shows_a_theme) {
            return (!wrapping.is_empty()).then_some(wrapping);
        }
        inside.retain(|path| rest(path).contains('/') || !is_note(path));
        let mut folders = inside.iter().map(|path| rest(path).split_once('/').map(|(top, _)| top));
        let only = folders.next()??;
        if Slot::is_folder(only) || folders.any(|folder| folder != Some(only)) {
            return None;
        }
        wrapping = format!("{wrapping}{only}/");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::collisions;

    fn paths(names: &[&str]) -> Vec<AssetPath> {
        let mut files = Vec::from_iter(names.iter().map(|name| (name.parse().unwrap(), ())));
        drop_wrapping_folders(&mut files, &mut Vec::new(), |folder| folder == "cats/");
        files.sort();
        files.into_iter().map(|(path, ())| path).collect()
    }

    #[test]
    fn folders_are_dropped_only_when_that_reveals_a_theme() {
        for (sent, kept) in [
            (&["春节/theme.json", "春节/a.png"][..], &["a.png", "theme.json"][..]),
            (&["t\\Icons\\send.png"], &["Icons/send.png"]),
            (&["cats/background.png"], &["cats/background.png"]),
            (&["cats/theme.json"], &["theme.json"]),
            (&["stickers/1.png"], &["stickers/1.png"]),
            (&["Icons/background.png"], &["Icons/background.png"]),
            (&["a/background.png", "ab/x.png"], &["a/background.png", "ab/x.png"]),
            (&["a/b/theme.json", "a/LICENSE", "说明.txt"], &["LICENSE", "theme.json", "说明.txt"]),
            (&["README.md", "a/readme.md", "a/theme.json"], &["readme.md", "theme.json"]),
            (&["a/theme.json", "b.png"], &["a/theme.json", "b.png"]),
            (&["a/2x/background.png"], &["2x/background.png"]),
            (&["a/animations/gift/data.json"], &["animations/gift/data.json"]),
            (&["Brand/Dark.tokens.json"], &["Dark.tokens.json"]),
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
