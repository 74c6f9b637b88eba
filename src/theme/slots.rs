//! Which config field a file's name stands for, in a `chat-room` template.

use std::collections::HashMap;

use serde_json::Value;

use crate::merge::Pointer;
use crate::model::{AssetPath, FileError, FileRule};

const FOLDERS: [&str; 2] = ["icons", "animations"];

/// A field that a file is bound to: `/section/key`.
pub struct Slot<'a> {
    section: &'static str,
    key: &'a str,
}

impl<'a> Slot<'a> {
    pub fn of(path: &'a AssetPath) -> Option<Self> {
        let (stem, _) = path.file_name().rsplit_once('.').filter(|(stem, _)| !stem.is_empty())?;
        match path.as_str().rsplit_once('/') {
            None => stem
                .eq_ignore_ascii_case("background")
                .then_some(Self { section: "background", key: "image" }),
            Some((folder, _)) => section_of(folder).map(|section| Self { section, key: stem }),
        }
    }

    pub fn is_folder(name: &str) -> bool {
        section_of(name).is_some()
    }

    fn folded(&self) -> (&'static str, String) {
        (self.section, self.key.to_lowercase())
    }
}

fn section_of(folder: &str) -> Option<&'static str> {
    FOLDERS.into_iter().find(|known| known.eq_ignore_ascii_case(folder))
}

/// The files that want a slot which another of `paths` wants too.
pub fn rivals<'a>(paths: impl Iterator<Item = &'a AssetPath>) -> impl Iterator<Item = FileError> {
    let mut taken = HashMap::new();
    let rival = move |path: &'a AssetPath| {
        let slot = Slot::of(path)?;
        let other = taken.insert(slot.folded(), path)?;
        let Slot { section, key } = slot;
        let message = format!(
            "it and {other} would both set /{section}/{key}; keep one, or choose in a theme.json"
        );
        Some(FileError::new(path, FileRule::SlotClash, message).against(other))
    };
    paths.filter_map(rival)
}

/// The fields that `paths` set, with their values. A key that `config` already has in another
/// letter case is reused, so that `Send.png` replaces the icon `send`.
pub fn bindings<'a>(
    paths: impl Iterator<Item = &'a AssetPath>,
    config: &Value,
) -> Vec<(Pointer, Value)> {
    let keys_in = |section| config[section].as_object().into_iter().flat_map(|map| map.keys());
    let known: HashMap<_, _> = FOLDERS
        .into_iter()
        .flat_map(|section| keys_in(section).map(move |key| (Slot { section, key }.folded(), key)))
        .collect();
    let bind = |path: &AssetPath| {
        let slot = Slot::of(path)?;
        let key = match known.get(&slot.folded()) {
            Some(key) if config[slot.section].get(slot.key).is_none() => key.as_str(),
            _ => slot.key,
        };
        Some((Pointer::root().child(slot.section).child(key), path.reference().into()))
    };
    paths.filter_map(bind).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn names_decide_slots() {
        for (path, slot) in [
            ("BACKGROUND.jpeg", Some("/background/image")),
            ("Icons/giftBox.2x.png", Some("/icons/giftBox.2x")),
            ("icons/SEND.png", Some("/icons/send")),
            ("animations/a~b.json", Some("/animations/a~0b")),
            ("animations/images/img_0.png", None),
            ("icons/LICENSE", None),
            ("icons/.gitkeep", None),
            ("old/background.png", None),
        ] {
            let path: AssetPath = path.parse().unwrap();
            let bound = bindings([&path].into_iter(), &json!({"icons": {"send": "asset:a.png"}}));
            assert_eq!(bound.first().map(|(pointer, _)| pointer.as_str()), slot, "{path}");
        }
    }
}
