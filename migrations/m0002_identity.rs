//! Adds what `m0002_identity.sql` lists: stamps, the revision floor, slugs and authors' ids.

use sea_orm::{DbBackend, DbErr};
use sea_orm_migration::{MigrationName, MigrationTrait, SchemaManager};

pub struct Migration;

impl MigrationName for Migration {
    fn name(&self) -> &str {
        "m0002_identity"
    }
}

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let sql = include_str!("m0002_identity.sql");
        let sql = match manager.get_database_backend() {
            DbBackend::Postgres => sql.to_owned(),
            _ => sql.replace("CAST(subject AS uuid)", "unhex(subject, '-')"),
        };
        super::dialect::run(manager, &sql).await?;
        super::dialect::put_config_last(manager).await
    }
}
