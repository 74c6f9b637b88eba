//! Which files are one picture at several pixel densities. Names alone decide.
//!
//! A density is marked as for iOS and the web (`send@2x.png`), Android (`drawable-xhdpi/send.png`)
//! or Flutter (`2.0x/send.png`). A file with no mark is at 1x.

const ANDROID_SCALES: [(&str, f64); 6] = [
    ("ldpi", 0.75),
    ("mdpi", 1.0),
    ("hdpi", 1.5),
    ("xhdpi", 2.0),
    ("xxhdpi", 3.0),
    ("xxxhdpi", 4.0),
];

/// A path, with its marks taken apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Density<'a> {
    /// Without a density folder. Empty at the top.
    pub folder: &'a str,
    /// Without `@2x`, `.9` and the extension.
    pub name: &'a str,
    pub extension: &'a str,
    /// Pixels for each point.
    pub scale: f64,
    pub mark: Option<Mark>,
    /// Android's stretchable `bubble.9.png`.
    pub is_nine_patch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    Suffix,
    Folder,
}

impl<'a> Density<'a> {
    pub fn of(path: &'a str) -> Self {
        let (folder, file) = split_last(path);
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let without_nine = |stem: &'a str| match stem.strip_suffix(".9") {
            Some(name) if extension.eq_ignore_ascii_case("png") => (name, true),
            _ => (stem, false),
        };
        let (stem, ends_in_nine) = without_nine(stem);
        let suffixed = stem.rsplit_once('@').filter(|(name, _)| !name.is_empty());
        let by_suffix = suffixed.and_then(|(name, mark)| Some((name, times(mark)?)));
        let (name, has_nine) = without_nine(by_suffix.map_or(stem, |(name, _)| name));
        let (above, innermost) = split_last(folder);
        let (folder, scale, mark) = match (by_suffix, scale_of_folder(innermost)) {
            (Some((_, scale)), Some(_)) | (None, Some(scale)) => (above, scale, Some(Mark::Folder)),
            (Some((_, scale)), None) => (folder, scale, Some(Mark::Suffix)),
            (None, None) => (folder, 1.0, None),
        };
        Self { folder, name, extension, scale, mark, is_nine_patch: ends_in_nine || has_nine }
    }

    /// Equal for all densities of one picture, and for nothing else. The extension counts, so a
    /// source file is never taken for a density of its export.
    pub fn family(&self) -> String {
        let Self { folder, name, extension, .. } = self;
        format!("{folder}/{name}/{}/{extension}", self.is_nine_patch).to_lowercase()
    }
}

fn split_last(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// `2x` or `1.5x`. A larger number, as in `100x`, is a size.
fn times(mark: &str) -> Option<f64> {
    let number = mark.strip_suffix(['x', 'X'])?;
    let is_plain = number.chars().all(|c| c.is_ascii_digit() || c == '.');
    number.parse().ok().filter(|scale| is_plain && (0.5..=8.0).contains(scale))
}

/// A folder with any other qualifier, such as `drawable-night-xhdpi`, holds other pictures.
fn scale_of_folder(name: &str) -> Option<f64> {
    let name = name.to_ascii_lowercase();
    match name.strip_prefix("drawable-").or_else(|| name.strip_prefix("mipmap-")) {
        Some(dpi) => ANDROID_SCALES.into_iter().find(|(known, _)| *known == dpi).map(|it| it.1),
        None => times(&name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mark_gives_a_scale_and_leaves_the_family() {
        for (path, scale) in [
            ("icons/send.png", 1.0),
            ("icons/send@2x.png", 2.0),
            ("Icons/Send@1.5X.PNG", 1.5),
            ("icons/drawable-xxhdpi/send.png", 3.0),
            ("icons/mipmap-hdpi/send.png", 1.5),
            ("icons/3.0x/send.png", 3.0),
        ] {
            let density = Density::of(path);
            assert_eq!(density.family(), Density::of("icons/send.png").family(), "{path}");
            assert_eq!(density.scale, scale, "{path}");
        }
    }

    #[test]
    fn other_pictures_are_of_other_families() {
        for path in [
            "send.png",
            "icons/send@2x.psd",
            "icons/send@home.png",
            "icons/send@100x.png",
            "icons/send.9.png",
            "icons/old/send@2x.png",
            "icons/drawable-night-xhdpi/send.png",
        ] {
            let family = Density::of(path).family();
            assert_ne!(family, Density::of("icons/send.png").family(), "{path}");
        }
    }

    #[test]
    fn a_nine_patch_has_the_plain_name() {
        for path in ["bubble.9.png", "bubble@2x.9.png", "bubble.9@2x.png", "2x/bubble.9.png"] {
            let Density { folder, name, is_nine_patch, .. } = Density::of(path);
            assert_eq!((folder, name, is_nine_patch), ("", "bubble", true), "{path}");
        }
    }
}
