//! The config with which a variant begins, and its tie to its parent.

use serde_json::{Value, json};

use super::{History, Limits, Result, Template};
use crate::memory::{tree_cost, with_trees};
use crate::merge::{self, Own, Patch};
use crate::model::{Config, Lineage, ParentRevision, TemplateId};
use crate::store::{self, LineageWrite, ParentFence, Transaction};

pub(super) struct NewVariant {
    pub config: Config,
    pub lineage: Lineage,
    fence: ParentFence,
}

impl NewVariant {
    pub async fn of(
        parent: &Template,
        patch: Option<Config>,
        history: &History,
        limits: Limits,
    ) -> Result<Self> {
        let (theirs, patch) =
            (parent.config.clone(), patch.unwrap_or_else(|| Config::from_value(&json!({}))));
        let cost = tree_cost(theirs.as_str()) + 2 * tree_cost(patch.as_str());
        let (config, own) = with_trees(cost, move || on_top_of(&theirs, &patch, limits)).await??;
        let parent = ParentRevision { id: parent.summary.id, revision: parent.summary.revision };
        let fence = ParentFence { parent, stamp: history.stamp(parent.id, parent.revision).await? };
        Ok(Self { config, lineage: Lineage { parent, own }.checked()?, fence })
    }

    pub async fn tie(&self, transaction: &Transaction, id: TemplateId) -> Result<()> {
        if !transaction.keep_parent(self.fence).await? {
            // The database has gone back in time since the parent was read.
            return Err(store::Error::Unreachable.into());
        }
        let parent = self.lineage.parent.id;
        transaction.lock_family(id, parent).await?.admits(id)?;
        transaction.set_parent(id, Some(parent)).await?;
        Ok(transaction.write_lineages(vec![LineageWrite::new(id, 1, Some(&self.lineage))?]).await?)
    }
}

/// All that the patch names is own. The request has no base, so a value that equals the parent's
/// may be one that the parent is only passing through.
fn on_top_of(parent: &Config, patch: &Config, limits: Limits) -> Result<(Config, Own)> {
    let (mut config, patch): (Value, Value) = (parent.to_value()?, patch.to_value()?);
    limits.check_shape(&patch)?;
    let patch = Patch::Merge(patch);
    let (named, changes) = (patch.named(), patch.changes(&config, limits.config));
    let (changes, mut own) = (changes.map_err(|error| limits.failed_patch(error))?, Own::default());
    merge::apply(&mut config, &changes)?;
    own.note(&changes)?;
    named.iter().for_each(|field| own.add(field.as_str()));
    Ok((Config::from_value(&config), own))
}
