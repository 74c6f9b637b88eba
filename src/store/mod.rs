//! All of Themekeep's SQL, and the guards that decide who may write.
//!
//! A write to a template first locks its row and reads its [`WriteGuard`](crate::model::WriteGuard)
//! in the same transaction. Nothing here trusts a Redis lock, a cache or a node's clock.

mod assets;
mod audit;
mod blobs;
mod columns;
mod commit;
mod connect;
mod connection;
mod copy;
mod credentials;
mod entities;
mod error;
mod holds;
mod idempotency;
mod job_leases;
mod jobs;
#[path = "../../migrations/mod.rs"]
mod migrations;
mod presence;
mod releases;
mod revisions;
mod schemas;
mod staging;
mod templates;
mod users;
mod write_guard;

use sea_orm::{
    DatabaseConnection, DbBackend, SqliteTransactionMode, TransactionOptions, TransactionTrait,
};
use uuid::Uuid;

pub use assets::{AssetSpan, FileWrite};
pub use blobs::{NamedBlob, PinnedBlob};
pub use commit::{Commit, JobEnd, JobFence, NewHead, Reservation, TemplateWrite};
pub use connect::SQLITE_WRITER;
use connection::{Connection, Transaction, in_time};
pub use holds::HeldTemplate;
pub use idempotency::{KeyRecord, Outcome};
pub use job_leases::{Claim, Setback};
pub use jobs::{JobFilter, NewJob};
pub use presence::Person;
pub use revisions::{NewRevision, Order, Snapshot, TemplateState};
pub use templates::{NewTemplate, StoredHead, TemplateFilter};
pub use users::UserChange;

use crate::model::{Problem, Result};

#[derive(Clone)]
pub struct Store {
    reader: Connection<DatabaseConnection>,
    /// The same pool on PostgreSQL. On SQLite one connection, so that writers queue fairly.
    writer: Connection<DatabaseConnection>,
}

/// Ties a database to its object store.
pub struct Deployment {
    pub id: Uuid,
    pub store_marked: bool,
}

impl Store {
    /// Begins a transaction that will write. On SQLite it takes the write lock at once.
    async fn begin(&self) -> Result<Transaction> {
        let options = TransactionOptions {
            sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate),
            ..TransactionOptions::default()
        };
        Ok(Connection(in_time(self.writer.0.begin_with_options(options)).await?))
    }

    pub fn is_embedded(&self) -> bool {
        self.reader.0.get_database_backend() == DbBackend::Sqlite
    }

    pub async fn ping(&self) -> Result<()> {
        self.reader.tuple::<Uuid>("SELECT id FROM deployment", []).await.map(drop)
    }

    /// Runs `mark` while no other node can, and notes that the store is marked if it succeeds.
    pub async fn mark_store<E: From<Problem>>(
        &self,
        mark: impl AsyncFnOnce(Deployment) -> Result<(), E>,
    ) -> Result<(), E> {
        let transaction = self.begin().await?;
        let row =
            transaction.tuple("SELECT id, store_marked FROM deployment {for_update}", []).await?;
        let (id, store_marked) =
            row.ok_or_else(|| Problem::internal("the deployment table is empty"))?;
        mark(Deployment { id, store_marked }).await?;
        transaction
            .run("UPDATE deployment SET store_marked = TRUE WHERE NOT store_marked", [])
            .await?;
        Ok(transaction.commit().await?)
    }

    /// Removes idempotency keys, sign-ins and the like whose time is up.
    pub async fn remove_expired(&self) -> Result<()> {
        for table in ["presence", "sign_ins", "setup_links", "sign_in_attempts"] {
            self.writer.run(&format!("DELETE FROM {table} WHERE expires_at < {{now}}"), []).await?;
        }
        self.remove_expired_keys().await
    }
}
