//! Making, reading and deleting collections.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Error, Result};
use crate::accounts::Refusal;
use crate::model::{
    Actor, AuditAction, Collection, CollectionName, Idempotency, Page, Visible, Window,
};
use crate::store::Store;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PutCollection {
    /// Stays as it is unless given, and starts as false.
    pub require_review: Option<bool>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredCollection {
    pub is_new: bool,
    pub collection: Collection,
}

#[derive(Clone)]
pub struct Collections {
    pub(super) store: Store,
}

impl Collections {
    pub async fn list(
        &self,
        visible: &Visible,
        window: Window<CollectionName>,
    ) -> Result<Page<Collection>> {
        Ok(self.store.collections(visible, window).await?)
    }

    pub async fn get(&self, name: CollectionName, visible: &Visible) -> Result<Collection> {
        let found = if visible.shows(&name) { self.store.collection(&name).await? } else { None };
        Ok(found.ok_or(Refusal::NoCollection(name))?)
    }

    pub async fn put(
        &self,
        name: CollectionName,
        PutCollection { require_review }: PutCollection,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<StoredCollection> {
        let transaction = self.store.begin().await?;
        let is_new = transaction.add_collection(name.clone()).await?;
        // Only a deletion at this very moment leaves no row.
        let gone = || Refusal::NoCollection(name.clone());
        let before = transaction.lock_collection(&name).await?.ok_or_else(gone)?;
        let after = require_review.unwrap_or(before);
        if is_new || after != before {
            transaction.set_require_review(&name, after).await?;
            let detail = Some(if after { "with review" } else { "without review" }.to_owned());
            transaction.audit(actor, AuditAction::CollectionStored, name.as_str(), detail).await?;
        }
        let collection = transaction.collection(&name).await?.ok_or_else(gone)?;
        let stored = StoredCollection { is_new, collection };
        transaction.commit_once(key, &stored).await?;
        Ok(stored)
    }

    /// Also removes the grants on it.
    pub async fn remove(
        &self,
        name: CollectionName,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        if name.is_default() {
            return Err(Error::DefaultCollection);
        }
        let transaction = self.store.begin().await?;
        if transaction.lock_collection(&name).await?.is_none() {
            return Err(Refusal::NoCollection(name).into());
        }
        if !transaction.remove_collection(&name).await? {
            return Err(Error::CollectionInUse(name));
        }
        transaction.audit(actor, AuditAction::CollectionDeleted, name.as_str(), None).await?;
        Ok(transaction.commit_once(key, &()).await?)
    }
}
