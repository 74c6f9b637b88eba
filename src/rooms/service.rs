//! Reads, edits and deletes rooms.

use std::sync::Arc;
use std::time::Duration;

use super::change::{Change, RoomChanged};
use super::edit::{RoomEdit, RoomPatch, Target};
use super::error::{Error, Result};
use super::group::Outcome;
use super::group_commit::{GroupCommit, Waiting};
use super::history;
use super::keys::{Keys, Secret};
use super::looks::Looks;
use super::metrics::Metrics;
use super::plan::{MAX_OVERRIDES_BYTES, PATCH_BOUNDS};
use super::rate_limit::RateLimit;
use super::reader::Reader;
use super::state::{Edited, State};
use crate::delivery::Delivery;
use crate::groups::Queue;
use crate::metrics::Registry;
use crate::model::{
    AppUser, AuditAction, Base, EventType, Idempotency, Salt, TemplateId, TemplateRef, Timestamp,
};
use crate::settings::Settings;
use crate::shares::{PATIENCE, Shares, Who};
use crate::store::{self, Recorded, RoomRow, RoomWrite, Store};
use crate::templates::{Catalog, Continuity, Templates};

const WAITING_BYTES: usize = 8 << 20;
/// Of an edit's own bookkeeping.
const BYTES_PER_EDIT: usize = 1024;
/// On PostgreSQL, one group is decided while another is flushed.
const QUEUES_ON_POSTGRES: usize = 2;

#[derive(Clone)]
pub struct Rooms {
    pub looks: Looks,
    /// What a pass's holder may ask.
    pub pass_requests: RateLimit,
    store: Store,
    catalog: Catalog,
    continuity: Continuity,
    secret: Secret,
    reader: Reader,
    /// A room's edits always take the same one.
    queues: Arc<[Queue<GroupCommit>]>,
    waiting: Shares,
    metrics: Metrics,
}

impl Rooms {
    pub fn new(
        store: &Store,
        Templates { catalog, continuity, .. }: &Templates,
        delivery: &Delivery,
        settings: &Settings,
        registry: &mut Registry,
    ) -> Self {
        let (store, catalog, continuity) = (store.clone(), catalog.clone(), continuity.clone());
        let (secret, reader) = (Secret::new(store.clone()), Reader::start(&store));
        let start_queue = |_| {
            let (store, continuity, delivery) =
                (store.clone(), continuity.clone(), delivery.clone());
            Queue::start(
                WAITING_BYTES / BYTES_PER_EDIT,
                [GroupCommit { store, continuity, delivery }],
            )
        };
        let queues = if store.is_embedded() { 1 } else { QUEUES_ON_POSTGRES };
        Self {
            looks: Looks::new(reader.clone(), secret.clone(), delivery.clone()),
            pass_requests: RateLimit::per_minute(settings.pass_requests_per_minute),
            queues: (0..queues).map(start_queue).collect(),
            waiting: Shares::new("8 MiB of waiting edits to rooms", WAITING_BYTES, 0),
            metrics: Metrics::new(registry),
            store,
            catalog,
            continuity,
            secret,
            reader,
        }
    }

    pub async fn keys(&self) -> Result<Keys> {
        Ok(self.secret.keys().await?)
    }

    pub async fn read(&self, target: &Target) -> Result<State> {
        let state = self.reader.read(target.key).await?.state;
        target.admit(state.salt).map(|()| state)
    }

    /// Finds the theme that `patch` names, and refuses a patch that is too large for any room.
    pub async fn edit_of(
        &self,
        (target, user): (Target, Option<AppUser>),
        write: (Base, Option<Idempotency>),
        RoomPatch { theme, overrides }: RoomPatch,
    ) -> Result<RoomEdit> {
        let overrides =
            overrides.map(|overrides| overrides.map_or_else(Default::default, Into::into));
        let too_large = || Error::TooLarge(MAX_OVERRIDES_BYTES);
        overrides
            .iter()
            .try_for_each(|it| PATCH_BOUNDS.check_shape(it, 0).map(drop))
            .map_err(|_| too_large())?;
        let theme = match theme {
            Some(Some(theme)) => Some(Some(self.find(theme).await?)),
            other => other.map(|_| None),
        };
        let edit = RoomEdit { user, ..RoomEdit::new(target, write, theme, overrides) };
        Some(edit)
            .filter(|edit| edit.patch.as_str().len() <= PATCH_BOUNDS.bytes)
            .ok_or_else(too_large)
    }

    async fn find(&self, theme: TemplateRef) -> Result<TemplateId> {
        match Box::pin(self.catalog.find(theme, None)).await {
            Err(crate::templates::Error::Store(error)) => Err(error.into()),
            found => found.map_err(|_| Error::ThemeUnavailable),
        }
    }

    /// Once it is queued, the edit is made whether or not the caller waits.
    pub async fn submit(&self, edit: RoomEdit) -> Result<State> {
        let verdict = self.queue(edit).await;
        self.metrics.count(&verdict);
        verdict
    }

    async fn queue(&self, edit: RoomEdit) -> Result<State> {
        let (key, bytes) = (edit.target.key, BYTES_PER_EDIT + edit.patch.as_str().len());
        let who = Who::Caller(edit.target.actor.id.unwrap_or(key.0));
        let _share = self.waiting.try_take(&who, bytes)?;
        let queue = &self.queues[key.0.as_u128() as usize % self.queues.len()];
        let verdict = queue.ask(Waiting { edit: Arc::new(edit), _share });
        let verdict = tokio::time::timeout(PATIENCE, verdict).await.ok().flatten();
        self.looks.forget(key);
        verdict.unwrap_or(Err(store::Error::OutcomeUnknown.into()))
    }

    /// The room as the first request left it, or as it is now if that is no longer remembered,
    /// and whether it is that later state.
    pub async fn answer_again(&self, target: &Target, outcome: Outcome) -> Result<Edited> {
        let (row, revision) = (self.store.room(target.key).await?, outcome.room_revision);
        target.admit(row.salt)?;
        let state = match history::document_at(&row, revision)? {
            Some(document) => State::of_document(revision, row.salt, &document),
            None => State::from(&row),
        };
        Ok(Edited { is_later: state.revision != revision, state })
    }

    pub async fn delete(&self, target: &Target, key: Option<Idempotency>) -> Result<()> {
        let (transaction, floor) = self.continuity.begin().await?;
        let RoomRow { revision, theme, .. } = transaction.lock_room(target.key).await?;
        transaction.remove_passes(target.key).await?;
        transaction.erase_pictures(target.key).await?;
        transaction
            .audit(&target.actor, AuditAction::RoomDeleted, target.id.as_str(), None)
            .await?;
        let (revision, salt) = ((revision + 1).max(floor), Salt(rand::random()));
        let row =
            RoomRow { revision, salt, changed_at: Timestamp::now(), ..RoomRow::blank(target.key) };
        let deleted =
            RoomChanged { room: target.id.clone(), revision, theme: None, change: Change::Deleted };
        transaction.record_events(EventType::RoomChanged, [deleted]).await?;
        let write = RoomWrite { row, is_new: false, theme_before: theme };
        let keys = Vec::from_iter(key.map(|key| Recorded::new(key, &())).transpose()?);
        let is_written = self.store.commit_rooms(transaction, vec![write], keys).await?;
        self.looks.forget(target.key);
        if is_written { Ok(()) } else { Err(store::Error::KeyTaken.into()) }
    }

    /// Waits until the edits whose callers have left are written too.
    pub async fn drain(&self) {
        let drained = async {
            while self.waiting.in_use() > 0 {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        tokio::time::timeout(PATIENCE, drained).await.ok();
    }
}
