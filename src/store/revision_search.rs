//! Finds revisions by author and by the text of their changes.
//!
//! An index would have to be written by every edit. So history is read a stretch at a time, and
//! no stretch is long enough to be slow.

use std::ops::RangeInclusive;

use sea_orm::sea_query::{Condition, Expr, ExprTrait, Func, Query};
use sea_orm::{ConnectionTrait, QueryFilter, QuerySelect, QueryTrait};

use super::entities::revision::Column;
use super::revisions::{Order, select};
use super::text::is_called;
use super::write_guard::byte_length;
use super::{Result, Store};
use crate::model::{Revision, RevisionEntry, TemplateId};

const STRETCH_REVISIONS: u64 = 25_000;
const STRETCH_BYTES: i64 = 16 << 20;

pub struct Search<'a> {
    /// A name or an id.
    pub author: Option<&'a str>,
    /// If there are any, the changes must contain one of them.
    pub texts: Vec<String>,
}

impl Store {
    /// Searches one stretch, from `newest` down. Returns up to `limit` revisions, and the oldest
    /// one that was looked at.
    pub async fn search_revisions(
        &self,
        id: TemplateId,
        newest: Revision,
        search: Search<'_>,
        limit: u64,
    ) -> Result<(Vec<RevisionEntry>, Revision)> {
        let stretch = self.stretch(id, newest, !search.texts.is_empty()).await?;
        let has = |text: &String| self.reader.contains(Column::Changes, text);
        let wanted = Condition::all()
            .add_option(search.author.map(|who| is_called(Column::Author, Column::AuthorId, who)))
            .add_option(search.texts.iter().map(has).reduce(Expr::or));
        let matches = |range| select(id, &range, Order::NewestFirst).filter(wanted.clone());
        let (found, is_all) = self.first_entries(stretch.clone(), matches, limit).await?;
        let last = found.last().filter(|_| !is_all);
        let oldest = last.map_or(*stretch.start(), |last| last.revision);
        Ok((found, oldest))
    }

    /// Counted in rows, since the numbers have gaps.
    async fn stretch(
        &self,
        id: TemplateId,
        newest: Revision,
        reads_changes: bool,
    ) -> Result<RangeInclusive<Revision>> {
        let mut rows = STRETCH_REVISIONS;
        let range = self.narrow(id, 1..=newest, Order::NewestFirst, rows).await?;
        loop {
            let sizes = select(id, &range, Order::NewestFirst)
                .column(Column::Revision)
                .expr_as(byte_length(Column::Changes), "bytes");
            let totals = Query::select()
                .expr(Func::min(Expr::col("revision")))
                .expr(Func::sum(Expr::col("bytes")).cast_as("bigint"))
                .from_subquery(sizes.limit(rows).into_query(), "stretch")
                .take();
            let totals = self.reader.query_one(&totals).await?;
            let totals = totals.map(|row| row.try_get_many_by_index()).transpose()?;
            match totals.unwrap_or((None::<Revision>, None::<i64>)) {
                (_, Some(bytes)) if reads_changes && bytes > STRETCH_BYTES && rows > 1 => {
                    rows = rows.div_ceil(4);
                }
                (oldest, _) => return Ok(oldest.unwrap_or(1)..=newest),
            }
        }
    }
}
