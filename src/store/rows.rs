//! Writes many rows in few statements. It is plain SQL, since the builder takes about as long over
//! a row as the database does.

use std::fmt::Write;

use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DbErr, EntityName, EntityTrait, IdenStatic, IntoActiveModel,
    Iterable,
};

use super::connection::{Connection, ROWS_PER_STATEMENT};

/// For rows of a few short columns, which come by the thousand.
const NARROW_ROWS_PER_STATEMENT: usize = 1024;
const KEEPING: &str = "ON CONFLICT DO NOTHING";

type Rows<A> = Vec<Row<A>>;
type Row<A> = <<A as ActiveModelTrait>::Entity as EntityTrait>::Model;

/// The clause that gives a row which has the same `key` these columns of the new one.
pub(super) fn replacing<C: IdenStatic>(key: C, columns: impl IntoIterator<Item = C>) -> String {
    let set = |column: C| format!(r#""{0}" = excluded."{0}""#, column.as_str());
    let columns = Vec::from_iter(columns.into_iter().map(set)).join(", ");
    format!(r#"ON CONFLICT ("{}") DO UPDATE SET {columns}"#, key.as_str())
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// After an error, some of them may be in the transaction.
    pub(super) async fn insert_all<A: ActiveModelTrait>(&self, rows: Rows<A>) -> Result<(), DbErr>
    where
        Row<A>: IntoActiveModel<A>,
    {
        self.insert_rows::<A>(rows, "").await
    }

    /// Leaves alone the rows that are there already.
    pub(super) async fn insert_missing<A: ActiveModelTrait>(
        &self,
        rows: Rows<A>,
    ) -> Result<(), DbErr>
    where
        Row<A>: IntoActiveModel<A>,
    {
        self.insert_rows::<A>(rows, KEEPING).await
    }

    /// As [`Self::insert_missing`], in larger statements while there are rows to fill them.
    pub(super) async fn insert_narrow<A: ActiveModelTrait>(
        &self,
        mut rows: Rows<A>,
    ) -> Result<(), DbErr>
    where
        Row<A>: IntoActiveModel<A>,
    {
        let rest = rows.split_off(rows.len() - rows.len() % NARROW_ROWS_PER_STATEMENT);
        self.insert_by::<A>(NARROW_ROWS_PER_STATEMENT, rows, KEEPING).await?;
        self.insert_missing::<A>(rest).await
    }

    pub(super) async fn insert_rows<A: ActiveModelTrait>(
        &self,
        rows: Rows<A>,
        on_conflict: &str,
    ) -> Result<(), DbErr>
    where
        Row<A>: IntoActiveModel<A>,
    {
        self.insert_by::<A>(ROWS_PER_STATEMENT, rows, on_conflict).await
    }

    async fn insert_by<A: ActiveModelTrait>(
        &self,
        most: usize,
        rows: Rows<A>,
        on_conflict: &str,
    ) -> Result<(), DbErr>
    where
        Row<A>: IntoActiveModel<A>,
    {
        let columns = <A::Entity as EntityTrait>::Column::iter;
        let mut rows = rows.into_iter();
        while rows.len() > 0 {
            let (count, names) =
                (rows.len().min(most), Vec::from_iter(columns().map(|it| it.as_str())));
            let sql = format!(
                r#"INSERT {} INTO "{}" ("{}") VALUES {} {on_conflict}"#,
                self.or_fail(),
                A::Entity::default().table_name(),
                names.join(r#"", ""#),
                self.placeholders(count, names.len()),
            );
            let mut values = Vec::with_capacity(count * names.len());
            for mut row in rows.by_ref().take(count).map(IntoActiveModel::into_active_model) {
                values.extend(columns().filter_map(|column| row.take(column).into_value()));
            }
            self.execute_raw(self.statement(&sql, values)).await?;
        }
        Ok(())
    }

    /// Spares SQLite a copy of each page that a statement changes, which it keeps to undo just that
    /// statement. After an error the transaction must be dropped, as on PostgreSQL.
    pub(super) fn or_fail(&self) -> &'static str {
        if self.is_postgres() { "" } else { "OR FAIL" }
    }

    /// `($1, $2), ($3, $4)` and so on. They must be a statement's only parameters.
    pub(super) fn placeholders(&self, rows: usize, columns: usize) -> String {
        let (mut list, is_postgres) = (String::new(), self.is_postgres());
        for index in 0..rows * columns {
            list += match index {
                0 => "(",
                _ if index % columns == 0 => "), (",
                _ => ", ",
            };
            // SQLite finds a numbered parameter by a linear search, and a bare one at once.
            match is_postgres {
                true => write!(list, "${}", index + 1).unwrap_or_default(),
                false => list.push('?'),
            }
        }
        list + ")"
    }
}
