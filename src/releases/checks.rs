//! Advice before publishing. None of it blocks a release.

use std::cmp::Reverse;

use bytesize::ByteSize;
use serde::Serialize;
use utoipa::ToSchema;

use crate::memory::{Room, Sizes, tree_cost, with_trees};
use crate::model::{Asset, AssetPath, Named, PublicSet, Revision, TemplateId};
use crate::store::Store;
use crate::templates::{self, History};
use crate::theme;
use crate::theme::contrast::Pair;
use crate::theme::legibility::{MIN_CONTRAST, Mode, faint_texts};

/// The configs and the lists of files that are being checked.
static CHECKS: Room = Room::new(Sizes { free: 64 << 10, medium: 1 << 20, lane: 8 << 20 });
const BYTES_PER_FILE: usize = 512;
const MAX_FINDINGS: usize = 1000;
const HEAVY_BYTES: u64 = 1 << 20;
/// Many phones' graphics chips take no longer side.
const HEAVY_SIDE: u32 = 4096;

#[derive(Serialize, ToSchema)]
pub struct Checks {
    pub revision: i64,
    /// False if the template's schema does not say which colours are text.
    pub contrast_checked: bool,
    /// The first 1,000: contrast, then heavy files, then unused ones.
    pub findings: Vec<Finding>,
    /// How many more there are.
    pub omitted: usize,
    /// The public files: the most that a phone downloads. Images shrink by their metadata.
    pub download: FileList,
    /// The files that a release leaves private.
    pub private: FileList,
}

#[derive(Serialize, ToSchema)]
pub struct FileList {
    pub files: usize,
    /// As uploaded, in all.
    pub bytes: u64,
    /// The first 1,000, largest first.
    pub largest: Vec<ListedFile>,
}

#[derive(Serialize, ToSchema)]
pub struct ListedFile {
    pub path: AssetPath,
    pub size: u64,
}

impl FileList {
    fn of(assets: &[Asset]) -> Self {
        let listed = |asset: &Asset| ListedFile { path: asset.path.clone(), size: asset.size };
        let mut largest: Vec<_> = assets.iter().map(listed).collect();
        largest.sort_by_key(|file| Reverse(file.size));
        largest.truncate(MAX_FINDINGS);
        Self { files: assets.len(), bytes: assets.iter().map(|asset| asset.size).sum(), largest }
    }
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Contrast,
    HeavyFile,
    UnusedFile,
}

#[derive(Serialize, ToSchema)]
pub struct Finding {
    pub kind: FindingKind,
    /// A JSON Pointer for contrast; otherwise a file's path.
    pub path: String,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foreground: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u64>,
}

impl Finding {
    fn on_file(kind: FindingKind, asset: &Asset, message: String) -> Self {
        let (path, size) = (asset.path.to_string(), Some(asset.size));
        Self {
            kind,
            path,
            message,
            size,
            mode: None,
            ratio: None,
            foreground: None,
            background: None,
        }
    }

    fn on_contrast((mode, Pair { path, foreground, background, ratio }): (Mode, Pair)) -> Self {
        // Rounded down, so that a failing ratio never reads as 4.5.
        let ratio = (ratio * 100.0).floor() / 100.0;
        Self {
            kind: FindingKind::Contrast,
            path,
            message: format!(
                "{foreground} on {background} has a contrast of {ratio}:1. Text needs {MIN_CONTRAST}:1."
            ),
            mode: Some(mode),
            ratio: Some(ratio),
            foreground: Some(foreground),
            background: Some(background),
            size: None,
        }
    }
}

pub(super) async fn run(
    store: &Store,
    history: &History,
    id: TemplateId,
    revision: Option<Revision>,
) -> Result<Checks, templates::Error> {
    let revision = history.resolve(id, revision).await?;
    let contrast_checked = theme::applies_to(&store.schema_of(id).await?);
    let config_bytes = history.state(id, revision).await?.config.as_str().len();
    let files = store.count_assets(id, revision).await?;
    let _turn = CHECKS.turn(config_bytes + files * BYTES_PER_FILE).await?;
    let config = history.state(id, revision).await?.config;
    let assets = store.all_assets(id, revision).await?;
    // The config, its dark copy, and the paths.
    let cost = 3 * tree_cost(config.as_str()) + files * BYTES_PER_FILE;
    let check = move || {
        let config = config.to_value()?;
        let faint = if contrast_checked { faint_texts(&config) } else { Vec::new() };
        let (public, private) = PublicSet::divide(Named::by(&config), assets);
        let mut all = (faint.into_iter().map(Finding::on_contrast))
            .chain(public.files.iter().chain(&private).filter_map(heavy))
            .chain(private.iter().map(unused));
        let findings = all.by_ref().take(MAX_FINDINGS).collect();
        Ok(Checks {
            revision,
            contrast_checked,
            findings,
            omitted: all.count(),
            download: FileList::of(&public.files),
            private: FileList::of(&private),
        })
    };
    with_trees(cost, check).await?
}

fn unused(asset: &Asset) -> Finding {
    let message = "Nothing in the config names this file, so it stays private.";
    Finding::on_file(FindingKind::UnusedFile, asset, message.to_owned())
}

fn heavy(asset: &Asset) -> Option<Finding> {
    let is_raster = asset.content_type.starts_with("image/") && !asset.content_type.contains("svg");
    let message = match asset.width.zip(asset.height) {
        _ if asset.size > HEAVY_BYTES => {
            format!(
                "{} is slow to load on a phone. Keep a file under {}.",
                ByteSize(asset.size),
                ByteSize(HEAVY_BYTES)
            )
        }
        Some((width, height)) if is_raster && width.max(height) > HEAVY_SIDE => {
            format!(
                "{width} by {height} pixels takes much of a phone's memory. Keep each side within {HEAVY_SIDE}."
            )
        }
        _ => return None,
    };
    Some(Finding::on_file(FindingKind::HeavyFile, asset, message))
}
