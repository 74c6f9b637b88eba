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

/// Follows a new column of `templates`. SQLite reads through a long value to reach those after it.
pub(super) async fn put_config_last(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    const SCRIPT: &str = "
        ALTER TABLE templates RENAME COLUMN config TO moved;
        ALTER TABLE templates ADD COLUMN config text NOT NULL DEFAULT '';
        UPDATE templates SET config = moved, moved = '';
        ALTER TABLE templates DROP COLUMN moved;";
    match manager.get_database_backend() {
        DbBackend::Postgres => Ok(()),
        _ => run(manager, SCRIPT).await,
    }
}
