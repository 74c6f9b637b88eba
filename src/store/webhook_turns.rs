//! Webhooks as their senders see them. One node at a time has a webhook's turn.
//!
//! Each claim raises `turn`, and every later write names it. So a sender that was overtaken, or
//! whose webhook was deleted, changes nothing. Such writes return false.

use std::time::Duration;

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select, Set, UpdateMany,
};

use super::connection::{any, padded};
use super::entities::webhook::{Column, Entity};
use super::entities::webhook_delivery as delivery;
use super::webhooks::deliveries_to;
use super::{Result, Store, Transaction};
use crate::model::{DeliveryId, DeliveryState, Sha256, Timestamp, WebhookId};

pub use super::entities::webhook_delivery::Model as DeliveryRow;

pub struct Turn {
    pub webhook: WebhookId,
    pub number: i64,
    pub url: String,
    pub secret: Sha256,
    /// The requests that had failed since the last success, when the turn began.
    pub failures: usize,
    pub rests: usize,
}

/// What an attempt leaves in a delivery's row.
#[derive(PartialEq, Eq, Hash)]
pub struct Attempted {
    pub state: DeliveryState,
    pub status: Option<u16>,
    pub error: Option<String>,
    /// Before the next attempt, if there will be one.
    pub pause: Option<Duration>,
}

impl Turn {
    fn holds(&self) -> Expr {
        Column::Id.eq(self.webhook).and(Column::Turn.eq(self.number))
    }

    fn update(&self) -> UpdateMany<Entity> {
        Entity::update_many().filter(self.holds())
    }
}

impl Store {
    /// Those with a delivery that is due, where no lease or rest is running.
    pub async fn waiting_webhooks(&self) -> Result<Vec<WebhookId>> {
        let has_work = Expr::exists(any(self.due_to(Column::Id.into_expr())));
        let waiting = Entity::find().filter(self.is_free()).filter(has_work);
        Ok(waiting.select_only().column(Column::Id).into_tuple().all(&self.reader).await?)
    }

    pub async fn claim_turn(&self, webhook: WebhookId, lease: Duration) -> Result<Option<Turn>> {
        let claim = Entity::update_many()
            .col_expr(Column::Turn, Expr::col(Column::Turn).add(1))
            .col_expr(Column::LeaseExpiresAt, self.clock_after(lease))
            .filter(Column::Id.eq(webhook).and(self.is_free()));
        Ok(claim.exec_with_returning(&self.writer).await?.pop().map(|row| Turn {
            webhook,
            number: row.turn,
            url: row.url,
            secret: row.secret,
            failures: row.failures as usize,
            rests: row.rests as usize,
        }))
    }

    pub async fn extend_turn(&self, turn: &Turn, lease: Duration) -> Result<bool> {
        let extend = turn.update().col_expr(Column::LeaseExpiresAt, self.clock_after(lease));
        Ok(extend.exec(&self.writer).await?.rows_affected > 0)
    }

    /// Nobody gets the next turn before `rest` is over.
    pub async fn end_turn(&self, turn: &Turn, rests: usize, rest: Duration) -> Result<bool> {
        let end = turn
            .update()
            .col_expr(Column::Turn, Expr::val(turn.number + 1))
            .col_expr(Column::LeaseExpiresAt, Expr::val(Timestamp(0)))
            .col_expr(Column::Rests, Expr::val(rests as i64))
            .col_expr(Column::RestingUntil, self.clock_after(rest));
        Ok(end.exec(&self.writer).await?.rows_affected > 0)
    }

    /// Longest due first. There are none once the turn is over.
    pub async fn due_deliveries(&self, turn: &Turn, limit: usize) -> Result<Vec<DeliveryRow>> {
        let due = self
            .due_to(turn.webhook)
            .filter(Expr::exists(any(Entity::find().filter(turn.holds()))))
            .order_by_asc(delivery::Column::NextAttemptAt)
            .order_by_asc(delivery::Column::Id);
        Ok(due.limit(limit as u64).all(&self.reader).await?)
    }

    /// Of those that are due, and were never sent.
    pub async fn newest_untried_delivery(&self, turn: &Turn) -> Result<Option<DeliveryRow>> {
        let untried = self.due_to(turn.webhook).filter(delivery::Column::Attempts.eq(0));
        let newest = untried
            .order_by_desc(delivery::Column::NextAttemptAt)
            .order_by_desc(delivery::Column::Id);
        Ok(newest.one(&self.reader).await?)
    }

    fn due_to(&self, webhook: impl Into<Expr>) -> Select<delivery::Entity> {
        let next_attempt = delivery::Column::NextAttemptAt.into_expr();
        deliveries_to(webhook, None).filter(next_attempt.lte(self.reader.clock_read_once()))
    }

    fn is_free(&self) -> Expr {
        let is_past = |time: Column| time.into_expr().lte(self.reader.clock());
        is_past(Column::LeaseExpiresAt).and(is_past(Column::RestingUntil))
    }

    fn clock_after(&self, wait: Duration) -> Expr {
        self.writer.clock().add(wait.as_millis() as i64)
    }
}

impl Transaction {
    /// Notes how the receiver is doing, and locks the webhook. `failures` are those in a row.
    pub async fn note_health(
        &self,
        turn: &Turn,
        has_delivered: bool,
        failures: usize,
        now: Timestamp,
    ) -> Result<bool> {
        let failing_since = match (failures, has_delivered) {
            (0, _) => Expr::val(None::<Timestamp>),
            (_, true) => Expr::val(now),
            (_, false) => Expr::col(Column::FailingSince).if_null(now),
        };
        let mut note = turn
            .update()
            .col_expr(Column::Failures, Expr::val(failures as i64))
            .col_expr(Column::FailingSince, failing_since);
        if has_delivered {
            note = note.col_expr(Column::LastDeliveredAt, Expr::val(now));
        }
        Ok(note.exec(self).await?.rows_affected > 0)
    }

    /// One statement for all the deliveries whose attempts ended alike.
    pub async fn note_attempts(
        &self,
        (webhook, ids): (WebhookId, &[DeliveryId]),
        Attempted { state, status, error, pause }: Attempted,
        now: Timestamp,
    ) -> Result<()> {
        use delivery::Column::{Attempts, Id, Webhook};
        let attempted = delivery::ActiveModel {
            state: Set(state),
            status: Set(status.map(i32::from)),
            error: Set(error),
            last_attempt_at: Set(Some(now)),
            next_attempt_at: Set(pause.map(|pause| now + pause)),
            ..Default::default()
        };
        let note = delivery::Entity::update_many()
            .set(attempted)
            .col_expr(Attempts, Expr::col(Attempts).add(1))
            .filter(Webhook.eq(webhook).and(Id.is_in(padded(ids))));
        Ok(note.exec(self).await.map(drop)?)
    }
}
