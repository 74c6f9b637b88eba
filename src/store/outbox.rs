//! Records events in the transaction that causes them, as a delivery for each subscriber.

use std::time::Duration;

use serde::Serialize;
use uuid::Uuid;

use super::entities::webhook_delivery::{ActiveModel, Model};
use super::subscribers::Subscriber;
use super::{Result, Store, Transaction};
use crate::cache::FRESH_FOR;
use crate::model::{DeliveryId, DeliveryState, EventType, Timestamp};

/// From recording an event to the end of its transaction.
const TIME_TO_COMMIT: Duration = Duration::from_millis(250);

/// A message's body, as Standard Webhooks has it.
#[derive(Serialize)]
pub(super) struct Event<Data> {
    #[serde(rename = "type")]
    pub event: EventType,
    pub timestamp: Timestamp,
    pub data: Data,
    /// Messages in one lane are sent one after another.
    #[serde(skip)]
    pub lane: Option<Uuid>,
}

/// News of what apps fetch waits until no node's cache can answer with what came before.
fn wait_before_sending(event: EventType) -> Duration {
    use EventType::*;
    match event {
        ReleaseLive | ReleaseEnded | RoomChanged | BlobTakenDown => FRESH_FOR + TIME_TO_COMMIT,
        ReleaseInReview | UploadFinished | ClaimMade => Duration::ZERO,
    }
}

impl Store {
    /// Called more often than [`FRESH_FOR`], this spares every writer the query.
    pub async fn refresh_subscribers(&self) -> Result<()> {
        self.writer.subscribers().refresh(&self.reader).await.map(drop)
    }

    /// As of a second ago at most, and as a rule with no statement.
    pub async fn count_webhooks(&self) -> Result<usize> {
        Ok(self.writer.subscribers().get(&self.reader).await?.len())
    }
}

impl Transaction {
    /// Each item is the `data` of one event. With no subscriber, `data` is never read.
    pub async fn record_events(
        &self,
        event: EventType,
        data: impl IntoIterator<Item: Serialize>,
    ) -> Result<()> {
        if !self.has_subscriber(event).await? {
            return Ok(());
        }
        let now = self.now().await?;
        let events = data.into_iter().map(|data| Event { event, timestamp: now, data, lane: None });
        self.add_to_outbox(events, now).await
    }

    pub(super) async fn add_to_outbox(
        &self,
        events: impl IntoIterator<Item = Event<impl Serialize>>,
        now: Timestamp,
    ) -> Result<()> {
        let subscribers = self.subscribers().get(self).await?;
        let rows = deliveries(events, &subscribers, now)?;
        Ok(self.insert_all::<ActiveModel>(rows).await?)
    }

    /// For an event whose `data` takes a query to find.
    pub(super) async fn has_subscriber(&self, event: EventType) -> Result<bool> {
        Ok(self.subscribers().get(self).await?.iter().any(|it| it.events.contains(&event)))
    }
}

/// A subscriber gets nothing that happened before it came.
fn deliveries(
    events: impl IntoIterator<Item = Event<impl Serialize>>,
    subscribers: &[Subscriber],
    now: Timestamp,
) -> Result<Vec<Model>> {
    let mut rows = Vec::new();
    for happening in events {
        let Event { event, timestamp, lane, .. } = happening;
        let wants = |it: &&Subscriber| it.since <= timestamp && it.events.contains(&event);
        if !subscribers.iter().any(|it| wants(&it)) {
            continue;
        }
        let (id, payload) = (DeliveryId::generate(), serde_json::to_string(&happening)?);
        rows.extend(subscribers.iter().filter(wants).map(|subscriber| Model {
            webhook: subscriber.webhook,
            id,
            event,
            lane,
            state: DeliveryState::Pending,
            created_at: now,
            queued_at: now,
            attempts: 0,
            last_attempt_at: None,
            next_attempt_at: Some(now + wait_before_sending(event)),
            status: None,
            error: None,
            payload: payload.clone(),
        }));
    }
    Ok(rows)
}
