//! A live revision with all that is needed to render it, or to check a room's overrides against it.

use std::sync::Arc;

use super::error::Result;
use super::listing::public_set;
use crate::memory::{tree_cost, with_trees};
use crate::model::{Config, PublicSet, Version};
use crate::store::Store;
use crate::templates::schemas::Schema;
use crate::templates::{History, Schemas};

pub struct LiveTheme {
    pub version: Version,
    /// As it is stored, but for the values whose files are taken down.
    pub config: Config,
    /// What `config` takes as a tree.
    pub tree_cost: usize,
    pub schema: Arc<Schema>,
    pub files: Arc<PublicSet>,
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
        Ok(Self { version, config, tree_cost, schema, files })
    }

    /// About the memory that it takes. Its schema is shared.
    pub(super) fn bytes(&self) -> usize {
        self.config.as_str().len() + self.files.bytes()
    }
}
