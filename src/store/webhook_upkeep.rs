//! Keeps deliveries bounded, a few in each transaction, so that no other writer waits long. Any
//! node may do any of this, beside any other.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select, Set,
};
use uuid::Builder;

use super::connection::padded;
use super::entities::webhook;
use super::entities::webhook_delivery::{ActiveModel, Column, Entity};
use super::webhooks::deliveries_to;
use super::{Result, Store, Transaction};
use crate::model::{DeliveryId, DeliveryState, TemplateId, Timestamp, WebhookId};

/// As many as the largest group of claims adds.
const ROWS_PER_WEBHOOK: usize = 1024;

#[derive(Clone, Copy)]
enum Fate {
    Erased,
    /// Erased, and counted in the webhook's `dropped`.
    Dropped,
    GivenUp,
}

/// Ids start with their time, so the first half of this is a range of an index.
fn queued_before(time: Timestamp) -> Expr {
    let millis = time.since(Timestamp(0)).as_millis() as u64;
    let first = DeliveryId(Builder::from_unix_timestamp_millis(millis, &[0; 10]).into_uuid());
    Column::Id.lt(first).and(Column::QueuedAt.lt(time))
}

impl Store {
    /// Erases all but the newest `kept` in this state. Returns how many.
    pub async fn trim_deliveries(
        &self,
        webhook: WebhookId,
        state: DeliveryState,
        kept: usize,
    ) -> Result<u64> {
        let ids = deliveries_to(webhook, Some(state)).select_only().column(Column::Id);
        let beyond = ids.order_by_desc(Column::Id).offset(kept as u64).into_tuple::<DeliveryId>();
        let Some(newest) = beyond.one(&self.reader).await? else { return Ok(0) };
        let fate = if state == DeliveryState::Pending { Fate::Dropped } else { Fate::Erased };
        self.in_steps(webhook, Column::State.eq(state).and(Column::Id.lte(newest)), fate).await
    }

    /// Those that are delivered or failed, and were queued before `time`.
    pub async fn erase_old_deliveries(&self, webhook: WebhookId, time: Timestamp) -> Result<u64> {
        let old = Column::State.ne(DeliveryState::Pending).and(queued_before(time));
        self.in_steps(webhook, old, Fate::Erased).await
    }

    /// Fails those that are pending, and were queued before `time`.
    pub async fn give_up_deliveries(&self, webhook: WebhookId, time: Timestamp) -> Result<u64> {
        let old = Column::State.eq(DeliveryState::Pending).and(queued_before(time));
        self.in_steps(webhook, old, Fate::GivenUp).await
    }

    pub async fn erase_deliveries(&self, webhook: WebhookId) -> Result<u64> {
        self.in_steps(webhook, Column::Webhook.eq(webhook), Fate::Erased).await
    }

    /// For a purge. Pending ones stay, since one of them may be the news of the theme's end.
    pub(super) async fn erase_deliveries_about(&self, template: TemplateId) -> Result<()> {
        let about_it = Column::Payload.like(format!(r#"%"template":"{template}"%"#));
        let about_it = about_it.and(Column::State.ne(DeliveryState::Pending));
        for webhook in self.webhooks_with_deliveries().await? {
            self.in_steps(webhook, about_it.clone(), Fate::Erased).await?;
        }
        Ok(())
    }

    /// Deleted ones too. It takes one step in the index for each.
    pub async fn webhooks_with_deliveries(&self) -> Result<Vec<WebhookId>> {
        let mut found: Vec<WebhookId> = Vec::new();
        loop {
            let after = |all: Select<Entity>, last| all.filter(Column::Webhook.gt(last));
            let later = Entity::find().apply_if(found.last().copied(), after);
            let next = later.select_only().column(Column::Webhook).order_by_asc(Column::Webhook);
            match next.into_tuple().one(&self.reader).await? {
                Some(webhook) => found.push(webhook),
                None => return Ok(found),
            }
        }
    }

    /// Searches where no writer waits for it, and checks `which` again under the webhook's lock.
    async fn in_steps(&self, webhook: WebhookId, which: Expr, fate: Fate) -> Result<u64> {
        // A step and a writer's group may take turns, and the group adds rows for every webhook.
        let rows = ROWS_PER_WEBHOOK * self.count_webhooks().await?.max(1);
        let some = deliveries_to(webhook, None).filter(which.clone()).select_only();
        let mut some = some.column(Column::Id).order_by_asc(Column::Id).limit(rows as u64);
        let (mut total, all) = (0, some.clone());
        loop {
            let ids: Vec<DeliveryId> = some.into_tuple().all(&self.reader).await?;
            let Some(&last) = ids.last() else { return Ok(total) };
            let transaction = self.begin().await?;
            transaction.lock_webhook(webhook).await?;
            for ids in ids.chunks(ROWS_PER_WEBHOOK) {
                let these = Column::Webhook.eq(webhook).and(Column::Id.is_in(padded(ids)));
                total += transaction.meet_fate(webhook, these.and(which.clone()), fate).await?;
            }
            transaction.commit().await?;
            if ids.len() < rows {
                return Ok(total);
            }
            some = all.clone().filter(Column::Id.gt(last));
        }
    }
}

impl Transaction {
    async fn meet_fate(&self, webhook: WebhookId, these: Expr, fate: Fate) -> Result<u64> {
        if let Fate::GivenUp = fate {
            let (state, next_attempt_at) = (Set(DeliveryState::Failed), Set(None));
            let why = Expr::col(Column::Error).if_null("The receiver was failing all the while.");
            let fail = Entity::update_many()
                .set(ActiveModel { state, next_attempt_at, ..Default::default() })
                .col_expr(Column::Error, why);
            return Ok(fail.filter(these).exec(self).await?.rows_affected);
        }
        let erased = Entity::delete_many().filter(these).exec(self).await?.rows_affected;
        if let Fate::Dropped = fate {
            use webhook::Column::{Dropped, Id};
            let count = webhook::Entity::update_many()
                .col_expr(Dropped, Expr::col(Dropped).add(erased as i64));
            count.filter(Id.eq(webhook)).exec(self).await?;
        }
        Ok(erased)
    }
}
