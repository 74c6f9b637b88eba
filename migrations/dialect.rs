//! Runs one script on either kind of database.

use sea_orm::{ConnectionTrait, DbBackend, DbErr};
use sea_orm_migration::SchemaManager;

/// Leaves out the clause that only the other kind knows.
pub(super) async fn run(manager: &SchemaManager<'_>, script: &str) -> Result<(), DbErr> {
    let foreign_clause = match manager.get_database_backend() {
        DbBackend::Postgres => "WITHOUT ROWID",
        _ => r#"COLLATE "C""#,
    };
    manager.get_connection().execute_unprepared(&script.replace(foreign_clause, "")).await.map(drop)
}
