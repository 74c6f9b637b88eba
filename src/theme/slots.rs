//! Which config field a file stands for, in a `chat-room` template. Its name says which, and its
//! content says whether.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use crate::merge::Pointer;
use crate::model::{AssetPath, Density, FileError, FileRule};

pub(super) const ANIMATIONS: &str = "animations";
const FOLDERS: [&str; 2] = ["icons", ANIMATIONS];

/// What a file's content is good for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    /// An image that browsers show.
    Still,
    /// The same, and it may move.
    MovingImage,
    Animation,
    Other,
}

/// A field that a file is bound to: `/section/key`.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    section: &'static str,
    key: &'a str,
}

impl<'a> Slot<'a> {
    pub fn named_by(path: &'a str) -> Option<Self> {
        let Density { folder, name, extension, .. } = Density::of(path);
        if name.is_empty() || extension.is_empty() {
            return None;
        }
        let is = |text: &str, word| text.eq_ignore_ascii_case(word);
        match folder.split_once('/') {
            None if folder.is_empty() => {
                is(name, "background").then_some(Self { section: "background", key: "image" })
            }
            None => section_of(folder).map(|section| Self { section, key: name }),
            // As After Effects exports a Lottie.
            Some((top, key)) => {
                let is_export = is(name, "data") && is(extension, "json") && !key.contains('/');
                (is(top, ANIMATIONS) && is_export).then_some(Self { section: ANIMATIONS, key })
            }
        }
    }

    /// The slot that a file is bound to, if its content suits its name.
    pub fn of(path: &'a AssetPath, medium: Medium) -> Option<Self> {
        Self::named_by(path.as_str()).filter(|slot| slot.takes(medium))
    }

    /// Whether `path` is anywhere in the folder for files of this medium.
    pub fn is_near(path: &AssetPath, medium: Medium) -> bool {
        let section = path.as_str().split_once('/').and_then(|(top, _)| section_of(top));
        section.is_some_and(|section| Self { section, key: "" }.takes(medium))
    }

    pub fn is_folder(name: &str) -> bool {
        section_of(name).is_some()
    }

    pub fn is_for_animation(self) -> bool {
        self.section == ANIMATIONS
    }

    pub fn field(self) -> Pointer {
        Pointer::root().child(self.section).child(self.key)
    }

    /// Equal for names that differ only in letter case.
    pub fn folded(self) -> (&'static str, String) {
        (self.section, self.key.to_lowercase())
    }

    fn takes(self, medium: Medium) -> bool {
        match medium {
            Medium::Still => !self.is_for_animation(),
            Medium::MovingImage => true,
            Medium::Animation => self.is_for_animation(),
            Medium::Other => false,
        }
    }
}

fn section_of(folder: &str) -> Option<&'static str> {
    FOLDERS.into_iter().find(|known| known.eq_ignore_ascii_case(folder))
}

fn is_plain(path: &AssetPath) -> bool {
    let density = Density::of(path.as_str());
    density.mark.is_none() && !density.is_nine_patch
}

/// The files that want a slot which another of `bindable` wants too. Densities are no rivals.
pub fn rivals<'a>(
    bindable: impl Iterator<Item = &'a AssetPath>,
) -> impl Iterator<Item = FileError> {
    let mut taken = HashMap::new();
    let rival = move |path: &'a AssetPath| {
        let slot = Slot::named_by(path.as_str())?;
        let (stem, _) = path.as_str().rsplit_once('.')?;
        let marks = (!is_plain(path)).then(|| stem.to_lowercase());
        let other = taken.insert((slot.folded(), marks), path)?;
        let Slot { section, key } = slot;
        let message = format!(
            "it and {other} would both set /{section}/{key}; keep one, or choose in a theme.json"
        );
        Some(FileError::new(path, FileRule::SlotClash, message).against(other))
    };
    bindable.filter_map(rival)
}

/// The file that stands for one slot.
pub struct Binding<'a> {
    pub path: &'a AssetPath,
    pub field: Pointer,
    /// The density of this file that the field names already, and goes on naming.
    pub other_density: Option<AssetPath>,
}

/// One of `bindable` for each slot: the file with no mark, or else the densest. A key that `config`
/// already has in another letter case is reused, so that `Send.png` replaces the icon `send`.
pub fn bindings<'a>(
    bindable: impl Iterator<Item = &'a AssetPath>,
    config: &Value,
) -> Vec<Binding<'a>> {
    let keys_in = |section| config[section].as_object().into_iter().flat_map(|map| map.keys());
    let known: HashMap<_, _> = FOLDERS
        .into_iter()
        .flat_map(|section| keys_in(section).map(move |key| (Slot { section, key }.folded(), key)))
        .collect();
    let rank = |path: &'a AssetPath| {
        let Density { scale, mark, is_nine_patch, .. } = Density::of(path.as_str());
        (is_nine_patch, mark, -scale, path)
    };
    let mut best = BTreeMap::new();
    for (slot, path) in bindable.filter_map(|path| Some((Slot::named_by(path.as_str())?, path))) {
        let chosen = best.entry(slot.folded()).or_insert((slot, path));
        if rank(path) < rank(chosen.1) {
            *chosen = (slot, path);
        }
    }
    let bind = |(slot, path): (Slot<'_>, &'a AssetPath)| {
        let field = match known.get(&slot.folded()) {
            Some(key) if config[slot.section].get(slot.key).is_none() => {
                Slot { key, ..slot }.field()
            }
            _ => slot.field(),
        };
        let named = field.get(config).and_then(Value::as_str).and_then(AssetPath::from_reference);
        let family = |path: &AssetPath| Density::of(path.as_str()).family();
        let other_density = named
            .and_then(Result::ok)
            .filter(|named| named != path && !is_plain(path) && family(named) == family(path));
        Binding { path, field, other_density }
    };
    best.into_values().map(bind).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn paths(names: &[&str]) -> Vec<AssetPath> {
        names.iter().map(|name| name.parse().unwrap()).collect()
    }

    #[test]
    fn names_decide_slots() {
        for (path, slot) in [
            ("BACKGROUND.jpeg", Some("/background/image")),
            ("drawable-xhdpi/background.png", Some("/background/image")),
            ("Icons/giftBox.2x.png", Some("/icons/giftBox.2x")),
            ("icons/SEND@2x.png", Some("/icons/send")),
            ("icons/bubble.9.png", Some("/icons/bubble")),
            ("icons/v1.9.svg", Some("/icons/v1.9")),
            ("animations/a~b.json", Some("/animations/a~0b")),
            ("animations/gift/data.json", Some("/animations/gift")),
            ("animations/gift/old/data.json", None),
            ("animations/images/img_0.png", None),
            ("icons/LICENSE", None),
            ("icons/.gitkeep", None),
            ("old/background.png", None),
        ] {
            let sent = paths(&[path]);
            let bound = bindings(sent.iter(), &json!({"icons": {"send": "asset:a.png"}}));
            assert_eq!(bound.first().map(|binding| binding.field.as_str()), slot, "{path}");
        }
    }

    #[test]
    fn densities_are_no_rivals_and_the_first_of_these_is_bound_in_any_order() {
        let sent = paths(&[
            "icons/a.svg",
            "icons/a@3x.png",
            "icons/a@2x.png",
            "icons/drawable-xhdpi/a.png",
            "icons/a.9.png",
        ]);
        assert_eq!(rivals(sent.iter()).next(), None);
        for rest in (0..sent.len()).map(|start| &sent[start..]) {
            assert_eq!(bindings(rest.iter(), &json!({}))[0].path, &rest[0]);
            assert_eq!(bindings(rest.iter().rev(), &json!({}))[0].path, &rest[0]);
        }
        for pair in
            [["icons/a@2x.png", "icons/A@2x.webp"], ["animations/a.json", "animations/a/data.json"]]
        {
            assert_eq!(rivals(paths(&pair).iter()).count(), 1, "{pair:?}");
        }
    }
}
