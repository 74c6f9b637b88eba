//! JSON Schemas that admins have stored.

use super::Store;
use crate::model::{AuditAction, Result};

impl Store {
    /// Rises each time the schema is stored.
    pub async fn schema_version(&self, name: &str) -> Result<Option<i64>> {
        self.reader.tuple("SELECT version FROM schemas WHERE name = $1", [name.into()]).await
    }

    pub async fn schema_document(&self, name: &str) -> Result<Option<(i64, String)>> {
        self.reader
            .tuple("SELECT version, document FROM schemas WHERE name = $1", [name.into()])
            .await
    }

    pub async fn schema_names(&self, after: &str, limit: u64) -> Result<Vec<String>> {
        let sql = "SELECT name FROM schemas WHERE name > $1 ORDER BY name LIMIT $2";
        self.reader.tuples(sql, [after.into(), (limit as i64).into()]).await
    }

    /// Returns the new version.
    pub async fn put_schema(&self, name: &str, document: String, actor: &str) -> Result<i64> {
        let transaction = self.begin().await?;
        let sql = "INSERT INTO schemas (name, version, document) VALUES ($1, 1, $2)
            ON CONFLICT (name) DO UPDATE SET version = schemas.version + 1, document = excluded.document
            RETURNING version";
        let version = transaction.tuple(sql, [name.into(), document.into()]).await?.unwrap_or(1);
        transaction
            .audit(
                &crate::model::Actor::named(actor),
                AuditAction::SchemaStored,
                name,
                Some(format!("version {version}")),
            )
            .await?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| version)
    }
}
