//! The one row that stands for the whole deployment.

use std::time::Duration;

use sea_orm::sea_query::LockType;
use sea_orm::{EntityTrait, QuerySelect, Set};
use uuid::Uuid;

use super::entities::deployment;
use super::{Error, Result, Store, Transaction};

const LONGEST_MARKING: Duration = Duration::from_secs(300);

/// Ties a database to its object store.
pub struct Deployment {
    pub id: Uuid,
    pub store_marked: bool,
}

impl Store {
    /// Runs `mark`, and notes that the store is marked if it succeeds. Until that is noted, it runs
    /// while no other node's can; from then on, nothing is locked or written.
    pub async fn mark_store<E: From<Error>>(
        &self,
        mark: impl AsyncFnOnce(Deployment) -> Result<(), E>,
    ) -> Result<(), E> {
        let seen = deployment::Entity::find().one(&self.reader).await.map_err(Error::from)?;
        if let Some(deployment::Model { id, store_marked: true, .. }) = seen {
            return mark(Deployment { id, store_marked: true }).await;
        }
        let transaction = self.begin_setup().await?;
        transaction.allow_pauses(LONGEST_MARKING).await?;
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
    /// Gives a new database its row.
    pub(super) async fn name_deployment(&self) -> Result<()> {
        if deployment::Entity::find().one(self).await?.is_none() {
            let (id, store_marked) = (Set(Uuid::new_v4()), Set(false));
            let row = deployment::ActiveModel { id, store_marked, ..Default::default() };
            deployment::Entity::insert(row).exec_without_returning(self).await?;
        }
        Ok(())
    }

    /// Keeps every other transaction that calls this waiting, until this one ends.
    pub(super) async fn lock_deployment(&self) -> Result<deployment::Model> {
        let row = deployment::Entity::find().lock(LockType::NoKeyUpdate).one(self).await?;
        row.ok_or_else(|| Error::Fault("the deployment table is empty".into()))
    }
}
