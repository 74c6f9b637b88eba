//! Copies one consistent moment of a database into an empty one, of either kind.
//!
//! Holds, sign-ins and upload jobs belong to running servers, and are left behind.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ActiveModelTrait, EntityTrait, IntoActiveModel, IsolationLevel, Iterable, ModelTrait,
    PrimaryKeyToColumn, QueryFilter, QueryOrder, QuerySelect, TransactionTrait,
};
use uuid::Uuid;

use super::connection::ROWS_PER_STATEMENT;
use super::entities::{
    asset, audit, idempotency_key, release, revision, schema, schema_version, template, token, user,
};
use super::holds::no_hold;
use super::{Connection, Store, Transaction};
use crate::model::{BlobKey, Code, Result, Sha256};

/// The copy, in a transaction that nobody else sees until its blobs are in place.
pub struct PendingCopy(Transaction);

impl Store {
    /// Edits go on in `source` meanwhile.
    pub async fn begin_copy_of(&self, source: &Store) -> Result<PendingCopy> {
        let to = self.begin().await?;
        // On SQLite, every transaction reads one snapshot.
        let isolation = (!source.is_embedded()).then_some(IsolationLevel::RepeatableRead);
        let from = Connection(source.reader.0.begin_with_config(isolation, None).await?);
        for (transaction, _) in
            [(&to, self), (&from, source)].into_iter().filter(|(_, store)| !store.is_embedded())
        {
            transaction.run("SET LOCAL idle_in_transaction_session_timeout = '1h'", []).await?;
        }

        to.tuple::<Uuid>("SELECT id FROM deployment {for_update}", []).await?;
        for table in ["templates", "users", "schemas"] {
            if to.tuple::<i64>(&format!("SELECT count(*) FROM {table}"), []).await? > Some(0) {
                return Err(Code::WrongState.because(format!(
                    "This deployment already has {table}. Restore into an empty one."
                )));
            }
        }
        copy::<schema::ActiveModel>(&from, &to).await?;
        copy::<schema_version::ActiveModel>(&from, &to).await?;
        copy::<template::ActiveModel>(&from, &to).await?;
        template::Entity::update_many().set(no_hold()).exec(&to).await?;
        copy::<revision::ActiveModel>(&from, &to).await?;
        copy::<asset::ActiveModel>(&from, &to).await?;
        copy::<release::ActiveModel>(&from, &to).await?;
        copy::<user::ActiveModel>(&from, &to).await?;
        copy::<token::ActiveModel>(&from, &to).await?;
        copy::<audit::ActiveModel>(&from, &to).await?;
        copy::<idempotency_key::ActiveModel>(&from, &to).await?;
        to.run(r#"DELETE FROM idempotency_keys WHERE outcome LIKE '{"job"%' OR outcome LIKE '{"token"%"holder"%'"#, []).await?;
        to.run("INSERT INTO blobs (sha256, generation, stored) SELECT DISTINCT sha256, generation, TRUE FROM assets", []).await?;
        Ok(PendingCopy(to))
    }
}

impl PendingCopy {
    /// A page of the blobs that the copy names, in order.
    pub async fn blobs(&self, after: Option<BlobKey>) -> Result<Vec<BlobKey>> {
        let sql = "SELECT sha256, generation FROM blobs WHERE sha256 > $1 ORDER BY sha256 LIMIT 64";
        let after = after.map(|blob| blob.sha256.0.to_vec()).unwrap_or_default();
        let rows: Vec<(Sha256, Uuid)> = self.0.tuples(sql, [after.into()]).await?;
        Ok(rows.into_iter().map(|(sha256, generation)| BlobKey { sha256, generation }).collect())
    }

    pub async fn commit(self) -> Result<()> {
        self.0.commit().await.map_err(crate::model::Problem::from)
    }
}

/// Copies one table, a page at a time in the order of its primary key.
async fn copy<A: ActiveModelTrait + Send>(from: &Transaction, to: &Transaction) -> Result<()>
where
    <A::Entity as EntityTrait>::Model: IntoActiveModel<A>,
{
    let key: Vec<_> = <A::Entity as EntityTrait>::PrimaryKey::iter()
        .map(PrimaryKeyToColumn::into_column)
        .collect();
    let ordered = key.iter().fold(A::Entity::find(), |query, column| query.order_by_asc(*column));
    let mut query = ordered.clone();
    loop {
        let rows = query.limit(ROWS_PER_STATEMENT as u64).all(from).await?;
        let Some(last) = rows.last() else { return Ok(()) };
        let columns = Expr::tuple(key.iter().map(|column| Expr::col(*column)));
        query = ordered
            .clone()
            .filter(columns.gt(Expr::tuple(key.iter().map(|column| Expr::val(last.get(*column))))));
        to.insert_all::<A>(rows).await?;
    }
}
