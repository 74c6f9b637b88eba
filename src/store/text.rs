//! Conditions on text that a user typed, the same on both databases.

use sea_orm::sea_query::{Expr, ExprTrait, Func};
use sea_orm::{ColumnTrait, ConnectionTrait};
use uuid::Uuid;

use super::connection::Connection;

/// PostgreSQL refuses NUL in text. Nothing that is searched has a line break either.
fn without_nul(text: &str) -> String {
    text.replace('\0', "\n")
}

/// One matches the name as it is shown, and another the id that stands beside it.
pub(super) fn ways_to_call<C: ColumnTrait>(name: C, id: C, wanted: &str) -> Vec<Expr> {
    let by_id = wanted.parse::<Uuid>().ok().map(|wanted| id.eq(wanted));
    [name.eq(without_nul(wanted))].into_iter().chain(by_id).collect()
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// Unlike `LIKE`, it has no wildcards and minds the letter case.
    pub(super) fn contains(&self, column: impl ColumnTrait, text: &str) -> Expr {
        let position = Func::cust(if self.is_postgres() { "strpos" } else { "instr" });
        position.arg(column.into_expr()).arg(without_nul(text)).gt(0)
    }
}
