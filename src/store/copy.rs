//! Copies one consistent moment of a database into an empty one, of either kind.
//!
//! Holds, sign-ins and upload jobs belong to running servers, and are left behind. So is what was
//! derived, which is made again.

use std::time::Duration;

use anyhow::{Result, ensure};
use sea_orm::sea_query::{Expr, ExprTrait, Query};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, IsolationLevel,
    Iterable, ModelTrait, PaginatorTrait, PrimaryKeyToColumn, QueryFilter, QueryOrder, QuerySelect,
    QueryTrait, TransactionTrait,
};

use super::connection::ROWS_PER_STATEMENT;
use super::entities::{
    asset, audit, blob, idempotency_key, public_file, release, revision, schema, schema_version,
    template, token, user,
};
use super::holds::no_hold;
use super::{Connection, Store, Transaction};
use crate::model::BlobKey;

const LONGEST_PAUSE: Duration = Duration::from_secs(3600);

/// What becomes of each template's next revision number.
#[derive(Clone, Copy)]
pub enum Numbers {
    /// For a copy that nothing has come after.
    Keep,
    /// Past any that the source can have given out since.
    Jump,
}

/// The copy, in a transaction that nobody else sees until its blobs are in place.
pub struct PendingCopy(Transaction);

impl Store {
    /// Edits go on in `source` meanwhile.
    pub async fn begin_copy_of(&self, source: &Store, numbers: Numbers) -> Result<PendingCopy> {
        let to = self.begin_setup().await?;
        // On SQLite, every transaction reads one snapshot.
        let isolation = (!source.is_embedded()).then_some(IsolationLevel::RepeatableRead);
        let from =
            Connection::new(source.reader.0.current().begin_with_config(isolation, None).await?);
        for transaction in [&to, &from] {
            transaction.allow_pauses(LONGEST_PAUSE).await?;
        }

        for (table, rows) in [
            ("templates", template::Entity::find().count(&to).await?),
            ("users", user::Entity::find().count(&to).await?),
            ("schemas", schema::Entity::find().count(&to).await?),
        ] {
            ensure!(rows == 0, "This deployment already has {table}. Restore into an empty one.");
        }
        to.set_floor(from.floor().await?).await?;
        if let Numbers::Jump = numbers {
            to.raise_floor().await?;
        }
        copy::<schema::ActiveModel>(&from, &to).await?;
        copy::<schema_version::ActiveModel>(&from, &to).await?;
        copy::<template::ActiveModel>(&from, &to).await?;
        template::Entity::update_many().set(no_hold()).exec(&to).await?;
        copy::<revision::ActiveModel>(&from, &to).await?;
        copy::<asset::ActiveModel>(&from, &to).await?;
        copy::<release::ActiveModel>(&from, &to).await?;
        copy::<public_file::ActiveModel>(&from, &to).await?;
        copy::<user::ActiveModel>(&from, &to).await?;
        copy::<token::ActiveModel>(&from, &to).await?;
        copy::<audit::ActiveModel>(&from, &to).await?;
        copy::<idempotency_key::ActiveModel>(&from, &to).await?;
        let outcome = idempotency_key::Column::Outcome;
        let of_job_or_hold = outcome.like(r#"{"job"%"#).or(outcome.like(r#"{"token"%"holder"%"#));
        idempotency_key::Entity::delete_many().filter(of_job_or_hold).exec(&to).await?;

        let named = asset::Entity::find()
            .select_only()
            .distinct()
            .columns([asset::Column::Sha256, asset::Column::Generation])
            .expr(Expr::Constant(true.into()));
        let mut insert = Query::insert();
        let columns = [blob::Column::Sha256, blob::Column::Generation, blob::Column::Stored];
        insert.into_table(blob::Entity).columns(columns).select_from(named.into_query())?;
        to.execute(&insert).await?;
        Ok(PendingCopy(to))
    }
}

impl PendingCopy {
    /// A page of the blobs that the copy names, in order.
    pub async fn blobs(&self, after: Option<BlobKey>) -> Result<Vec<BlobKey>> {
        let page = blob::Entity::find()
            .apply_if(after, |query, last| query.filter(blob::Column::Sha256.gt(last.sha256)))
            .order_by_asc(blob::Column::Sha256)
            .limit(ROWS_PER_STATEMENT as u64);
        let key = |blob::Model { sha256, generation, .. }| BlobKey { sha256, generation };
        Ok(page.all(&self.0).await?.into_iter().map(key).collect())
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.0.commit().await?)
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
