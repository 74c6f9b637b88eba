//! A revision, or a room's look, as JSON, CSS or design tokens, with a URL for each file that it names.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::error::{Error, Result};
use super::files::{ThemeFile, describe};
use super::live_theme::LiveTheme;
use super::manifest::Manifest;
use super::rendered::Rendered;
use super::urls::{asset_url, folder_url};
use crate::memory::{count_values, with_trees};
use crate::model::{
    AssetPath, Config, PictureId, PublicSet, RoomPicture, TemplateId, Version, replace_references,
};
use crate::theme::{css, design_tokens};

/// About the most that a stylesheet takes compressed.
const LARGEST_OUTPUT: usize = 16 << 20;
/// How many times the size of a manifest its URLs and descriptions take.
const PER_MANIFEST_BYTE: usize = 4;

#[derive(Serialize, ToSchema)]
pub struct Theme {
    pub id: TemplateId,
    pub revision: i64,
    /// With a URL in place of each `asset:` string.
    #[schema(value_type = Config)]
    pub config: Value,
    /// Every public file, by its URL.
    pub files: BTreeMap<String, ThemeFile>,
}

/// A room's look: its theme's id and revision, which are null if it has none that is live.
#[derive(Default, Serialize, ToSchema)]
pub struct Look {
    #[schema(required)]
    id: Option<TemplateId>,
    #[schema(required)]
    revision: Option<i64>,
    /// With the room's overrides, and a URL in place of each `asset:` string.
    #[schema(value_type = Config)]
    config: Map<String, Value>,
    /// The theme's public files and the room's pictures, by their URLs.
    files: BTreeMap<String, ThemeFile>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    Json,
    Css,
    Tokens,
}

impl Format {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json | Self::Tokens => "application/json",
            Self::Css => "text/css; charset=utf-8",
        }
    }
}

/// What is rendered of a theme.
pub struct Outfit<F> {
    /// Gives the config, in the form in which it is stored.
    pub config: F,
    /// The most that this adds to the theme's own.
    pub added_bytes: usize,
    /// A room's pictures, with their URLs.
    pub pictures: Vec<(RoomPicture, String)>,
}

pub trait Dress: FnOnce(&LiveTheme) -> serde_json::Result<Value> + Send + 'static {}
impl<F: FnOnce(&LiveTheme) -> serde_json::Result<Value> + Send + 'static> Dress for F {}

/// The theme as it is.
pub(super) fn plain() -> Outfit<impl Dress> {
    Outfit { config: LiveTheme::to_value, added_bytes: 0, pictures: Vec::new() }
}

/// The tree, and what may be written from it. A stylesheet may repeat all the text for each value.
pub(super) fn cost(theme: &LiveTheme, manifest: &Manifest, format: Format, added: usize) -> usize {
    let text = theme.config.as_str();
    let copies = if format == Format::Css { 1 + count_values(text.as_bytes()) } else { 2 };
    let output = copies.saturating_mul(text.len() + added).min(LARGEST_OUTPUT);
    let trees = if format == Format::Tokens { design_tokens::TREES_TO_WRITE } else { 1 };
    trees * theme.tree_cost + output + PER_MANIFEST_BYTE * manifest.bytes()
}

pub(super) async fn render(
    (theme, manifest): (Arc<LiveTheme>, Arc<Manifest>),
    Outfit { config, added_bytes, mut pictures }: Outfit<impl Dress>,
    format: Format,
    origin: String,
) -> Result<Rendered> {
    if format == Format::Tokens && !theme.schema.is_chat_room() {
        return Err(Error::NoTokens);
    }
    with_trees(cost(&theme, &manifest, format, added_bytes), move || {
        let (Version { id, revision, .. }, mut config) = (theme.version, config(&theme)?);
        if !pictures.is_empty() {
            let named = PictureId::named_by(&config);
            pictures.retain(|(picture, _)| named.contains(&picture.id));
        }
        let mut urls = urls(&origin, id, &manifest.set);
        urls.extend(pictures.iter().map(|(picture, url)| (picture.id.path(), url.clone())));
        let url_of = |path: &AssetPath| urls.get(path).cloned();
        theme.schema.resolve_colors(&mut config);
        let rendered = Rendered::from(|out| match format {
            Format::Css => {
                css::write_stylesheet(out, &config, theme.schema.is_chat_room(), &url_of)
            }
            Format::Tokens => {
                let layout = theme.schema.layout.as_ref();
                layout.map_or(Ok(()), |layout| design_tokens::write(out, layout, config))
            }
            Format::Json => {
                replace_references(&mut config, &url_of);
                let mut files = describe(&manifest, &urls);
                files.extend(pictures.into_iter().map(|(picture, url)| (url, picture.into())));
                Ok(serde_json::to_writer(out, &Theme { id, revision, config, files })?)
            }
        })?;
        Ok(Rendered { expires: manifest.expires, ..rendered })
    })
    .await?
}

/// The look of a room with no live theme.
pub(super) fn bare_look(format: Format) -> Result<Rendered> {
    Ok(Rendered::from(|out| match format {
        Format::Css => css::write_stylesheet(out, &Map::new().into(), false, &|_| None),
        Format::Tokens => out.write_all(b"{}"),
        Format::Json => Ok(serde_json::to_writer(out, &Look::default())?),
    })?)
}

/// Files come last, since `asset:a.png/` names a file if there is one.
fn urls(origin: &str, id: TemplateId, set: &PublicSet) -> HashMap<AssetPath, String> {
    let folders = set.folders.iter().map(|it| (it.clone(), folder_url(origin, id, set.id, it)));
    let files = set.files.iter().map(|file| (file.path.clone(), asset_url(origin, id, file)));
    folders.chain(files).collect()
}
