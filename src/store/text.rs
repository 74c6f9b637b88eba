//! Conditions on text that a user typed, the same on both databases.

use sea_orm::sea_query::{Expr, ExprTrait, Func};
use sea_orm::{ColumnTrait, ConnectionTrait};
use uuid::Uuid;

use super::connection::Connection;

/// PostgreSQL refuses NUL in text. Nothing that is searched has a line break either.
fn without_nul(text: &str) -> String {
    text.replace('\0', "\n")
}

/// Matches the name as it is shown, or the id that stands beside it.
pub(super) fn is_called<C: ColumnTrait>(name: C, id: C, wanted: &str) -> Expr {
    let by_name = name.eq(without_nul(wanted));
    match wanted.parse::<Uuid>() {
        Ok(wanted) => by_name.or(id.eq(wanted)),
        Err(_) => by_name,
    }
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// Unlike `LIKE`, it has no wildcards and minds the letter case.
    pub(super) fn contains(&self, column: impl ColumnTrait, text: &str) -> Expr {
        let position = Func::cust(if self.is_postgres() { "strpos" } else { "instr" });
        position.arg(column.into_expr()).arg(without_nul(text)).gt(0)
    }
}
