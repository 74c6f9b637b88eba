//! Adds what `m0017_growth.sql` lists, and fills in the values that SQL cannot work out.

use sea_orm::{ConnectionTrait, DbBackend, DbErr, Statement, Value};
use sea_orm_migration::{MigrationName, MigrationTrait, SchemaManager};
use uuid::Uuid;

use crate::merge::sketch_of_changes;

/// A search reads one of these, and not the rows with their configs. PostgreSQL limits the size of
/// an index's entry, which a folded name can pass.
const NAMES_IN_INDEXES: &str = "
    CREATE INDEX templates_with_names ON templates (id, trashed_at, collection, folded_name);
    DROP INDEX templates_by_collection;
    CREATE INDEX templates_by_collection ON templates (collection, id, trashed_at, folded_name);";

pub struct Migration;

impl MigrationName for Migration {
    fn name(&self) -> &str {
        "m0017_growth"
    }
}

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        super::dialect::run(manager, include_str!("m0017_growth.sql")).await?;
        if manager.get_database_backend() != DbBackend::Postgres {
            super::dialect::run(manager, NAMES_IN_INDEXES).await?;
        }
        sketch_long_changes(manager.get_connection()).await?;
        lower_paths(manager.get_connection()).await
    }
}

async fn sketch_long_changes(database: &impl ConnectionTrait) -> Result<(), DbErr> {
    const NEXT: &str = "SELECT template, revision, changes FROM revision_texts
        WHERE (template, revision) > ($1, $2) AND changes IS NOT NULL
        ORDER BY template, revision LIMIT 1";
    const SET: &str = "UPDATE revisions SET changes = $1 WHERE template = $2 AND revision = $3";
    let (mut template, mut revision) = (Uuid::nil(), 0_i64);
    while let Some(row) =
        database.query_one_raw(sql(database, NEXT, [template.into(), revision.into()])).await?
    {
        let changes: String;
        (template, revision, changes) = row.try_get_many_by_index()?;
        // Damaged ones keep the sketch that stands for anything, and `verify` names them.
        if let Ok(sketch) = sketch_of_changes(&changes) {
            let values = [sketch.into(), template.into(), revision.into()];
            database.execute_raw(sql(database, SET, values)).await?;
        }
    }
    Ok(())
}

async fn lower_paths(database: &impl ConnectionTrait) -> Result<(), DbErr> {
    const NEXT: &str = "SELECT DISTINCT template, path FROM assets
        WHERE (template, path) > ($1, $2) ORDER BY template, path LIMIT 1000";
    const SET: &str = "UPDATE assets SET lower_path = $1 WHERE template = $2 AND path = $3";
    let (mut template, mut path) = (Uuid::nil(), String::new());
    loop {
        let after = [template.into(), path.as_str().into()];
        let rows = database.query_all_raw(sql(database, NEXT, after)).await?;
        if rows.is_empty() {
            return Ok(());
        }
        for row in rows {
            (template, path) = row.try_get_many_by_index()?;
            let lower = path.to_lowercase();
            if lower != path {
                let values = [lower.into(), template.into(), path.as_str().into()];
                database.execute_raw(sql(database, SET, values)).await?;
            }
        }
    }
}

fn sql<const N: usize>(on: &impl ConnectionTrait, text: &str, values: [Value; N]) -> Statement {
    Statement::from_sql_and_values(on.get_database_backend(), text, values)
}
