//! Has PostgreSQL compress templates' current configs with LZ4, if it was built with that.

use sea_orm::{DbBackend, DbErr};
use sea_orm_migration::{MigrationName, MigrationTrait, SchemaManager};

/// Each commit replaces a config, and the default method takes longer than all the rest of it.
const LZ4: &str = "DO $$ BEGIN
    EXECUTE 'ALTER TABLE templates ALTER config SET COMPRESSION lz4';
EXCEPTION WHEN feature_not_supported OR syntax_error THEN NULL;
END $$";

pub struct Migration;

impl MigrationName for Migration {
    fn name(&self) -> &str {
        "m0018_quick_compression"
    }
}

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        match manager.get_database_backend() {
            DbBackend::Postgres => super::dialect::run(manager, LZ4).await,
            _ => Ok(()),
        }
    }
}
