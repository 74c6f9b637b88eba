//! What a reviewer reads: the requests that wait, and what approving one would do.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::error::{Error, Result};
use super::publishing::{MAX_SCHEDULES, TOO_MANY_SCHEDULES};
use super::rules::MAX_LISTED;
use super::service::Releases;
use super::{ends, rights};
use crate::accounts::{Action, permitted, visible};
use crate::model::{
    Caller, CollectionName, Page, Pending, Release, ReleaseId, Revision, Submission, TemplateId,
    Timeline, Timestamp, WaitingRequest, Window,
};
use crate::store::{Queue, QueueReader};

#[derive(Serialize, ToSchema)]
pub struct ReviewRequest {
    /// Those of templates that you can view.
    pub items: Vec<ReviewItem>,
    /// As its author sent it. Null unless it waits.
    #[schema(required)]
    pub pending: Option<Pending>,
    /// When it expires unless it is approved, or null for never.
    #[schema(required)]
    pub deadline: Option<Timestamp>,
    pub can_approve: bool,
}

#[derive(Serialize, ToSchema)]
pub struct ReviewItem {
    pub release: Release,
    /// The template's.
    pub name: String,
    pub collection: CollectionName,
    /// The revision that it would replace if it were approved now. Null unless it waits.
    #[schema(required, value_type = Option<i64>)]
    pub replaces: Option<Revision>,
    /// The end that it would have then, which may be kept from the release that it replaces.
    #[schema(required)]
    pub ends_at: Option<Timestamp>,
    /// The first 100 of the schedules that an approval would cancel.
    pub cancels: Vec<Release>,
}

impl ReviewItem {
    fn forecast(&mut self, submission: &Submission, timeline: &Timeline) {
        let start = submission.scheduled_for().unwrap_or(timeline.now);
        let (replaced, after) = timeline.around(start);
        self.replaces = replaced.map(|it| it.revision);
        if !submission.names_end {
            self.ends_at = ends::kept(replaced.and_then(|it| it.ends_at), start);
        }
        if submission.pending == Some(Pending::Cancel) {
            let undoing = after.iter().filter(|later| later.revision < self.release.revision);
            self.cancels = undoing.take(MAX_LISTED).cloned().collect();
        }
    }
}

impl Releases {
    pub async fn review_queue(
        &self,
        queue: Queue,
        caller: &Caller,
        window: Window<Uuid>,
    ) -> Result<Page<WaitingRequest>> {
        let (views, publishes) = (visible(caller), permitted(caller, Action::Publish));
        let reader = QueueReader { caller, views, publishes };
        Ok(self.store.review_queue(queue, &reader, window).await?)
    }

    pub async fn review_of(
        &self,
        at: (TemplateId, ReleaseId),
        caller: &Caller,
    ) -> Result<ReviewRequest> {
        // In the trash too, since a link to one release stands for its whole group.
        let request = self.store.request_of(at).await?.ok_or(Error::NoRelease)?;
        let ids = Vec::from_iter(request.releases().map(|release| release.template));
        let labels = self.store.labels(&ids).await?;
        let ids = Vec::from_iter(request.waiting().map(|it| it.release.template));
        let timelines = self.store.timelines(&ids, request.now, MAX_SCHEDULES as u64).await?;
        let waiting = request.waiting().zip(timelines.ok_or(TOO_MANY_SCHEDULES)?);
        let waiting: HashMap<_, _> = waiting.map(|pair| (pair.0.release.id, pair)).collect();

        let visible = visible(caller);
        let item = |release: &Release| {
            let label = labels.get(&release.template).filter(|(_, it)| visible.shows(it));
            let ((name, collection), ends_at) = (label?.clone(), release.ends_at);
            let (release, cancels) = (release.clone(), Vec::new());
            let mut item =
                ReviewItem { release, name, collection, replaces: None, ends_at, cancels };
            if let Some((submission, timeline)) = waiting.get(&item.release.id) {
                item.forecast(submission, timeline);
            }
            Some(item)
        };
        let mut items = Vec::from_iter(request.releases().filter_map(item));
        items.sort_by_key(|item| item.release.id);
        let first = request.waiting().next();
        let can_approve = first.is_some_and(|first| {
            let templates = ids.iter().filter_map(|id| Some((*id, &labels.get(id)?.1)));
            rights::on_all(caller, rights::approval_of(first), templates).is_ok()
        });
        let (pending, deadline) =
            (first.and_then(|it| it.pending), first.and_then(Submission::deadline));
        Ok(ReviewRequest { items, pending, deadline, can_approve })
    }
}
