//! Which of a revision's files a release makes public.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;
use sha2::Digest;

use super::density::Density;
use super::references::{Named, remove_unmet_references};
use super::{Asset, AssetPath, Sha256};

/// Ordered by path.
pub struct PublicSet {
    /// Depends only on the paths and their contents, so releases with the same files share it.
    pub id: Sha256,
    /// With those that are taken down, whose URLs say so.
    pub files: Vec<Asset>,
    /// Those that the config names whole.
    pub folders: BTreeSet<AssetPath>,
}

impl PublicSet {
    /// The files that are named, with their other densities and their animations' images. The
    /// second list has the rest. `assets` are ordered by path.
    pub fn divide(named: Named, assets: Vec<Asset>) -> (Self, Vec<Asset>) {
        let family = |asset: &Asset| Density::of(asset.path.as_str()).family();
        let families: HashSet<String> =
            assets.iter().filter(|asset| named.covers(&asset.path)).map(family).collect();
        let shown = assets.iter().filter(|asset| families.contains(&family(asset)));
        let public: HashSet<AssetPath> =
            shown.flat_map(|asset| asset.needs.iter().chain([&asset.path])).cloned().collect();
        let (files, private): (Vec<_>, _) =
            assets.into_iter().partition(|asset| public.contains(&asset.path));
        let mut hasher = sha2::Sha256::new();
        for file in &files {
            hasher.update(Sha256::of_parts(&[file.path.as_str().as_bytes(), &file.sha256.0]).0);
        }
        (Self { id: hasher.into(), files, folders: named.folders }, private)
    }

    /// The files that apps get.
    pub fn served(&self) -> impl Iterator<Item = &Asset> {
        self.files.iter().filter(|file| !file.is_taken_down)
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        let paths = self.files.iter().flat_map(|file| file.needs.iter().chain([&file.path]));
        let paths: usize = paths.chain(&self.folders).map(|it| it.as_str().len() + 32).sum();
        paths + size_of_val(&self.files[..])
    }

    /// Whether apps get the file at `path`, or it is a folder that the config names.
    pub fn serves(&self, path: &AssetPath, may_be_folder: bool) -> bool {
        let file = self.files.iter().find(|file| file.path == *path);
        file.map_or(may_be_folder && self.folders.contains(path), |file| !file.is_taken_down)
    }

    /// Removes the values that name a file which is taken down, or a folder that has no others.
    pub fn leave_out_taken_down(&self, config: &mut Value) {
        if self.files.iter().any(|file| file.is_taken_down) {
            remove_unmet_references(config, &self.served().map(|it| it.path.as_str()).collect());
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_is_named_or_belongs_to_it_is_public() {
        let public = [
            "gift.json",
            "icons/drawable-xxhdpi/send.png",
            "icons/send.png",
            "icons/send@2x.png",
            "images/bow.png",
            "old.png",
            "stickers/cats/1.png",
        ];
        let private = [
            ".env",
            "icons/send.psd",
            "images/spare.png",
            "key.txt",
            "notes/a.txt",
            "spare.json",
            "stickers-old/1.png",
        ];
        let asset = |path: &&str| Asset {
            path: path.parse().unwrap(),
            sha256: Sha256::of(b""),
            generation: Default::default(),
            size: 0,
            content_type: String::new(),
            width: None,
            height: None,
            is_taken_down: false,
            needs: match *path {
                "gift.json" => vec!["images/bow.png".parse().unwrap()],
                "spare.json" => vec!["images/spare.png".parse().unwrap()],
                _ => Vec::new(),
            },
        };
        let config = json!({
            "a": ["asset:gift.json", {"b": "asset:icons/send@2x.png"}, "asset:stickers/"],
            "c": ["asset:old.png/", "asset:notes", "see asset:.env"],
            "asset:key.txt": 1,
        });
        let assets = public.iter().chain(&private).map(asset).collect();

        let (set, rest) = PublicSet::divide(Named::by(&config), assets);

        let paths = |files: &[Asset]| Vec::from_iter(files.iter().map(|it| it.path.to_string()));
        assert_eq!(paths(&set.files), public);
        assert_eq!(paths(&rest), private);
    }
}
