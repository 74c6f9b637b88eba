//! Keeps the templates that a caller cannot view out of a query.

use sea_orm::sea_query::{Expr, ExprTrait, Query};
use sea_orm::{ColumnTrait, Condition};

use super::connection::padded;
use super::entities::template::{Column, Entity};
use crate::model::Visible;

pub(super) trait Filter {
    /// That `name` is that of a visible collection.
    fn collections(&self, name: Expr) -> Condition;

    /// For a query on `templates`.
    fn templates(&self) -> Condition {
        self.collections(Column::Collection.into_expr())
    }

    /// For a query on another table, whose rows each belong to a `template`. It looks up each row's.
    fn rows(&self, template: impl ColumnTrait) -> Condition;
}

impl Filter for Visible {
    fn collections(&self, name: Expr) -> Condition {
        match self {
            Self::All => Condition::all(),
            Self::Only(grants) if grants.is_empty() => Condition::all().add(Expr::val(false)),
            Self::Only(grants) => Condition::all().add(name.is_in(padded(&grants.collections()))),
        }
    }

    fn rows(&self, template: impl ColumnTrait) -> Condition {
        if let Self::All = self {
            return Condition::all();
        }
        // Without the cast, SQLite looks for the template in each of the collections in turn.
        let collection = Expr::col(("shown", Column::Collection)).cast_as("text");
        let mut owner = Query::select();
        owner
            .expr(Expr::val(1))
            .from_as(Entity, "shown")
            .and_where(Expr::col(("shown", Column::Id)).eq(template.into_expr()))
            .cond_where(self.collections(collection));
        Condition::all().add(Expr::exists(owner))
    }
}
