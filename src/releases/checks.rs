//! Advice before publishing. None of it blocks a release.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::findings::{self, Finding};
use crate::memory::{Room, Sizes, tree_cost, with_trees};
use crate::model::{Asset, AssetPath, Named, PublicSet, Revision, TemplateId};
use crate::store::Store;
use crate::templates::schemas::Schema;
use crate::templates::{self, Templates};
use crate::theme::css::name_clashes;
use crate::theme::design_tokens;
use crate::theme::legibility::faint_texts;
use crate::theme::overrides::Customizable;
use crate::theme::unshown::unshown_files;

/// The configs and the lists of files that are being checked.
static CHECKS: Room = Room::new(Sizes { free: 64 << 10, medium: 1 << 20, lane: 8 << 20 });
const BYTES_PER_FILE: usize = 512;
const MAX_FINDINGS: usize = 1000;

#[derive(Serialize, ToSchema)]
pub struct Checks {
    pub revision: i64,
    /// False if the template's schema does not say which colours are text.
    pub contrast_checked: bool,
    /// The first 1,000, in the order of their kinds.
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

pub(super) async fn run(
    store: &Store,
    Templates { history, schemas, .. }: &Templates,
    id: TemplateId,
    revision: Option<Revision>,
) -> Result<Checks, templates::Error> {
    let revision = history.resolve(id, revision).await?;
    let schema = schemas.of_template(id).await?;
    let config_bytes = history.state(id, revision).await?.config.as_str().len();
    let files = store.count_assets(id, revision).await?;
    let _turn = CHECKS.turn(config_bytes + files * BYTES_PER_FILE).await?;
    let config = history.state(id, revision).await?.config;
    let assets = store.all_assets(id, revision).await?;
    // The config, its dark copy or the hashes of its names, and the paths.
    let cost = 3 * tree_cost(config.as_str()) + files * BYTES_PER_FILE;
    let check = move || Ok(Checks::of(revision, &schema, config.to_value()?, assets));
    with_trees(cost, check).await?
}

impl Checks {
    pub fn of(revision: Revision, schema: &Schema, mut config: Value, assets: Vec<Asset>) -> Self {
        let (mut public, mut private) = PublicSet::divide(Named::by(&config), assets);
        let taken_down = Vec::from_iter(public.files.extract_if(.., |file| file.is_taken_down));
        private.retain(|file| !file.is_taken_down);
        let (mut hidden, mut faint, mut unshown) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(layout) = &schema.layout {
            hidden = Customizable::of(&config).hidden_in_dark(&config);
            schema.resolve_colors(&mut config);
            faint = faint_texts(layout, &config);
            unshown = unshown_files(layout, &config, &public.files);
        }
        let (clashes, more_clashes) = name_clashes(&config, schema.is_chat_room());
        // A tokens file does its work without being named.
        let is_unused =
            |file: &&Asset| !(schema.is_chat_room() && design_tokens::is_read(file.path.as_str()));
        let mut all = (taken_down.iter().map(findings::taken_down))
            .chain(faint.into_iter().map(findings::faint))
            .chain(hidden.into_iter().map(findings::hidden_in_dark))
            .chain(unshown.into_iter().map(findings::unshown))
            .chain(clashes.into_iter().map(findings::clash))
            .chain(public.files.iter().chain(&private).filter_map(findings::heavy))
            .chain(private.iter().filter(is_unused).map(findings::unused));
        let findings = all.by_ref().take(MAX_FINDINGS).collect();
        Self {
            revision,
            contrast_checked: schema.is_chat_room(),
            findings,
            omitted: all.count() + more_clashes,
            download: FileList::of(&public.files),
            private: FileList::of(&private),
        }
    }
}
