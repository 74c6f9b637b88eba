//! The `files` of a theme's JSON.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use utoipa::ToSchema;

use super::manifest::Manifest;
use crate::model::{Asset, AssetPath, Density, PictureId, RoomPicture};

/// Each of a picture's files lists all of them, so the output grows with the square of this.
const MOST_DENSITIES: usize = 12;

/// A public file.
#[derive(Serialize, ToSchema)]
pub struct ThemeFile {
    /// In bytes, uncompressed.
    size: u64,
    content_type: String,
    /// In pixels, upright.
    #[schema(required)]
    width: Option<u32>,
    #[schema(required)]
    height: Option<u32>,
    /// The picture's URL at each density, such as `2x`, its own included. Empty if it has only one.
    densities: BTreeMap<String, String>,
    /// Where the template, and its ZIP, have these bytes.
    paths: Vec<AssetPath>,
}

impl From<RoomPicture> for ThemeFile {
    fn from(RoomPicture { size, width, height, .. }: RoomPicture) -> Self {
        let (content_type, width, height) =
            (PictureId::CONTENT_TYPE.to_owned(), Some(width), Some(height));
        Self { size, content_type, width, height, densities: BTreeMap::new(), paths: Vec::new() }
    }
}

/// By URL. `urls` has one for each file of the manifest.
pub(super) fn describe(
    manifest: &Manifest,
    urls: &HashMap<AssetPath, String>,
) -> BTreeMap<String, ThemeFile> {
    let family = |asset: &Asset| Density::of(asset.path.as_str()).family();
    let mut families: HashMap<String, BTreeMap<String, String>> = HashMap::new();
    for asset in manifest.set.served() {
        let scales = families.entry(family(asset)).or_default();
        if scales.len() < MOST_DENSITIES {
            let scale = format!("{}x", Density::of(asset.path.as_str()).scale);
            scales.entry(scale).or_insert_with(|| urls[&asset.path].clone());
        }
    }
    let mut files = BTreeMap::new();
    for asset in manifest.set.served() {
        let (width, height) = manifest.dimensions(asset).unzip();
        let scales = Some(&families[&family(asset)]).filter(|scales| scales.len() > 1);
        let densities = scales.cloned().unwrap_or_default();
        let file = files.entry(urls[&asset.path].clone()).or_insert_with(|| ThemeFile {
            size: manifest.size(asset),
            content_type: asset.content_type.clone(),
            width,
            height,
            densities: densities.clone(),
            paths: Vec::new(),
        });
        file.paths.push(asset.path.clone());
        // Two pictures may be alike at one density only.
        if file.densities != densities {
            file.densities.clear();
        }
    }
    files
}
