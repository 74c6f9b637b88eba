//! A live revision with all that is needed to render it, or to check a room's overrides against it.

use std::sync::Arc;

use serde_json::Value;

use super::error::Result;
use super::listing::public_set;
use crate::memory::{tree_cost, with_trees};
use crate::model::{Config, PublicSet, Version};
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

    /// About the memory that it takes. Its schema is shared.
    pub(super) fn bytes(&self) -> usize {
        let tree = if self.tree.is_some() { self.tree_cost } else { 0 };
        self.config.as_str().len() + tree + self.files.bytes()
    }
}
