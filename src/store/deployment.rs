//! The one row that stands for the whole deployment.

use sea_orm::sea_query::LockType;
use sea_orm::{EntityTrait, QuerySelect, Set};
use uuid::Uuid;

use super::entities::deployment;
use super::{Error, Result, Store, Transaction};

/// Ties a database to its object store.
pub struct Deployment {
    pub id: Uuid,
    pub store_marked: bool,
}

impl Store {
    pub async fn ping(&self) -> Result<()> {
        Ok(deployment::Entity::find().one(&self.reader).await.map(drop)?)
    }

    /// Runs `mark` while no other node can, and notes that the store is marked if it succeeds.
    pub async fn mark_store<E: From<Error>>(
        &self,
        mark: impl AsyncFnOnce(Deployment) -> Result<(), E>,
    ) -> Result<(), E> {
        let transaction = self.begin().await?;
        let deployment::Model { id, store_marked, .. } = transaction.lock_deployment().await?;
        mark(Deployment { id, store_marked }).await?;
        if !store_marked {
            let marked = deployment::ActiveModel { store_marked: Set(true), ..Default::default() };
            let update = deployment::Entity::update_many().set(marked);
            update.exec(&transaction).await.map_err(Error::from)?;
        }
        Ok(transaction.commit().await?)
    }
}

impl Transaction {
    /// Keeps every other transaction that calls this waiting, until this one ends.
    pub(super) async fn lock_deployment(&self) -> Result<deployment::Model> {
        let row = deployment::Entity::find().lock(LockType::NoKeyUpdate).one(self).await?;
        row.ok_or_else(|| Error::Fault("the deployment table is empty".into()))
    }
}
