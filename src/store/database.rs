//! The handle through which every query runs. The other files here add the queries to it.

use sea_orm::{DatabaseConnection, SqliteTransactionMode, TransactionOptions, TransactionTrait};

use super::connection::{Connection, Transaction, in_time};
use super::error::Result;

#[derive(Clone)]
pub struct Store {
    pub(super) reader: Connection<DatabaseConnection>,
    /// The same pool on PostgreSQL. On SQLite one connection, so that writers queue fairly.
    pub(super) writer: Connection<DatabaseConnection>,
}

impl Store {
    /// Begins a transaction that will write. On SQLite it takes the write lock at once.
    pub async fn begin(&self) -> Result<Transaction> {
        let options = TransactionOptions {
            sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate),
            ..TransactionOptions::default()
        };
        Ok(Connection(in_time(self.writer.0.begin_with_options(options)).await?))
    }

    pub fn is_embedded(&self) -> bool {
        !self.reader.is_postgres()
    }
}
