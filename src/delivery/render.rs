//! A revision as JSON or CSS, with a URL for each file that it names.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::error::Result;
use super::files::{ThemeFile, describe};
use super::manifest::Manifest;
use super::rendered::Rendered;
use super::urls::{asset_url, folder_url};
use crate::memory::{tree_cost, with_trees};
use crate::model::{AssetPath, Config, PublicSet, Revision, TemplateId, replace_references};
use crate::templates::schemas::Schema;
use crate::theme::css;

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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    Json,
    Css,
}

/// The tree, and what may be written from it: at worst, all of the text again for each value.
pub(super) fn cost(config: &Config, manifest: &Manifest) -> usize {
    let text = config.as_str();
    let values = 1 + text.matches(',').count();
    let output = values.saturating_mul(text.len()).min(LARGEST_OUTPUT);
    tree_cost(text) + output + PER_MANIFEST_BYTE * manifest.bytes()
}

pub(super) async fn render(
    schema: Arc<Schema>,
    (id, revision): (TemplateId, Revision),
    (config, manifest): (Config, Arc<Manifest>),
    format: Format,
    origin: String,
) -> Result<Rendered> {
    with_trees(cost(&config, &manifest), move || {
        let urls = urls(&origin, id, &manifest.set);
        let (mut config, url_of) = (config.to_value()?, |path: &AssetPath| urls.get(path).cloned());
        manifest.set.leave_out_taken_down(&mut config);
        schema.resolve_colors(&mut config);
        let rendered = Rendered::from(|out| match format {
            Format::Css => css::write_stylesheet(out, &config, schema.is_chat_room(), &url_of),
            Format::Json => {
                replace_references(&mut config, &url_of);
                let files = describe(&manifest, &urls);
                Ok(serde_json::to_writer(out, &Theme { id, revision, config, files })?)
            }
        })?;
        Ok(Rendered { expires: manifest.expires, ..rendered })
    })
    .await?
}

/// Files come last, since `asset:a.png/` names a file if there is one.
fn urls(origin: &str, id: TemplateId, set: &PublicSet) -> HashMap<AssetPath, String> {
    let folders = set.folders.iter().map(|it| (it.clone(), folder_url(origin, id, set.id, it)));
    let files = set.files.iter().map(|file| (file.path.clone(), asset_url(origin, id, file)));
    folders.chain(files).collect()
}
