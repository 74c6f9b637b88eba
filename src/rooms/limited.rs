//! Which of the themes that a group's edits choose are limited editions, and who may have them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::edit::RoomEdit;
use crate::model::{AppUser, TemplateId};
use crate::store::{Result, Transaction};

/// For each limited edition, those of the group's users who have a claim to it.
pub(super) struct Limited(HashMap<TemplateId, HashSet<AppUser>>);

impl Limited {
    /// Never from a cache, so that an edition or a claim counts on every node once it is answered.
    pub async fn read(transaction: &Transaction, edits: &[Arc<RoomEdit>]) -> Result<Self> {
        let chosen: HashSet<_> = edits.iter().filter_map(|edit| edit.theme).collect();
        let mut owners = HashMap::new();
        for edition @ (id, _) in transaction.claimed_of(&Vec::from_iter(chosen)).await? {
            let choosing = edits.iter().filter(|edit| edit.theme == Some(id));
            let users = Vec::from_iter(choosing.filter_map(|edit| edit.user.as_ref()));
            let claims = transaction.claims_among(edition, &users).await?;
            owners.insert(id, claims.into_iter().map(|claim| claim.user).collect());
        }
        Ok(Self(owners))
    }

    pub fn allows(&self, theme: TemplateId, user: Option<&AppUser>) -> bool {
        self.0.get(&theme).is_none_or(|owners| user.is_some_and(|user| owners.contains(user)))
    }
}
