//! A revision's changes and snapshot. Each is in its row of `revisions` if it is short, and in
//! `revision_texts` if not, so that finding a revision costs the same whatever lies around it.

use sea_orm::sea_query::{Expr, ExprTrait, Func};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, QueryTrait};

use super::entities::revision;
use super::entities::revision_text::{Column, Entity};
use super::write_guard::byte_length;

pub(super) struct Text {
    short: revision::Column,
    long: Column,
    most_bytes_in_row: usize,
}

/// Long ones leave their sketch in the row, which is enough for a search to pass over most.
pub(super) const CHANGES: Text =
    Text { short: revision::Column::Changes, long: Column::Changes, most_bytes_in_row: 1 << 10 };
/// Few rows have one, and a usual config then takes no second statement.
pub(super) const SNAPSHOT: Text =
    Text { short: revision::Column::Snapshot, long: Column::Snapshot, most_bytes_in_row: 16 << 10 };

impl Text {
    pub fn is_long(&self, text: &str) -> bool {
        text.len() > self.most_bytes_in_row
    }

    /// For a query on `revisions`.
    pub fn text(&self) -> Expr {
        either(self.long.into_expr(), self.short.into_expr())
    }

    /// As [`Self::text`], without reading it.
    pub fn bytes(&self) -> Expr {
        either(byte_length(self.long), byte_length(self.short))
    }
}

fn either(long: Expr, short: Expr) -> Expr {
    let its_row = Entity::find()
        .filter(Column::Template.into_expr().eq(revision::Column::Template.into_expr()))
        .filter(Column::Revision.into_expr().eq(revision::Column::Revision.into_expr()));
    Func::coalesce([its_row.select_only().expr(long).into_query().into(), short]).into()
}
