//! Adds and ends the releases that wait for review, of templates whose rows are locked.

use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, Set};

use super::connection::padded;
use super::entities::submission::{ActiveModel, Column, Entity, Model};
use super::submissions::waits;
use super::{Result, Transaction};
use crate::model::{
    Actor, AuditAction, Release, ReleaseState, Review, Submission, TemplateId, Timestamp,
};

const NO_DEADLINE: Timestamp = Timestamp(i64::MAX);

fn row((place, submission): (usize, &Submission)) -> Model {
    let release = submission.release.clone();
    Model {
        id: release.id,
        template: release.template,
        revision: release.revision,
        group_id: release.group,
        place: place as i64,
        author: release.author,
        author_id: release.author_id,
        maker_id: submission.maker,
        note: release.note,
        created_at: release.created_at,
        publish_at: release.publish_at,
        ends_at: release.ends_at,
        names_end: submission.names_end,
        replaces: submission.replaces.flatten(),
        names_replaces: submission.replaces.is_some(),
        pending: submission.pending,
        state: ReleaseState::InReview,
        waits_until: submission.deadline().unwrap_or(NO_DEADLINE),
        reviewer: None,
        reviewer_id: None,
        review_note: None,
    }
}

fn is_among(releases: &[Release]) -> Expr {
    Column::Id.is_in(padded(&Vec::from_iter(releases.iter().map(|release| release.id))))
}

impl Transaction {
    /// The releases of one request, in its order.
    pub async fn add_submissions(
        &self,
        new: &[Submission],
        now: Timestamp,
        actor: &Actor,
    ) -> Result<()> {
        self.insert_all::<ActiveModel>(new.iter().enumerate().map(row).collect()).await?;
        let releases = Vec::from_iter(new.iter().map(|it| it.release.clone()));
        self.announce_submissions(&releases, now).await?;
        self.audit_review(actor, AuditAction::ReleaseSubmitted, &releases).await
    }

    /// For releases that this transaction goes on to add.
    pub async fn remove_approved(&self, releases: &[Release], actor: &Actor) -> Result<()> {
        Entity::delete_many().filter(is_among(releases)).exec(self).await?;
        self.audit_review(actor, AuditAction::ReleaseApproved, releases).await
    }

    pub async fn reject(&self, releases: &[Release], review: Review, actor: &Actor) -> Result<()> {
        let rejected = ActiveModel {
            state: Set(ReleaseState::Rejected),
            waits_until: Set(review.at),
            reviewer: Set(Some(review.by)),
            reviewer_id: Set(review.by_id),
            review_note: Set(review.note),
            ..Default::default()
        };
        Entity::update_many().set(rejected).filter(is_among(releases)).exec(self).await?;
        self.audit_review(actor, AuditAction::ReleaseRejected, releases).await
    }

    pub async fn cancel_waiting(
        &self,
        releases: &[Release],
        now: Timestamp,
        actor: &Actor,
    ) -> Result<()> {
        if releases.is_empty() {
            return Ok(());
        }
        let cancelled = ActiveModel {
            state: Set(ReleaseState::Cancelled),
            waits_until: Set(now),
            ..Default::default()
        };
        Entity::update_many().set(cancelled).filter(is_among(releases)).exec(self).await?;
        self.audit_review(actor, AuditAction::ReleaseCancelled, releases).await
    }

    pub(super) async fn cancel_all_waiting(
        &self,
        template: TemplateId,
        now: Timestamp,
        actor: &Actor,
    ) -> Result<()> {
        let rows = Entity::find().filter(Column::Template.eq(template));
        let waiting = self.submissions(rows.filter(waits(Expr::val(now))), now).await?;
        let releases = Vec::from_iter(waiting.into_iter().map(|it| it.release));
        self.cancel_waiting(&releases, now, actor).await
    }

    async fn audit_review(
        &self,
        actor: &Actor,
        action: AuditAction,
        releases: &[Release],
    ) -> Result<()> {
        let act = |Release { template, revision, publish_at, created_at, author, .. }: &Release| {
            let at = if publish_at > created_at { format!(" at {publish_at}") } else { "".into() };
            (*template, action, Some(format!("revision {revision}{at}, sent by {author}")))
        };
        self.audit_template_acts(actor, releases.iter().map(act).collect()).await
    }
}
