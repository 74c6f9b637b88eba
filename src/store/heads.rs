//! Writes what a commit changes in templates' rows, which it has locked.

use sea_orm::{ConnectionTrait, Value};

use super::{NewRevision, Result, Transaction};
use crate::model::{Config, TemplateId};

const COLUMNS: &str =
    "revision, stamp, assets_revision, updated_at, updated_by, updated_by_id, config";
const NEW_VALUES: &str = "new.revision, new.stamp, new.assets_revision, new.updated_at, new.updated_by, new.updated_by_id, new.config";

impl Transaction {
    /// Plain SQL: the builder cannot update many rows, each to its own values, in one round trip.
    pub(super) async fn move_heads(
        &self,
        heads: Vec<(TemplateId, &NewRevision, &Config)>,
    ) -> Result<()> {
        let update = format!("UPDATE {} templates SET ({COLUMNS})", self.or_fail());
        let sql = match heads.len() {
            // SQLite would copy the config into a table of its own first, and out again.
            1 => format!("{update} = ($2, $3, $4, $5, $6, $7, $8) WHERE id = $1"),
            rows => format!(
                "WITH new (id, {COLUMNS}) AS (VALUES {}) {update} = ({NEW_VALUES}) FROM new WHERE templates.id = new.id",
                self.placeholders(rows, 8)
            ),
        };
        let values = |(id, last, config): (TemplateId, &NewRevision, &Config)| -> [Value; 8] {
            [
                id.into(),
                last.revision.into(),
                last.stamp.into(),
                last.assets_revision.into(),
                last.at.into(),
                last.author.name.as_ref().into(),
                last.author.id.into(),
                config.as_str().into(),
            ]
        };
        let statement = self.statement(&sql, heads.into_iter().flat_map(values));
        Ok(self.execute_raw(statement).await.map(drop)?)
    }
}
