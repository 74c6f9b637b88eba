//! Adds and ends releases, of templates whose rows are locked, in few statements however many they are.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::announcements::EndReason;
use super::connection::{ROWS_PER_STATEMENT, padded};
use super::entities::release::{ActiveModel, Column, Entity, Model};
use super::releases::is_live;
use super::{Result, Transaction};
use crate::model::{
    Actor, AuditAction, Listing, PublicSet, Release, ReleaseId, ReleaseState, TemplateId, Timeline,
    Timestamp,
};

pub struct NewRelease {
    pub release: Release,
    pub files: Arc<PublicSet>,
    pub listing: Option<Listing>,
}

impl NewRelease {
    fn row(&self) -> Model {
        let release = self.release.clone();
        let review = release.review.as_ref();
        Model {
            id: release.id,
            template: release.template,
            revision: release.revision,
            author: release.author,
            author_id: release.author_id,
            note: release.note,
            created_at: release.created_at,
            publish_at: release.publish_at,
            ended_at: None,
            file_set: Some(self.files.id),
            ends_at: release.ends_at,
            due_end: release.ends_at,
            follows_end: release.follows_end,
            group_id: release.group,
            start_announced: false,
            end_announced: false,
            reviewer: review.map(|it| it.by.clone()),
            reviewer_id: review.and_then(|it| it.by_id),
            reviewed_at: review.map(|it| it.at),
            review_note: review.and_then(|it| it.note.clone()),
        }
    }
}

impl Transaction {
    pub async fn add_releases(
        &self,
        new: &[NewRelease],
        now: Timestamp,
        actor: &Actor,
    ) -> Result<()> {
        self.insert_all::<ActiveModel>(new.iter().map(NewRelease::row).collect()).await?;
        self.add_public_sets(new.iter().map(|it| &*it.files).collect()).await?;
        let listed = new.iter().filter_map(|it| Some((&it.release, it.listing.as_ref()?)));
        self.add_listings(listed.collect()).await?;
        self.drop_the_past(new.iter().map(|it| it.release.template).collect(), now).await?;
        let acts = new.iter().map(|NewRelease { release, .. }| {
            let action = match release.state {
                ReleaseState::Scheduled => AuditAction::Scheduled,
                _ => AuditAction::Published,
            };
            let end = release.ends_at.map(|end| format!(", until {end}")).unwrap_or_default();
            (release.template, action, Some(audit_detail(release) + &end))
        });
        self.audit_template_acts(actor, acts.collect()).await
    }

    /// Gives these schedules other ends.
    pub async fn move_ends(&self, moved: Vec<(ReleaseId, Option<Timestamp>)>) -> Result<()> {
        let mut by_end: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, end) in moved {
            by_end.entry(end).or_default().push(id);
        }
        for (end, ids) in by_end {
            for some in ids.chunks(ROWS_PER_STATEMENT) {
                let update = Entity::update_many()
                    .col_expr(Column::EndsAt, Expr::val(end))
                    .col_expr(Column::DueEnd, Expr::val(end));
                update.filter(Column::Id.is_in(padded(some))).exec(self).await?;
                self.move_listed_ends(some, end).await?;
            }
        }
        Ok(())
    }

    /// Ends these releases at `now`, each with its entry in the audit log.
    pub async fn end_each(
        &self,
        releases: &[Release],
        now: Timestamp,
        actor: &Actor,
    ) -> Result<()> {
        if releases.is_empty() {
            return Ok(());
        }
        for release in releases.iter().filter(|it| it.state != ReleaseState::Scheduled) {
            self.announce_due(release.template, now).await?;
        }
        for some in releases.chunks(ROWS_PER_STATEMENT) {
            self.end_where(Column::Id.is_in(some.iter().map(|release| release.id)), now).await?;
        }
        self.drop_the_past(releases.iter().map(|release| release.template).collect(), now).await?;
        let act = |release: &Release| {
            let action = match release.state {
                ReleaseState::Scheduled => AuditAction::ReleaseCancelled,
                _ => AuditAction::Withdrawn,
            };
            (release.template, action, Some(audit_detail(release)))
        };
        self.audit_template_acts(actor, releases.iter().map(act).collect()).await
    }

    /// Leaves nothing public, scheduled or in review. The audit log gets one entry for the live
    /// release and those that it replaced, and one for each of the others.
    pub async fn end_timeline(&self, timeline: &Timeline, actor: &Actor) -> Result<()> {
        self.end_all(timeline, EndReason::Withdrawn, actor).await
    }

    /// [`Self::end_timeline`], for a template that this transaction has locked and trashed.
    pub async fn end_releases(&self, template: TemplateId, actor: &Actor) -> Result<()> {
        self.end_all(&self.timeline(template).await?, EndReason::Trashed, actor).await
    }

    async fn end_all(&self, timeline: &Timeline, why: EndReason, actor: &Actor) -> Result<()> {
        let Timeline { template, now, live, scheduled } = timeline;
        self.announce_due(*template, *now).await?;
        self.end_each(scheduled, *now, actor).await?;
        self.cancel_all_waiting(*template, *now, actor).await?;
        let due = self.end_where(Column::Template.eq(*template), *now).await?;
        self.drop_the_past([*template].into(), *now).await?;
        let Some(live) = live else { return Ok(()) };
        self.announce_withdrawal(live.id, why, *now).await?;
        let detail = match due {
            ..=1 => audit_detail(live),
            _ => format!("{}, and {} before it", audit_detail(live), due - 1),
        };
        self.audit_template(actor, AuditAction::Withdrawn, *template, Some(detail)).await
    }

    async fn end_where(&self, condition: Expr, now: Timestamp) -> Result<u64> {
        let update = Entity::update_many()
            .col_expr(Column::EndedAt, Expr::val(now))
            .col_expr(Column::DueEnd, Expr::val(None::<Timestamp>));
        let update = update.filter(condition).filter(Column::EndedAt.is_null());
        Ok(update.exec(self).await?.rows_affected)
    }

    /// Takes what can never be live again out of the way of the catalogue and the schedule.
    async fn drop_the_past(&self, templates: BTreeSet<TemplateId>, now: Timestamp) -> Result<()> {
        let templates = Vec::from_iter(templates);
        let (template, id) = (Column::Template.into_expr(), Column::Id.into_expr());
        let replaced = Entity::update_many()
            .col_expr(Column::DueEnd, Expr::val(None::<Timestamp>))
            .filter(Column::Template.is_in(padded(&templates)))
            .filter(Column::DueEnd.is_not_null())
            .filter(Column::PublishAt.lte(now))
            .filter(is_live(template, id, Expr::val(now)).not());
        replaced.exec(self).await?;
        self.drop_past_listings(&templates, now).await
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
