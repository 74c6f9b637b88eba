//! A revision as JSON or CSS, with a URL for each file that it names.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::error::Result;
use super::rendered::Rendered;
use crate::memory::{tree_cost, with_trees};
use crate::model::{
    Asset, AssetPath, Config, Revision, TemplateId, named_files, replace_references,
};
use crate::store::Store;
use crate::theme::{self, css};

const URL_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
/// About the most that a stylesheet takes compressed.
const LARGEST_OUTPUT: usize = 16 << 20;

#[derive(Serialize, ToSchema)]
pub struct Theme {
    pub id: TemplateId,
    pub revision: i64,
    /// With a URL in place of each `asset:` string.
    #[schema(value_type = Config)]
    pub config: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    Json,
    Css,
}

/// The path follows the hash so that a Lottie's relative links to its images resolve.
pub fn asset_url(origin: &str, id: TemplateId, asset: &Asset) -> String {
    let path = utf8_percent_encode(asset.path.as_str(), URL_PATH);
    format!("{origin}/themes/{id}/files/{}/{path}", asset.sha256)
}

pub(super) fn may_name_files(config: &Config) -> bool {
    config.as_str().contains("\"asset:")
}

/// The tree, and what may be written from it: at worst, all of the text again for each value.
pub(super) fn cost(config: &Config) -> usize {
    let text = config.as_str();
    let values = 1 + text.matches(',').count();
    tree_cost(text) + values.saturating_mul(text.len()).min(LARGEST_OUTPUT)
}

pub(super) async fn render(
    store: &Store,
    (id, revision): (TemplateId, Revision),
    config: Config,
    format: Format,
    origin: &str,
) -> Result<Rendered> {
    let spans = store.asset_spans(id, &files_named(config.clone()).await?, revision).await?;
    let urls: HashMap<AssetPath, String> = (spans.into_iter())
        .map(|span| (span.asset.path.clone(), asset_url(origin, id, &span.asset)))
        .collect();
    let is_chat_room = format == Format::Css && theme::applies_to(&store.summary(id).await?.schema);
    with_trees(cost(&config), move || {
        let (mut config, url_of) = (config.to_value()?, |path: &AssetPath| urls.get(path).cloned());
        Ok(Rendered::from(|out| match format {
            Format::Css => css::write_stylesheet(out, &config, is_chat_room, &url_of),
            Format::Json => {
                replace_references(&mut config, &url_of);
                Ok(serde_json::to_writer(out, &Theme { id, revision, config })?)
            }
        })?)
    })
    .await?
}

async fn files_named(config: Config) -> Result<Vec<AssetPath>> {
    if !may_name_files(&config) {
        return Ok(Vec::new());
    }
    let cost = tree_cost(config.as_str());
    with_trees(cost, move || Ok(Vec::from_iter(named_files(&config.to_value()?)))).await?
}
