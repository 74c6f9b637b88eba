//! Advice before publishing. None of it blocks a release.

use std::collections::HashSet;

use bytesize::ByteSize;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::Releases;
use crate::merge::Pointer;
use crate::model::{Asset, AssetPath, Result, Revision, TemplateId, references};
use crate::theme::CHAT_ROOM;
use crate::theme::contrast::{Color, Pair, pairs};
use crate::theme::css::overlaid;

/// WCAG's level AA for ordinary text.
const MIN_CONTRAST: f64 = 4.5;
const HEAVY_BYTES: u64 = 1 << 20;
/// Many phones' graphics chips take no longer side.
const HEAVY_SIDE: u32 = 4096;

#[derive(Serialize, ToSchema)]
pub struct Checks {
    pub revision: i64,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Contrast,
    HeavyFile,
    UnusedFile,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Light,
    Dark,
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

    fn on_contrast(mode: Mode, Pair { path, foreground, background, ratio }: Pair) -> Self {
        // Rounded down, so that a failing ratio never reads as 4.5.
        let ratio = (ratio * 100.0).floor() / 100.0;
        Self {
            kind: FindingKind::Contrast,
            path: match mode {
                Mode::Light => path,
                Mode::Dark => format!("/dark{path}"),
            },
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

impl Releases {
    pub async fn checks(&self, id: TemplateId, revision: Option<Revision>) -> Result<Checks> {
        let revision = self.history.resolve(id, revision).await?;
        let config = self.history.state(id, revision).await?.config.to_value()?;
        let mut findings = match self.store.head(id).await?.schema == CHAT_ROOM {
            true => low_contrast(&config),
            false => Vec::new(),
        };
        let assets = self.store.all_assets(id, revision).await?;
        findings.extend(assets.iter().filter_map(heavy));

        let mut used: HashSet<AssetPath> = references(&Pointer::root(), &config)
            .into_iter()
            .filter_map(|found| found.path.ok())
            .collect();
        let named = assets.iter().filter(|asset| used.contains(&asset.path));
        let images: Vec<AssetPath> = named.flat_map(|asset| asset.needs.clone()).collect();
        used.extend(images);
        let unused = |asset| {
            Finding::on_file(
                FindingKind::UnusedFile,
                asset,
                "Nothing in the config names this file.".to_owned(),
            )
        };
        findings.extend(assets.iter().filter(|asset| !used.contains(&asset.path)).map(unused));
        Ok(Checks { revision, findings })
    }
}

/// A pair that dark mode leaves as it is counts once.
fn low_contrast(config: &Value) -> Vec<Finding> {
    let light = pairs(config, Color::WHITE);
    let mut dark = match config.get("dark") {
        Some(overrides) => pairs(&overlaid(config, overrides), Color::BLACK),
        None => Vec::new(),
    };
    dark.retain(|pair| !light.contains(pair));
    let both = [(Mode::Light, light), (Mode::Dark, dark)].into_iter();
    let pairs = both.flat_map(|(mode, pairs)| pairs.into_iter().map(move |pair| (mode, pair)));
    pairs
        .filter(|(_, pair)| pair.ratio < MIN_CONTRAST)
        .map(|(mode, pair)| Finding::on_contrast(mode, pair))
        .collect()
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
