//! Releases. The live one is the latest that is due and has not ended, so nothing needs scheduling.

use sea_orm::sea_query::{Expr, ExprTrait, LockType, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select,
};

use super::connection::{Connection, ROWS_PER_STATEMENT};
use super::entities::release::{Column, Entity, Model};
use super::entities::{release, revision, template};
use super::{Result, Store, Transaction};
use crate::model::{
    Actor, AuditAction, Page, PublicSet, Release, ReleaseId, ReleaseState, Revision, TemplateId,
    Timeline, Timestamp, Window,
};

/// Columns for a query on `templates`.
impl<C: ConnectionTrait + Send> Connection<C> {
    pub(super) fn live_revision_of_template(&self) -> Expr {
        let live = live(template::Column::Id.into_expr(), self.clock());
        live.select_only().column(Column::Revision).into_query().into()
    }

    pub(super) fn live_set_of_template(&self) -> Expr {
        let live = live(template::Column::Id.into_expr(), self.clock_read_once());
        live.select_only().column(Column::FileSet).into_query().into()
    }

    pub(super) fn next_schedule_of_template(&self) -> Expr {
        let next = scheduled(template::Column::Id.into_expr(), self.clock_read_once()).limit(1);
        next.select_only().column(Column::PublishAt).into_query().into()
    }

    pub(super) fn is_live(&self, template: Expr, release: Expr) -> Expr {
        let live = live(template, self.clock_read_once()).select_only().column(Column::Id);
        // PostgreSQL would expect an equality to be rare, and so read every row and sort them.
        Expr::case(release.eq(Expr::from(live.into_query())), true).finally(false).into()
    }

    /// As a subquery it is worked out once for the statement, and so can bound an index scan.
    pub(super) fn clock_read_once(&self) -> Expr {
        Query::select().expr(self.clock()).take().into()
    }
}

fn of(template: impl Into<Expr>) -> Select<Entity> {
    Entity::find().filter(Column::Template.into_expr().eq(template))
}

fn not_ended(template: impl Into<Expr>) -> Select<Entity> {
    of(template).filter(Column::EndedAt.is_null())
}

fn live(template: impl Into<Expr>, now: Expr) -> Select<Entity> {
    let due = not_ended(template).filter(Expr::col(Column::PublishAt).lte(now));
    due.order_by_desc(Column::PublishAt).order_by_desc(Column::Id).limit(1)
}

fn scheduled(template: impl Into<Expr>, now: Expr) -> Select<Entity> {
    let later = not_ended(template).filter(Expr::col(Column::PublishAt).gt(now));
    later.order_by_asc(Column::PublishAt).order_by_asc(Column::Id)
}

fn release_at(row: Model, now: Timestamp, live: Option<ReleaseId>) -> Release {
    let Model {
        id,
        template,
        revision,
        author,
        author_id,
        note,
        created_at,
        publish_at,
        ended_at,
        ..
    } = row;
    let state = match ended_at {
        Some(ended_at) if ended_at < publish_at => ReleaseState::Cancelled,
        Some(_) => ReleaseState::Withdrawn,
        None if live == Some(id) => ReleaseState::Live,
        None if publish_at > now => ReleaseState::Scheduled,
        None => ReleaseState::Replaced,
    };
    Release {
        id,
        template,
        revision,
        state,
        publish_at,
        author,
        author_id,
        note,
        created_at,
        ended_at,
    }
}

#[derive(FromQueryResult)]
struct ListedRow {
    #[sea_orm(nested)]
    row: Model,
    now: Timestamp,
    live: Option<ReleaseId>,
}

impl Store {
    /// Newest first.
    pub async fn releases(
        &self,
        template: TemplateId,
        state: Option<ReleaseState>,
        Window { limit, cursor }: Window<ReleaseId>,
    ) -> Result<Page<Release>> {
        let now = || self.reader.clock_read_once();
        let live_id = live(template, self.reader.clock()).select_only().column(Column::Id);
        let live_id = || Expr::from(live_id.clone().into_query());
        let [id, publish_at, ended_at] =
            [Column::Id, Column::PublishAt, Column::EndedAt].map(Expr::col);
        let in_state = state.map(|state| match state {
            ReleaseState::Scheduled => ended_at.is_null().and(publish_at.gt(now())),
            ReleaseState::Live => id.eq(live_id()),
            ReleaseState::Replaced => {
                ended_at.is_null().and(publish_at.lte(now())).and(id.ne(live_id()))
            }
            ReleaseState::Withdrawn => ended_at.gte(publish_at),
            ReleaseState::Cancelled => ended_at.lt(publish_at),
        });
        let rows = of(template)
            .expr_as(now(), "now")
            .expr_as(live_id(), "live")
            .apply_if(in_state, QueryFilter::filter)
            .apply_if(cursor, |rows, before| rows.filter(Column::Id.lt(before)))
            .order_by_desc(Column::Id)
            .limit(limit + 1);
        let rows = rows.into_model::<ListedRow>().all(&self.reader).await?;
        let releases = rows.into_iter().map(|found| release_at(found.row, found.now, found.live));
        Ok(Page::from_overfetch(releases.collect(), limit, |release| release.id))
    }

    pub async fn live_revision(&self, template: TemplateId) -> Result<Option<Revision>> {
        let live = live(template, self.reader.clock()).select_only().column(Column::Revision);
        Ok(live.into_tuple().one(&self.reader).await?)
    }
}

impl Transaction {
    /// Locks the template's row, and gives its latest revision too. `None` for one in the trash.
    pub async fn lock_timeline(&self, id: TemplateId) -> Result<Option<(Revision, Timeline)>> {
        let head = template::Entity::find_by_id(id)
            .filter(template::Column::TrashedAt.is_null())
            .select_only()
            .column(template::Column::Revision)
            .lock(LockType::NoKeyUpdate);
        match head.into_tuple::<Revision>().one(self).await? {
            Some(head) => Ok(Some((head, self.timeline(id).await?))),
            None => Ok(None),
        }
    }

    async fn timeline(&self, id: TemplateId) -> Result<Timeline> {
        // Once, so that nothing falls due between two statements, and after the wait for the lock.
        let now = self.now().await?;
        let live = live(id, Expr::val(now)).one(self).await?;
        let live = live.map(|row| release_at(row.clone(), now, Some(row.id)));
        let later = scheduled(id, Expr::val(now)).all(self).await?;
        let scheduled = later.into_iter().map(|row| release_at(row, now, None)).collect();
        Ok(Timeline { template: id, now, live, scheduled })
    }

    pub(super) async fn live_release(
        &self,
        template: TemplateId,
        now: Timestamp,
    ) -> Result<Option<ReleaseId>> {
        let live = live(template, Expr::val(now)).select_only().column(Column::Id);
        Ok(live.into_tuple().one(self).await?)
    }

    pub async fn has_revision(&self, template: TemplateId, number: Revision) -> Result<bool> {
        let row = revision::Entity::find_by_id((template, number)).select_only();
        let row = row.column(revision::Column::Revision).into_tuple::<Revision>();
        Ok(row.one(self).await?.is_some())
    }

    /// In its state at the timeline's moment.
    pub async fn release(&self, timeline: &Timeline, id: ReleaseId) -> Result<Option<Release>> {
        let row = of(timeline.template).filter(Column::Id.eq(id)).one(self).await?;
        let live = timeline.live.as_ref().map(|live| live.id);
        Ok(row.map(|row| release_at(row, timeline.now, live)))
    }

    pub async fn add_release(
        &self,
        release: &Release,
        files: &PublicSet,
        actor: &Actor,
    ) -> Result<()> {
        let Release {
            id, template, revision, publish_at, author, author_id, note, created_at, ..
        } = release.clone();
        let ended_at = None;
        let row = Model {
            id,
            template,
            revision,
            author,
            author_id,
            note,
            created_at,
            publish_at,
            ended_at,
            file_set: Some(files.id),
        };
        self.insert_all::<release::ActiveModel>(vec![row]).await?;
        self.add_public_set(files).await?;
        self.drop_past_listings(template, created_at).await?;
        let action = match release.state {
            ReleaseState::Scheduled => AuditAction::Scheduled,
            _ => AuditAction::Published,
        };
        self.audit_template(actor, action, template, Some(audit_detail(release))).await
    }

    /// Ends these releases of one template at `now`, each with its entry in the audit log.
    pub async fn end_each(
        &self,
        releases: &[Release],
        now: Timestamp,
        actor: &Actor,
    ) -> Result<()> {
        for some in releases.chunks(ROWS_PER_STATEMENT) {
            self.end_where(Column::Id.is_in(some.iter().map(|release| release.id)), now).await?;
        }
        let Some(first) = releases.first() else { return Ok(()) };
        self.drop_past_listings(first.template, now).await?;
        let act = |release: &Release| match release.state {
            ReleaseState::Scheduled => (AuditAction::ReleaseCancelled, Some(audit_detail(release))),
            _ => (AuditAction::Withdrawn, Some(audit_detail(release))),
        };
        self.audit_template_acts(actor, first.template, releases.iter().map(act).collect()).await
    }

    /// Leaves nothing public or scheduled. The audit log gets an entry for each schedule, and one
    /// for the live release and those that it replaced.
    pub async fn end_timeline(&self, timeline: &Timeline, actor: &Actor) -> Result<()> {
        let Timeline { template, now, live, scheduled } = timeline;
        self.end_each(scheduled, *now, actor).await?;
        let due = self.end_where(Column::Template.eq(*template), *now).await?;
        self.drop_past_listings(*template, *now).await?;
        let Some(live) = live else { return Ok(()) };
        let detail = match due {
            ..=1 => audit_detail(live),
            _ => format!("{}, and {} before it", audit_detail(live), due - 1),
        };
        self.audit_template(actor, AuditAction::Withdrawn, *template, Some(detail)).await
    }

    /// [`Self::end_timeline`], for a template whose row this transaction has locked.
    pub async fn end_releases(&self, template: TemplateId, actor: &Actor) -> Result<()> {
        self.end_timeline(&self.timeline(template).await?, actor).await
    }

    async fn end_where(&self, condition: Expr, now: Timestamp) -> Result<u64> {
        let update = Entity::update_many().col_expr(Column::EndedAt, Expr::val(now));
        let update = update.filter(condition).filter(Column::EndedAt.is_null());
        Ok(update.exec(self).await?.rows_affected)
    }
}

fn audit_detail(release: &Release) -> String {
    match release.state {
        ReleaseState::Scheduled => {
            format!("revision {} at {}", release.revision, release.publish_at)
        }
        _ => format!("revision {}", release.revision),
    }
}
