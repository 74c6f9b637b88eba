//! The requests of one turn: those that are under way, and the answers that are not written yet.

use std::collections::{HashMap, VecDeque};
use std::mem::take;
use std::time::Duration;

use tokio::task::JoinSet;
use uuid::Uuid;

use super::courier::{Answer, Courier};
use super::metrics::Metrics;
use super::pace::{Pace, pause};
use crate::model::{DeliveryId, DeliveryState};
use crate::store::{Attempted, DeliveryRow, Result, Store, Turn};

/// Dropping it abandons its requests, whose messages stay pending.
pub(super) struct Flight<'a> {
    pub pace: Pace,
    turn: &'a Turn,
    courier: &'a Courier,
    /// Tasks, so that a request goes on while its turn waits for the database.
    requests: JoinSet<(DeliveryRow, Answer)>,
    /// With their lanes.
    under_way: HashMap<DeliveryId, Option<Uuid>>,
    answered: Vec<(DeliveryRow, Answer)>,
}

impl<'a> Flight<'a> {
    pub fn new(turn: &'a Turn, courier: &'a Courier) -> Self {
        let (requests, under_way, answered) = Default::default();
        let pace = Pace::after_failures(turn.failures);
        Self { pace, turn, courier, requests, under_way, answered }
    }

    pub fn is_idle(&self) -> bool {
        self.requests.is_empty()
    }

    /// Starts the first of `due` that are not behind another in their lane.
    pub fn fill(&mut self, due: &mut VecDeque<DeliveryRow>, window: usize) {
        while self.requests.len() < window {
            let is_free = |lane| !self.under_way.values().any(|taken| *taken == Some(lane));
            let next = due.iter().position(|message| message.lane.is_none_or(is_free));
            let Some(mut message) = next.and_then(|next| due.remove(next)) else { return };
            self.under_way.insert(message.id, message.lane);
            let (courier, url, secret) =
                (self.courier.clone(), self.turn.url.clone(), self.turn.secret);
            self.requests.spawn(async move {
                let answer = courier.post(&url, secret, message.id, take(&mut message.payload));
                let answer = answer.await;
                (message, answer)
            });
        }
    }

    pub fn is_sending(&self, message: &DeliveryRow) -> bool {
        self.under_way.contains_key(&message.id)
    }

    /// Waits for one request to end. `None` if none is under way. Cancel-safe.
    pub async fn land(&mut self) -> Option<()> {
        if let Ok((message, answer)) = self.requests.join_next().await? {
            self.under_way.remove(&message.id);
            self.pace.note(answer.error.is_none());
            self.answered.push((message, answer));
        }
        Some(())
    }

    /// Writes the answers so far, with one flush. Returns how many.
    pub async fn write(
        &mut self,
        store: &Store,
        retry_period: Duration,
        metrics: &Metrics,
    ) -> Result<usize> {
        let answers = self.answered.len();
        if answers == 0 {
            return Ok(0);
        }
        let transaction = store.begin().await?;
        let now = transaction.now().await?;
        let mut alike: HashMap<Attempted, Vec<DeliveryId>> = HashMap::new();
        for (message, Answer { status, error }) in take(&mut self.answered) {
            let next = || pause(message.attempts, now.since(message.queued_at), retry_period);
            let (state, pause) = match error.as_ref().map(|_| next()) {
                None => (DeliveryState::Delivered, None),
                Some(None) => (DeliveryState::Failed, None),
                Some(pause) => (DeliveryState::Pending, pause),
            };
            metrics.attempted(state);
            alike.entry(Attempted { state, status, error, pause }).or_default().push(message.id);
        }
        let has_delivered = alike.keys().any(|it| it.state == DeliveryState::Delivered);
        if !transaction.note_health(self.turn, has_delivered, self.pace.failures, now).await? {
            return Ok(0);
        }
        for (attempted, ids) in alike {
            transaction.note_attempts((self.turn.webhook, &ids), attempted, now).await?;
        }
        transaction.commit().await.map(|()| answers)
    }
}
