//! Finds revisions by author and by the text of their changes.
//!
//! An index would have to be written by every edit. So history is read a stretch at a time, and
//! of long changes only the sketch.

use std::ops::RangeInclusive;

use sea_orm::QueryFilter;
use sea_orm::sea_query::{Condition, Expr, ExprTrait};

use super::entities::revision::Column;
use super::revisions::{Order, select};
use super::text::ways_to_call;
use super::{Result, Store};
use crate::model::{Revision, RevisionEntry, TemplateId};

pub struct Search<'a> {
    /// A name or an id.
    pub author: Option<&'a str>,
    /// If there are any, the changes, or their sketch, must contain one of them.
    pub texts: Vec<String>,
    /// A rename counts as one more of `texts`.
    pub renames: bool,
    /// How many revisions to look at.
    pub stretch: u64,
}

impl Search<'_> {
    pub const LONGEST_STRETCH: u64 = 25_000;
}

impl Store {
    /// Searches one stretch, from the end of `range` down. Returns up to `limit` revisions, and
    /// the oldest number that was looked at.
    pub async fn search_revisions(
        &self,
        id: TemplateId,
        range: RangeInclusive<Revision>,
        search: Search<'_>,
        limit: u64,
    ) -> Result<(Vec<RevisionEntry>, Revision)> {
        let stretch = self.narrow(id, range, Order::NewestFirst, search.stretch).await?;
        let texts = search.texts.iter().map(|text| self.reader.contains(Column::Changes, text));
        let renames = search.renames.then(|| self.reader.contains(Column::Details, "\"renamed\":"));
        let by_author =
            search.author.map(|who| ways_to_call(Column::Author, Column::AuthorId, who));
        let wanted = Condition::all()
            .add_option(by_author.and_then(|ways| ways.into_iter().reduce(Expr::or)))
            .add_option(texts.chain(renames).reduce(Expr::or));
        let matches = |range| select(id, &range, Order::NewestFirst).filter(wanted.clone());
        let (found, is_all) = self.first_entries(stretch.clone(), matches, limit).await?;
        let last = found.last().filter(|_| !is_all);
        let oldest = last.map_or(*stretch.start(), |last| last.revision);
        Ok((found, oldest))
    }
}
