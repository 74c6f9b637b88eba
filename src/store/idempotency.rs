//! What each `Idempotency-Key` led to. A record is written in the transaction of its effect.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::entities::idempotency_key;
use super::error::is_duplicate;
use super::{Store, Transaction};
use crate::model::{Idempotency, JobId, Problem, Result, Revision, Sha256, TemplateId, Timestamp};

const KEPT_FOR: Duration = Duration::from_secs(24 * 3600);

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

    /// In small steps, so that no edit waits long behind it.
    pub(super) async fn remove_expired_keys(&self) -> Result<()> {
        let sql = "DELETE FROM idempotency_keys WHERE key IN (SELECT key FROM idempotency_keys WHERE created_at < $1 LIMIT 1000)";
        let oldest = Timestamp::now() - KEPT_FOR;
        while self.writer.run(sql, [oldest.into()]).await? > 0 {}
        Ok(())
    }
}

impl Transaction {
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
