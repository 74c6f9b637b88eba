//! Reads what a change to releases is decided on, under the locks on its templates' rows. The number
//! of statements hardly grows with the templates.

use std::collections::{HashMap, HashSet};

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect,
    QueryTrait,
};

use super::connection::{ROWS_PER_STATEMENT, padded};
use super::entities::release::{Column, Entity};
use super::entities::{revision, template};
use super::releases::{of_live, release_at, scheduled};
use super::write_guard::IfLocked;
use super::{Connection, Error, Result, Store, Transaction};
use crate::model::{Release, Revision, TemplateId, Timeline, Timestamp};

impl<C: ConnectionTrait + Send> Connection<C> {
    /// One for each of these templates, in their order. `None` if they have over
    /// `most_schedules` between them. `now` must be read after the wait for any locks.
    pub async fn timelines(
        &self,
        ids: &[TemplateId],
        now: Timestamp,
        most_schedules: Option<u64>,
    ) -> Result<Option<Vec<Timeline>>> {
        let later = scheduled(Expr::val(now))
            .filter(Column::Template.is_in(padded(ids)))
            .order_by_asc(Column::Template)
            .order_by_asc(Column::PublishAt)
            .order_by_asc(Column::Id);
        let later = later.limit(most_schedules.map(|most| most + 1)).all(self).await?;
        if most_schedules.is_some_and(|most| later.len() as u64 > most) {
            return Ok(None);
        }
        let mut schedules: HashMap<TemplateId, Vec<Release>> = HashMap::new();
        for row in later {
            schedules.entry(row.template).or_default().push(release_at(row, now, None));
        }

        let live = template::Entity::find()
            .filter(template::Column::Id.is_in(padded(ids)))
            .select_only()
            .expr(of_live(Column::Id, template::Column::Id.into_expr(), Expr::val(now)));
        let live = Entity::find().filter(Column::Id.in_subquery(live.into_query()));
        let mut live: HashMap<_, _> =
            live.all(self).await?.into_iter().map(|row| (row.template, row)).collect();

        let timeline = |&template: &TemplateId| Timeline {
            template,
            now,
            live: live.remove(&template).map(|row| release_at(row.clone(), now, Some(row.id))),
            scheduled: schedules.remove(&template).unwrap_or_default(),
        };
        Ok(Some(ids.iter().map(timeline).collect()))
    }
}

impl Store {
    /// [`Connection::timelines`] with no lock, for a forecast.
    pub async fn timelines(
        &self,
        ids: &[TemplateId],
        now: Timestamp,
        most_schedules: u64,
    ) -> Result<Option<Vec<Timeline>>> {
        self.reader.timelines(ids, now, Some(most_schedules)).await
    }
}

impl Transaction {
    /// Locks the rows in sorted order. Gives the latest revision of each that is not in the trash.
    pub async fn lock_heads(&self, ids: &[TemplateId]) -> Result<HashMap<TemplateId, Revision>> {
        let locked = self.lock_templates(ids, IfLocked::Wait).await?.into_iter();
        Ok(locked.filter(|guard| !guard.trashed).map(|guard| (guard.id, guard.revision)).collect())
    }

    /// Of a template that is locked.
    pub async fn timeline(&self, id: TemplateId) -> Result<Timeline> {
        let timelines = self.timelines(&[id], self.now().await?, None).await?;
        timelines.and_then(|mut it| it.pop()).ok_or(Error::NoTemplate(id))
    }

    /// Those of these templates that have a schedule whose end follows the release before it.
    pub async fn with_following_ends(
        &self,
        ids: &[TemplateId],
        now: Timestamp,
    ) -> Result<Vec<TemplateId>> {
        let following = scheduled(Expr::val(now))
            .filter(Column::Template.is_in(padded(ids)))
            .filter(Column::FollowsEnd.into_expr());
        Ok(following
            .select_only()
            .column(Column::Template)
            .distinct()
            .into_tuple()
            .all(self)
            .await?)
    }

    /// Those of `wanted` that exist.
    pub async fn existing_revisions(
        &self,
        wanted: &[(TemplateId, Revision)],
    ) -> Result<HashSet<(TemplateId, Revision)>> {
        use revision::Column::{Revision, Template};
        let mut found = HashSet::new();
        for some in wanted.chunks(ROWS_PER_STATEMENT) {
            let these = padded(some).map(|(id, number)| Template.eq(id).and(Revision.eq(number)));
            let rows =
                revision::Entity::find().filter(these.fold(Condition::any(), Condition::add));
            let rows = rows.select_only().columns([Template, Revision]);
            found.extend(rows.into_tuple::<(TemplateId, i64)>().all(self).await?);
        }
        Ok(found)
    }
}
