//! Webhooks and their deliveries as an admin sees them: made, listed, resent and removed.

use sea_orm::sea_query::{Expr, ExprTrait, LockType};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select, Set,
};
use serde_json::value::RawValue;

use super::entities::webhook::{ActiveModel, Column, Entity, Model};
use super::entities::webhook_delivery as delivery;
use super::{Error, Result, Store, Transaction};
use crate::model::{
    DeliveryId, DeliveryState, Page, Sha256, Timestamp, Webhook, WebhookDelivery, WebhookId, Window,
};

#[derive(FromQueryResult)]
struct ListedRow {
    #[sea_orm(nested)]
    row: Model,
    backlog: i64,
}

impl TryFrom<ListedRow> for Webhook {
    type Error = Error;

    fn try_from(ListedRow { row, backlog }: ListedRow) -> Result<Self> {
        Ok(Self {
            id: row.id,
            url: row.url,
            events: serde_json::from_str(&row.events)?,
            author: row.author,
            author_id: row.author_id,
            created_at: row.created_at,
            backlog,
            dropped: row.dropped,
            last_delivered_at: row.last_delivered_at,
            failing_since: row.failing_since,
        })
    }
}

impl TryFrom<delivery::Model> for WebhookDelivery {
    type Error = Error;

    fn try_from(row: delivery::Model) -> Result<Self> {
        Ok(Self {
            id: row.id,
            event: row.event,
            state: row.state,
            created_at: row.created_at,
            attempts: row.attempts,
            last_attempt_at: row.last_attempt_at,
            next_attempt_at: row.next_attempt_at,
            status: row.status,
            error: row.error,
            payload: RawValue::from_string(row.payload)?,
        })
    }
}

pub(super) fn deliveries_to(
    webhook: impl Into<Expr>,
    state: Option<DeliveryState>,
) -> Select<delivery::Entity> {
    delivery::Entity::find()
        .filter(delivery::Column::Webhook.into_expr().eq(webhook))
        .apply_if(state, |all, state| all.filter(delivery::Column::State.eq(state)))
}

/// These give each `url` whole, with any credentials.
impl Store {
    pub async fn webhook(&self, id: WebhookId) -> Result<Option<Webhook>> {
        Ok(self.with_backlogs(Entity::find_by_id(id)).await?.pop())
    }

    /// Newest first.
    pub async fn webhooks(
        &self,
        Window { limit, cursor }: Window<WebhookId>,
    ) -> Result<Page<Webhook>> {
        let rows = Entity::find().apply_if(cursor, |all, before| all.filter(Column::Id.lt(before)));
        let found = self.with_backlogs(rows.order_by_desc(Column::Id).limit(limit + 1)).await?;
        Ok(Page::from_overfetch(found, limit, |webhook| webhook.id))
    }

    pub async fn all_webhooks(&self) -> Result<Vec<Webhook>> {
        self.with_backlogs(Entity::find()).await
    }

    /// A backlog is counted, since a counter would be one row that every writer queues for.
    async fn with_backlogs(&self, webhooks: Select<Entity>) -> Result<Vec<Webhook>> {
        let pending = deliveries_to(Column::Id.into_expr(), Some(DeliveryState::Pending));
        let backlog = pending.select_only().expr(delivery::Column::Id.count()).into_query();
        let rows = webhooks.expr_as(Expr::from(backlog), "backlog").into_model::<ListedRow>();
        rows.all(&self.reader).await?.into_iter().map(Webhook::try_from).collect()
    }

    /// Newest first. `None` if there is no such webhook.
    pub async fn webhook_deliveries(
        &self,
        webhook: WebhookId,
        state: Option<DeliveryState>,
        Window { limit, cursor }: Window<DeliveryId>,
    ) -> Result<Option<Page<WebhookDelivery>>> {
        if Entity::find_by_id(webhook).one(&self.reader).await?.is_none() {
            return Ok(None);
        }
        let rows = deliveries_to(webhook, state)
            .apply_if(cursor, |all, before| all.filter(delivery::Column::Id.lt(before)))
            .order_by_desc(delivery::Column::Id);
        let rows = rows.limit(limit + 1).all(&self.reader).await?;
        let found = rows.into_iter().map(WebhookDelivery::try_from).collect::<Result<_>>()?;
        Ok(Some(Page::from_overfetch(found, limit, |delivery| delivery.id)))
    }
}

impl Transaction {
    /// No other transaction adds one until this one ends.
    pub async fn lock_webhook_count(&self) -> Result<usize> {
        self.lock_deployment().await?;
        Ok(Entity::find().count(self).await? as usize)
    }

    pub async fn add_webhook(&self, about: &Webhook, url: String, secret: Sha256) -> Result<()> {
        let row = Model {
            id: about.id,
            url,
            events: serde_json::to_string(&about.events)?,
            secret,
            author: about.author.clone(),
            author_id: about.author_id,
            created_at: about.created_at,
            dropped: 0,
            last_delivered_at: None,
            failing_since: None,
            failures: 0,
            rests: 0,
            resting_until: Timestamp(0),
            turn: 0,
            lease_expires_at: Timestamp(0),
        };
        Ok(self.insert_all::<ActiveModel>(vec![row]).await?)
    }

    /// Gives its URL, if there is such a webhook.
    pub async fn lock_webhook(&self, id: WebhookId) -> Result<Option<String>> {
        let url = Entity::find_by_id(id).select_only().column(Column::Url);
        Ok(url.lock(LockType::NoKeyUpdate).into_tuple().one(self).await?)
    }

    /// Its deliveries stay, unseen and unsent, for [`Store::erase_deliveries`].
    pub async fn remove_webhook(&self, id: WebhookId) -> Result<()> {
        Ok(Entity::delete_by_id(id).exec(self).await.map(drop)?)
    }

    /// Makes it due at once, and ends the rest of its webhook, which must be locked.
    pub async fn queue_delivery_again(
        &self,
        webhook: WebhookId,
        id: DeliveryId,
    ) -> Result<Option<WebhookDelivery>> {
        let awake = ActiveModel {
            failures: Set(0),
            rests: Set(0),
            resting_until: Set(Timestamp(0)),
            ..Default::default()
        };
        Entity::update_many().set(awake).filter(Column::Id.eq(webhook)).exec(self).await?;
        let now = self.now().await?;
        let due = delivery::ActiveModel {
            state: Set(DeliveryState::Pending),
            queued_at: Set(now),
            next_attempt_at: Set(Some(now)),
            ..Default::default()
        };
        let it = delivery::Column::Webhook.eq(webhook).and(delivery::Column::Id.eq(id));
        let queue = delivery::Entity::update_many().set(due).filter(it);
        queue.exec_with_returning(self).await?.pop().map(WebhookDelivery::try_from).transpose()
    }
}
