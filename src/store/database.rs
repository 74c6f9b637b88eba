//! The handle through which every query runs. The other files here add the queries to it.

use std::sync::Arc;

use sea_orm::{ConnectionTrait, SqliteTransactionMode, TransactionOptions, TransactionTrait};

use super::connection::{Connection, Transaction, in_time};
use super::error::Result;
use super::pool::Pool;
use super::postgres::TAKES_WRITES;
use super::sightings::Sightings;
use crate::model::Timestamp;

#[derive(Clone)]
pub struct Store {
    pub(super) reader: Connection<Pool>,
    /// The same pool on PostgreSQL. On SQLite one connection, so that writers queue fairly.
    pub(super) writer: Connection<Pool>,
    pub(super) sightings: Arc<Sightings>,
}

impl Store {
    /// Begins a transaction that will write. On SQLite it takes the write lock at once.
    pub async fn begin(&self) -> Result<Transaction> {
        let turn = self.writer.0.turn().await?;
        Ok(self.begin_out_of_turn().await?.during(turn))
    }

    /// For a short transaction that locks no template, and that another one may be waiting for.
    pub(super) async fn begin_out_of_turn(&self) -> Result<Transaction> {
        let options = TransactionOptions {
            sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate),
            ..TransactionOptions::default()
        };
        Ok(self.writer.wrap(in_time(self.writer.0.current().begin_with_options(options)).await?))
    }

    /// Begins a transaction that sets the deployment up: a migration, a restore, or the first
    /// start. Such transactions run one at a time, and wait for each other for minutes.
    pub(super) async fn begin_setup(&self) -> Result<Transaction> {
        const ONE_AT_A_TIME: &str = "SET LOCAL lock_timeout = '10min'; SELECT pg_advisory_xact_lock(hashtext('themekeep migrations'))";
        let transaction = self.begin().await?;
        if !self.is_embedded() {
            transaction.0.execute_unprepared(ONE_AT_A_TIME).await?;
        }
        Ok(transaction)
    }

    /// False while the database answers, but is read-only.
    pub async fn takes_writes(&self) -> Result<bool> {
        let sql =
            if self.is_embedded() { "SELECT count(*) > 0 FROM deployment" } else { TAKES_WRITES };
        let row = self.reader.query_one_raw(self.reader.statement(sql, [])).await?;
        Ok(row.map(|row| row.try_get_by_index(0)).transpose()? == Some(true))
    }

    /// What the database's clock reads.
    pub async fn now(&self) -> Result<Timestamp> {
        self.reader.now().await
    }

    pub fn is_embedded(&self) -> bool {
        !self.reader.is_postgres()
    }
}
