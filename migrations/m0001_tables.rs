//! Creates the tables in `m0001_tables.sql`.

use sea_orm::{ConnectionTrait, DbBackend, DbErr};
use sea_orm_migration::{MigrationName, MigrationTrait, SchemaManager};

pub struct Migration;

impl MigrationName for Migration {
    fn name(&self) -> &str {
        "m0001_tables"
    }
}

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let foreign_clause = match manager.get_database_backend() {
            DbBackend::Postgres => "WITHOUT ROWID",
            _ => r#"COLLATE "C""#,
        };
        let sql = include_str!("m0001_tables.sql").replace(foreign_clause, "");
        manager.get_connection().execute_unprepared(&sql).await.map(drop)
    }
}
