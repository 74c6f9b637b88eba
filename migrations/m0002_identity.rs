//! Adds what `m0002_identity.sql` lists: stamps, the revision floor, slugs and authors' ids.

use sea_orm::{ConnectionTrait, DbBackend, DbErr};
use sea_orm_migration::{MigrationName, MigrationTrait, SchemaManager};

/// SQLite reads through a long value to reach the columns after it.
const CONFIG_COMES_LAST: &str = "
    ALTER TABLE templates RENAME COLUMN config TO moved;
    ALTER TABLE templates ADD COLUMN config text NOT NULL DEFAULT '';
    UPDATE templates SET config = moved, moved = '';
    ALTER TABLE templates DROP COLUMN moved;";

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
            _ => {
                let sql = sql.replace("CAST(subject AS uuid)", "unhex(subject, '-')");
                sql.replace(r#"COLLATE "C""#, "") + CONFIG_COMES_LAST
            }
        };
        manager.get_connection().execute_unprepared(&sql).await.map(drop)
    }
}
