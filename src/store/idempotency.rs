//! What each `Idempotency-Key` led to. A record is written in the transaction of its effect.

use std::collections::HashSet;

use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::connection::padded;
use super::entities::idempotency_key::{ActiveModel, Column, Entity, Model};
use super::error::is_duplicate;
use super::{Connection, Error, Result, Store, Transaction};
use crate::model::{Idempotency, Sha256, Timestamp};

#[derive(Clone, Debug)]
pub struct Recorded(Model);

impl Recorded {
    /// `outcome` is enough to give the first answer again.
    pub fn new(
        Idempotency { key, request }: Idempotency,
        outcome: &impl Serialize,
    ) -> Result<Self> {
        let outcome = serde_json::to_string(outcome)?;
        Ok(Self(Model { key, request, outcome, created_at: Timestamp::now() }))
    }

    pub(super) fn key(&self) -> Sha256 {
        self.0.key
    }

    /// Fails if the key is now being used for another request.
    pub fn outcome_for<T: DeserializeOwned>(&self, asked: Idempotency) -> Result<T> {
        match asked.request == self.0.request {
            true => Ok(serde_json::from_str(&self.0.outcome)?),
            false => Err(Error::KeyTaken),
        }
    }
}

impl Store {
    /// What the request that first succeeded with this key has left.
    pub async fn recorded(&self, key: Sha256) -> Result<Option<Recorded>> {
        Ok(Entity::find_by_id(key).one(&self.reader).await?.map(Recorded))
    }

    pub async fn taken_keys(&self, keys: &[Sha256]) -> Result<HashSet<Sha256>> {
        self.reader.taken_keys(keys).await
    }
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// Those of `keys` that have a record.
    pub async fn taken_keys(&self, keys: &[Sha256]) -> Result<HashSet<Sha256>> {
        if keys.is_empty() {
            return Ok(HashSet::new());
        }
        let query = Entity::find()
            .select_only()
            .column(Column::Key)
            .filter(Column::Key.is_in(padded(keys)));
        Ok(query.into_tuple().all(self).await?.into_iter().collect())
    }
}

impl Transaction {
    /// Commits, and records `outcome` for a repeat of the request to be answered from. If the key
    /// has a record already, nothing is written and the error is [`Error::KeyTaken`].
    pub async fn commit_once(
        self,
        key: Option<Idempotency>,
        outcome: &impl Serialize,
    ) -> Result<()> {
        self.record(key.map(|key| Recorded::new(key, outcome)).transpose()?).await?;
        self.commit().await
    }

    /// After [`Error::KeyTaken`], the transaction must be dropped.
    pub(super) async fn record(&self, records: impl IntoIterator<Item = Recorded>) -> Result<()> {
        let mut rows = Vec::from_iter(records.into_iter().map(|record| record.0));
        // In one order, so that two transactions with the same keys cannot wait for each other.
        rows.sort_unstable_by_key(|row| row.key.0);
        match self.insert_all::<ActiveModel>(rows).await {
            Err(error) if is_duplicate(&error) => Err(Error::KeyTaken),
            inserted => Ok(inserted?),
        }
    }
}
