//! What an admin does with webhooks.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::address::AddressRule;
use super::error::{Error, Result};
use super::{endpoint, signature};
use crate::accounts::{SealedKey, random_secret};
use crate::cache::FRESH_FOR;
use crate::model::{
    Actor, AuditAction, AuditSubject, DeliveryId, DeliveryState, EventType, Idempotency, Page,
    Sha256, Webhook, WebhookDelivery, WebhookId, Window,
};
use crate::store::Store;

/// Each costs the writer of an event a row.
pub(super) const MAX_WEBHOOKS: usize = 20;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateWebhook {
    /// `http` or `https`. A user and password in it are sent as Basic authentication.
    #[schema(max_length = 2048)]
    pub url: String,
    #[schema(min_items = 1)]
    pub events: Vec<EventType>,
}

#[derive(Serialize, ToSchema)]
pub struct CreatedWebhook {
    #[serde(flatten)]
    #[schema(inline)]
    pub about: Webhook,
    /// It signs the messages. Only a repeat of the request, with its `Idempotency-Key`, shows it again.
    pub secret: String,
}

/// What is kept under an idempotency key. It takes the maker's credential to get the secret from it.
#[derive(Serialize, Deserialize)]
pub struct WebhookRecord {
    about: Webhook,
    nonce: String,
}

impl WebhookRecord {
    pub fn answer(self, sealed: Option<SealedKey>) -> CreatedWebhook {
        CreatedWebhook { secret: signature::written(self.secret(sealed)), about: self.about }
    }

    /// Without a key no record is kept, so the nonce is a secret itself.
    fn secret(&self, sealed: Option<SealedKey>) -> Sha256 {
        let sealed = sealed.map(|sealed| sealed.secret(&self.nonce));
        Sha256::of(sealed.as_ref().unwrap_or(&self.nonce).as_bytes())
    }
}

#[derive(Clone)]
pub struct Subscriptions {
    pub(super) store: Store,
    pub(super) rule: AddressRule,
}

impl Subscriptions {
    pub async fn list(&self, window: Window<WebhookId>) -> Result<Page<Webhook>> {
        let Page { items, next_cursor } = self.store.webhooks(window).await?;
        Ok(Page { items: items.into_iter().map(without_credentials).collect(), next_cursor })
    }

    pub async fn get(&self, id: WebhookId) -> Result<Webhook> {
        self.store.webhook(id).await?.map(without_credentials).ok_or(Error::NoWebhook)
    }

    /// Other nodes may miss events for it until [`Self::until_every_node_knows`] has returned.
    pub async fn create(
        &self,
        CreateWebhook { url, mut events }: CreateWebhook,
        actor: &Actor,
        sealed: Option<SealedKey>,
    ) -> Result<WebhookRecord> {
        events.sort();
        events.dedup();
        if events.is_empty() {
            return Err(Error::NoEvents);
        }
        let url = endpoint::parse(&url)?;
        self.rule.check(&url).await?;

        let transaction = self.store.begin().await?;
        if transaction.lock_webhook_count().await? >= MAX_WEBHOOKS {
            return Err(Error::TooMany(MAX_WEBHOOKS));
        }
        let about = Webhook {
            id: WebhookId::generate(),
            url: endpoint::shown(url.as_str()),
            events,
            author: actor.name.to_string(),
            author_id: actor.id,
            created_at: transaction.now().await?,
            backlog: 0,
            dropped: 0,
            last_delivered_at: None,
            failing_since: None,
        };
        let subject = subject(about.id, url.as_str());
        let record = WebhookRecord { about, nonce: random_secret() };
        transaction.add_webhook(&record.about, url.into(), record.secret(sealed)).await?;
        transaction.audit(actor, AuditAction::WebhookCreated, subject, None).await?;
        transaction.commit_once(sealed.map(|sealed| sealed.key), &record).await?;
        Ok(record)
    }

    pub async fn until_every_node_knows(&self) {
        tokio::time::sleep(FRESH_FOR).await;
    }

    /// Its deliveries are left to the upkeep, since nodes may add to them for another second.
    pub async fn delete(
        &self,
        id: WebhookId,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        let url = transaction.lock_webhook(id).await?.ok_or(Error::NoWebhook)?;
        transaction.remove_webhook(id).await?;
        transaction.audit(actor, AuditAction::WebhookDeleted, subject(id, &url), None).await?;
        Ok(transaction.commit_once(key, &()).await?)
    }

    pub async fn deliveries(
        &self,
        id: WebhookId,
        state: Option<DeliveryState>,
        window: Window<DeliveryId>,
    ) -> Result<Page<WebhookDelivery>> {
        self.store.webhook_deliveries(id, state, window).await?.ok_or(Error::NoWebhook)
    }

    pub async fn resend(
        &self,
        (id, delivery): (WebhookId, DeliveryId),
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<WebhookDelivery> {
        let transaction = self.store.begin().await?;
        let url = transaction.lock_webhook(id).await?.ok_or(Error::NoWebhook)?;
        let queued = transaction.queue_delivery_again(id, delivery).await?;
        let queued = queued.ok_or(Error::NoDelivery)?;
        let detail = Some(delivery.to_string());
        transaction.audit(actor, AuditAction::WebhookResent, subject(id, &url), detail).await?;
        transaction.commit_once(key, &queued).await?;
        Ok(queued)
    }
}

fn without_credentials(webhook: Webhook) -> Webhook {
    Webhook { url: endpoint::shown(&webhook.url), ..webhook }
}

fn subject(id: WebhookId, url: &str) -> AuditSubject {
    AuditSubject { name: endpoint::origin(url), id: Some(id.0) }
}
