//! Finds a release, or all those of one request, whether they are published or were sent for review.
//!
//! An approval moves rows from `submissions` to `releases`, so they are read in that order.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use uuid::Uuid;

use super::entities::release::{Column, Entity};
use super::releases::{ListedRow, of_live};
use super::write_guard::IfLocked;
use super::{Connection, Result, Store, Transaction};
use crate::model::{Release, ReleaseId, ReleaseState, Submission, TemplateId, Timestamp};

/// The releases of one request, in their states at `now`.
pub struct Request {
    pub now: Timestamp,
    pub submitted: Vec<Submission>,
    pub published: Vec<Release>,
}

impl Request {
    pub fn releases(&self) -> impl Iterator<Item = &Release> {
        self.published.iter().chain(self.submitted.iter().map(|it| &it.release))
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Submission> {
        self.submitted.iter().filter(|it| it.release.state == ReleaseState::InReview)
    }
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// In its state at `now`.
    pub async fn release(
        &self,
        at @ (template, id): (TemplateId, ReleaseId),
        now: Timestamp,
    ) -> Result<Option<Release>> {
        if let Some(release) = self.submitted(at, now).await? {
            return Ok(Some(release));
        }
        Ok(self.published(Column::Id.eq(id).and(Column::Template.eq(template)), now).await?.pop())
    }

    async fn request(&self, id: Uuid) -> Result<Request> {
        let now = self.now().await?;
        let mut submitted = self.submissions_of(id, now).await?;
        let alone = Column::Id.eq(id).and(Column::GroupId.is_null());
        let published = self.published(Column::GroupId.eq(id).or(alone), now).await?;
        submitted.retain(|it| published.iter().all(|approved| approved.id != it.release.id));
        Ok(Request { now, submitted, published })
    }

    async fn published(&self, which: Expr, now: Timestamp) -> Result<Vec<Release>> {
        let live = of_live(Column::Id, Column::Template.into_expr(), Expr::val(now));
        let rows =
            Entity::find().filter(which).expr_as(Expr::val(now), "now").expr_as(live, "live");
        let rows = rows.order_by_asc(Column::Id).into_model::<ListedRow>().all(self).await?;
        Ok(rows.into_iter().map(Release::from).collect())
    }
}

impl Store {
    /// The request that made this release.
    pub async fn request_of(&self, at: (TemplateId, ReleaseId)) -> Result<Option<Request>> {
        let Some(release) = self.reader.release(at, self.now().await?).await? else {
            return Ok(None);
        };
        self.reader.request(release.request()).await.map(Some)
    }
}

impl Transaction {
    /// Locks its templates, and then reads it. `id` is a [`Release::request`].
    pub async fn lock_request(&self, id: Uuid) -> Result<Request> {
        let templates = Vec::from_iter(self.request(id).await?.releases().map(|it| it.template));
        if !templates.is_empty() {
            self.lock_templates(&templates, IfLocked::Wait).await?;
        }
        self.request(id).await
    }
}
