//! Reads and writes a whole group of claims in one statement.
//!
//! This is plain SQL. The users travel as one JSON list, so that a statement is prepared once for
//! groups of any size, and nothing is bound for each of them.

use sea_orm::{ConnectionTrait, EntityTrait, Value};

use super::connection::Connection;
use super::entities::claim::{Entity, Model};
use super::{Error, Recorded, Result, Store, Transaction};
use crate::model::{AppUser, Claim, Stamp, TemplateId};

/// `CROSS JOIN` keeps the list outermost.
const FIND_ON_SQLITE: &str =
    "SELECT claims.* FROM json_each($2) CROSS JOIN claims ON holder = value AND template = $1";
/// A new edition is in no statistics. Given `template = $1`, the planner would expect few rows, and
/// read all of its claims for each user. A comparison of rows can use only the index by holder.
const FIND_ON_POSTGRES: &str = "SELECT found.*
    FROM json_array_elements_text(CAST($2 AS json)), LATERAL (
        SELECT * FROM claims
        WHERE holder = value AND (holder, template) BETWEEN (value, $1) AND (value, $1) LIMIT 1
    ) AS found";

const TAKE_STOCK: &str = "UPDATE editions SET claimed = $3, stamp = $4, is_restocked = false
    WHERE template = $1 AND claimed = $2 - 1 AND stock >= $3";
/// `OR FAIL` spares it a journal of the pages that it changes. A failure ends the transaction.
const INSERT_ON_SQLITE: &str = "INSERT OR FAIL INTO claims (template, number, holder, claimed_at)
    SELECT $1, $2 + key, value, $4 FROM json_each($3)";
const INSERT_ON_POSTGRES: &str = "INSERT INTO claims (template, number, holder, claimed_at)
    SELECT $1, $2 + ordinality - 1, value, $6
    FROM taken, json_array_elements_text(CAST($5 AS json)) WITH ORDINALITY";

impl From<Model> for Claim {
    fn from(Model { template, number, holder, claimed_at }: Model) -> Self {
        Self { template, user: AppUser::from_stored(holder), number, claimed_at }
    }
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// The claims that these users have, in an edition that has `claimed` in all.
    pub async fn claims_among(
        &self,
        (id, claimed): (TemplateId, i64),
        users: &[&AppUser],
    ) -> Result<Vec<Claim>> {
        let Some(magnitude) = claimed.checked_ilog2() else { return Ok(Vec::new()) };
        let sql = match self.is_postgres() {
            // A plan made for a tiny table reads all of it, and would be kept until the next
            // `ANALYZE`. With a text of its own, it is made again whenever the edition doubles.
            true => &format!("{FIND_ON_POSTGRES} /* {magnitude} */"),
            false => FIND_ON_SQLITE,
        };
        let find = self.statement(sql, [id.into(), serde_json::to_string(users)?.into()]);
        let rows = Entity::find().from_raw_sql(find).all(self).await?;
        Ok(rows.into_iter().map(Claim::from).collect())
    }
}

impl Store {
    pub async fn claims_among(
        &self,
        edition: (TemplateId, i64),
        users: &[&AppUser],
    ) -> Result<Vec<Claim>> {
        self.reader.claims_among(edition, users).await
    }
}

impl Transaction {
    /// Takes stock for the next claims of one edition, which were made at one moment, and writes
    /// them with their keys' records. After an error the transaction must be dropped.
    pub async fn add_claims(&self, claims: &[&Claim], keys: Vec<Recorded>) -> Result<()> {
        let (Some(first), Some(last)) = (claims.first(), claims.last()) else { return Ok(()) };
        let (id, from): (Value, Value) = (first.template.into(), first.number.into());
        let stock = [id.clone(), from.clone(), last.number.into(), Stamp::generate().into()];
        let users = serde_json::to_string(&Vec::from_iter(claims.iter().map(|it| &it.user)))?;
        let rows = [users.into(), first.claimed_at.into()];

        let written = if self.is_postgres() {
            // One round trip less, while other nodes wait for the row.
            let sql = format!("WITH taken AS ({TAKE_STOCK} RETURNING 1) {INSERT_ON_POSTGRES}");
            self.rows_changed(&sql, stock.into_iter().chain(rows)).await?
        } else {
            let taken = self.rows_changed(TAKE_STOCK, stock).await?;
            taken * self.rows_changed(INSERT_ON_SQLITE, [id, from].into_iter().chain(rows)).await?
        };
        if written != claims.len() as u64 {
            return Err(Error::Fault("an edition's stock changed under its lock".into()));
        }
        self.record(keys).await
    }

    async fn rows_changed(
        &self,
        sql: &str,
        values: impl IntoIterator<Item = Value>,
    ) -> Result<u64> {
        Ok(self.execute_raw(self.statement(sql, values)).await?.rows_affected())
    }
}
