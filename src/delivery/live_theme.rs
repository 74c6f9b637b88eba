//! A served revision with all that is needed to render it, or to check a room's overrides against it.

use std::sync::Arc;

use serde_json::Value;

use super::error::{Error, Result};
use super::listing::public_set;
use crate::memory::{tree_cost, with_trees};
use crate::model::{Asset, AssetPath, Config, PublicSet, Sha256, TakenDown, TemplateId, Version};
use crate::store::Store;
use crate::templates::schemas::Schema;
use crate::templates::{History, Schemas};

const SMALL_TREE_BYTES: usize = 256 << 10;

pub struct LiveTheme {
    pub version: Version,
    /// As it is stored, but for the values whose files are taken down.
    pub config: Config,
    /// What `config` takes as a tree.
    pub tree_cost: usize,
    /// Kept if it is small, since each room's edit and look starts from a copy.
    tree: Option<Value>,
    pub schema: Arc<Schema>,
    pub files: Arc<PublicSet>,
}

/// A live theme as a room meets it.
pub struct Offered {
    pub theme: Arc<LiveTheme>,
    /// Rooms that have it keep it, and no other may choose it.
    pub has_ended: bool,
}

impl LiveTheme {
    pub(super) async fn load(
        version @ Version { id, revision, .. }: Version,
        (store, history, schemas): (&Store, &History, &Schemas),
    ) -> Result<Self> {
        let files = Arc::new(public_set(store, history, (id, revision)).await?);
        let schema = schemas.of_template(id).await?;
        let mut config = history.state(id, revision).await?.config;
        let tree_cost = tree_cost(config.as_str());
        if files.files.iter().any(|file| file.is_taken_down) {
            let files = files.clone();
            let without = move || {
                let mut tree = config.to_value()?;
                files.leave_out_taken_down(&mut tree);
                Ok::<_, serde_json::Error>(Config::from_value(&tree))
            };
            config = with_trees(tree_cost, without).await??;
        }
        let tree = (tree_cost <= SMALL_TREE_BYTES).then(|| config.to_value()).transpose()?;
        Ok(Self { version, config, tree_cost, tree, schema, files })
    }

    /// Only inside `memory::with_trees`.
    pub fn to_value(&self) -> serde_json::Result<Value> {
        self.tree.clone().map_or_else(|| self.config.to_value(), Ok)
    }

    /// What the URL of an image would lead to, if this were the only release.
    pub fn image(&self, sha256: Sha256) -> Result<&Asset> {
        let is_it =
            |file: &&Asset| file.sha256 == sha256 && file.content_type.starts_with("image/");
        served(self.files.files.iter().find(is_it))
    }

    /// The same for a file's URL, which has the hash of any of the files, or of the set.
    pub fn file(&self, id: TemplateId, beside: Sha256, path: &AssetPath) -> Result<&Asset> {
        let PublicSet { id: set, files, .. } = &*self.files;
        let is_here = *set == beside || files.iter().any(|file| file.sha256 == beside);
        let file = files.iter().find(|file| file.path == *path);
        served(file.filter(|_| is_here && id == self.version.id))
    }

    /// About the memory that it takes. Its schema is shared.
    pub(super) fn bytes(&self) -> usize {
        let tree = if self.tree.is_some() { self.tree_cost } else { 0 };
        self.config.as_str().len() + tree + self.files.bytes()
    }
}

fn served(file: Option<&Asset>) -> Result<&Asset> {
    let file = file.ok_or(Error::NoFile)?;
    if file.is_taken_down { Err(TakenDown.into()) } else { Ok(file) }
}
