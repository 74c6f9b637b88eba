//! Brings the database's tables up to this version. Several processes may do so at the same moment.

use anyhow::{Context, Result, ensure};
use sea_orm::{DatabaseTransaction, EntityTrait, TransactionTrait};
use sea_orm_migration::{MigratorTrait, SchemaManager, seaql_migrations};

use super::Store;
use super::migrations::Migrator;
use crate::model::Sha256;

impl Store {
    pub(super) async fn migrate(&self) -> Result<()> {
        let transaction = self.begin_setup().await?;
        // A migration may take longer than any other statement.
        let unhurried = &transaction.0;
        pending_migrations(unhurried).await?;
        Migrator::up(unhurried, None).await.context("cannot migrate the database")?;
        transaction.name_deployment().await?;
        if transaction.room_secret().await?.is_none() {
            transaction.set_room_secret(Sha256(rand::random())).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Writes nothing and locks nothing, so it works on a standby.
    pub(super) async fn ensure_migrated(&self) -> Result<()> {
        ensure!(
            pending_migrations(&self.reader.0.current().begin().await?).await? == 0,
            "this database is empty or from an older version of Themekeep; use that version, or start this one's server to migrate it"
        );
        Ok(())
    }
}

async fn pending_migrations(transaction: &DatabaseTransaction) -> Result<usize> {
    let known = Migrator::migrations();
    let table = Migrator::migration_table_name().to_string();
    if !SchemaManager::new(transaction).has_table(table).await? {
        return Ok(known.len());
    }
    let applied = seaql_migrations::Entity::find().all(transaction).await?;
    for applied in &applied {
        ensure!(
            known.iter().any(|migration| migration.name() == applied.version),
            "a newer version of Themekeep has written this database (migration {}); run that version or a later one",
            applied.version
        );
    }
    Ok(known.len() - applied.len())
}
