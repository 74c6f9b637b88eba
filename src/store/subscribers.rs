//! Who subscribes to what, as this node knew it at most a second ago.
//!
//! A running node keeps that fresh, so an event that nobody wants costs its writer no statement.
//! Whoever makes a webhook waits the second out before saying that it is there.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use sea_orm::{ConnectionTrait, EntityTrait, QuerySelect};

use super::entities::webhook::{Column, Entity};
use super::error::Result;
use crate::cache::FRESH_FOR;
use crate::model::{EventType, Timestamp, WebhookId};

pub(super) struct Subscriber {
    pub webhook: WebhookId,
    pub events: Vec<EventType>,
    pub since: Timestamp,
}

/// With the moment at which they were asked for.
#[derive(Default)]
pub(super) struct Subscribers(Mutex<Option<(Instant, Arc<[Subscriber]>)>>);

impl Subscribers {
    /// Asks `database` only if what is known is stale.
    pub async fn get(&self, database: &impl ConnectionTrait) -> Result<Arc<[Subscriber]>> {
        let fresh = self.0.lock().clone().filter(|(asked, _)| asked.elapsed() < FRESH_FOR);
        match fresh {
            Some((_, subscribers)) => Ok(subscribers),
            // Boxed, so that the common case does not carry a query's large future.
            None => Box::pin(self.refresh(database)).await,
        }
    }

    pub async fn refresh(&self, database: &impl ConnectionTrait) -> Result<Arc<[Subscriber]>> {
        let asked = Instant::now();
        let query =
            Entity::find().select_only().columns([Column::Id, Column::Events, Column::CreatedAt]);
        let rows: Vec<(WebhookId, String, Timestamp)> = query.into_tuple().all(database).await?;
        let subscribers = rows.into_iter().map(|(webhook, events, since)| {
            Ok(Subscriber { webhook, events: serde_json::from_str(&events)?, since })
        });
        let subscribers: Arc<[Subscriber]> = subscribers.collect::<Result<_>>()?;
        *self.0.lock() = Some((asked, subscribers.clone()));
        Ok(subscribers)
    }
}
