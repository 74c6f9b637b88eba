//! What each `Idempotency-Key` led to. A record is written in the transaction of its effect.

use std::collections::HashMap;

use sea_orm::EntityTrait;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::entities::idempotency_key;
use super::error::is_duplicate;
use super::{Error, Store, Transaction};
use crate::model::{Idempotency, JobId, Problem, Result, Revision, Sha256, TemplateId, Timestamp};

pub struct Recorded {
    request: Sha256,
    outcome: String,
}

impl Recorded {
    /// Fails if the key is now being used for another request.
    pub fn outcome_for<T: DeserializeOwned>(&self, asked: Idempotency) -> super::Result<T> {
        match asked.request == self.request {
            true => Ok(serde_json::from_str(&self.outcome)?),
            false => Err(Error::KeyTaken),
        }
    }
}

/// Enough to rebuild the first answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Created(TemplateId),
    Edited { revision: Revision, changed: bool },
    EditedSeveral(Vec<(TemplateId, Revision)>),
    Job(JobId),
}

#[derive(Clone, Debug)]
pub struct KeyRecord {
    pub idempotency: Idempotency,
    pub outcome: Outcome,
}

impl KeyRecord {
    /// The recorded outcome, unless the key is now being used for another request.
    pub fn repeat_for(&self, asked: &Idempotency) -> Result<Outcome> {
        asked.check_repeats(self.idempotency.request).map(|()| self.outcome.clone())
    }
}

impl Store {
    pub async fn key_records(&self, keys: &[Sha256]) -> Result<HashMap<Sha256, KeyRecord>> {
        if keys.is_empty() {
            return Ok(HashMap::new());
        }
        let (list, values) = self.reader.list(1, keys);
        let sql = format!("SELECT key, request, outcome FROM idempotency_keys WHERE key IN {list}");
        let rows: Vec<(Sha256, Sha256, String)> = self.reader.tuples(&sql, values).await?;
        let record = |(key, request, outcome): (_, _, String)| {
            let outcome = serde_json::from_str(&outcome).map_err(Problem::internal)?;
            Ok((key, KeyRecord { idempotency: Idempotency { key, request }, outcome }))
        };
        rows.into_iter().map(record).collect()
    }

    /// What this request led to before, if it is a repeat.
    pub async fn earlier_outcome(&self, asked: Option<&Idempotency>) -> Result<Option<Outcome>> {
        let Some(asked) = asked else { return Ok(None) };
        let records = self.key_records(&[asked.key]).await?;
        records.get(&asked.key).map(|record| record.repeat_for(asked)).transpose()
    }

    /// What the request that first succeeded with this key has left.
    pub async fn recorded(&self, key: Sha256) -> super::Result<Option<Recorded>> {
        let row = idempotency_key::Entity::find_by_id(key).one(&self.reader).await?;
        Ok(row.map(|row| Recorded { request: row.request, outcome: row.outcome }))
    }
}

impl Transaction {
    /// Commits, and records `outcome` for a repeat of the request to be answered from. If the key
    /// has a record already, nothing is written and the error is [`Error::KeyTaken`].
    pub async fn commit_once(
        self,
        key: Option<Idempotency>,
        outcome: &impl Serialize,
    ) -> super::Result<()> {
        if let Some(Idempotency { key, request }) = key {
            let (outcome, created_at) = (serde_json::to_string(outcome)?, Timestamp::now());
            let row = idempotency_key::Model { key, request, outcome, created_at };
            match self.insert_all::<idempotency_key::ActiveModel>(vec![row]).await {
                Err(error) if is_duplicate(&error) => return Err(Error::KeyTaken),
                inserted => inserted?,
            }
        }
        self.commit().await
    }

    /// Returns false if one of the keys is taken. The transaction must then be dropped.
    pub(super) async fn record_keys(&self, records: &[KeyRecord]) -> Result<bool> {
        let created_at = Timestamp::now();
        let row = |KeyRecord { idempotency, outcome }: &KeyRecord| {
            let outcome = serde_json::to_string(outcome).map_err(Problem::internal)?;
            Ok(idempotency_key::Model {
                key: idempotency.key,
                request: idempotency.request,
                outcome,
                created_at,
            })
        };
        let rows = records.iter().map(row).collect::<Result<_>>()?;
        match self.insert_all::<idempotency_key::ActiveModel>(rows).await {
            Err(error) if is_duplicate(&error) => Ok(false),
            inserted => Ok(inserted.map(|()| true)?),
        }
    }
}
