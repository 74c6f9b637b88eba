//! Lists and counts claims.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use sea_orm::sea_query::{Expr, ExprTrait, Func};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select,
};

use super::editions::{EditionColumns, with_edition};
use super::entities::claim::{Column, Entity};
use super::entities::template;
use super::{Result, Store};
use crate::model::{AppUser, Claim, Page, TemplateId, Timestamp, Window};

/// A place in one user's claims.
#[derive(Clone, Copy)]
pub struct ClaimCursor(Timestamp, TemplateId);

impl fmt::Display for ClaimCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.0.0, self.1)
    }
}

impl FromStr for ClaimCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (time, template) = text.split_once('_').ok_or(())?;
        Ok(Self(Timestamp(time.parse().map_err(drop)?), template.parse().map_err(drop)?))
    }
}

/// A template's edition, and the lowest and highest numbers of its claims, at one moment.
#[derive(FromQueryResult)]
pub struct Tally {
    #[sea_orm(nested)]
    pub columns: EditionColumns,
    pub lowest: Option<i64>,
    pub highest: Option<i64>,
}

fn of(id: TemplateId) -> Select<Entity> {
    Entity::find().filter(Column::Template.eq(id))
}

fn numbered(id: TemplateId, numbers: RangeInclusive<i64>) -> Select<Entity> {
    of(id).filter(Column::Number.between(*numbers.start(), *numbers.end()))
}

impl Store {
    /// Newest first, in an edition that has `claimed` in all.
    pub async fn claims_of_edition(
        &self,
        (id, claimed): (TemplateId, i64),
        Window { limit, cursor }: Window<i64>,
    ) -> Result<Page<Claim>> {
        // Numbers have no gaps, so no plan needs to read more than a page.
        let last = cursor.map_or(claimed, |before| before.clamp(1, claimed + 1) - 1);
        let rows = numbered(id, last - limit as i64..=last).order_by_desc(Column::Number);
        let claims = rows.all(&self.reader).await?.into_iter().map(Claim::from);
        Ok(Page::from_overfetch(claims.collect(), limit, |claim| claim.number))
    }

    /// Newest first. They are sorted each time, since a user has at most one for each edition.
    pub async fn claims_of_user(
        &self,
        user: &AppUser,
        Window { limit, cursor }: Window<ClaimCursor>,
    ) -> Result<Page<Claim>> {
        let order = Expr::tuple([Column::ClaimedAt.into_expr(), Column::Template.into_expr()]);
        let older = |ClaimCursor(at, id)| order.lt(Expr::tuple([Expr::val(at), Expr::val(id)]));
        let rows = Entity::find()
            .filter(Column::Holder.eq(user.as_str()))
            .apply_if(cursor.map(older), QueryFilter::filter)
            .order_by_desc(Column::ClaimedAt)
            .order_by_desc(Column::Template)
            .limit(limit + 1);
        let claims = rows.all(&self.reader).await?.into_iter().map(Claim::from);
        let cursor = |claim: &Claim| ClaimCursor(claim.claimed_at, claim.template);
        Ok(Page::from_overfetch(claims.collect(), limit, cursor))
    }

    /// The users who have these numbers, a line for each. One text is read far faster than rows.
    pub async fn owners(&self, id: TemplateId, numbers: RangeInclusive<i64>) -> Result<String> {
        let lines = Func::cust("string_agg").arg(Column::Holder.into_expr()).arg("\n");
        let query = numbered(id, numbers).select_only().expr(lines).into_tuple::<Option<String>>();
        Ok(query.one(&self.reader).await?.flatten().unwrap_or_default())
    }

    pub async fn count_claims(&self, id: TemplateId, numbers: RangeInclusive<i64>) -> Result<u64> {
        Ok(numbered(id, numbers).count(&self.reader).await?)
    }

    /// `None` if there is no such template.
    pub async fn tally(&self, id: TemplateId) -> Result<Option<Tally>> {
        let number = |end: Expr| Expr::from(of(id).select_only().expr(end).into_query());
        let template = template::Entity::find_by_id(id).select_only();
        let query = with_edition(template, template::Column::Id)
            .expr_as(number(Func::min(Column::Number.into_expr()).into()), "lowest")
            .expr_as(number(Func::max(Column::Number.into_expr()).into()), "highest");
        Ok(query.into_model().one(&self.reader).await?)
    }
}
