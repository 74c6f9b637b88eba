//! Gives out and revokes previews. `delivery/` serves them.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::error::{Error, Result};
use super::fit;
use crate::delivery::Delivery;
use crate::model::{
    Actor, BadBase, Idempotency, Page, Preview, PreviewId, PreviewKey, Revision, TemplateId, Window,
};
use crate::store::Store;
use crate::templates::Templates;

const DAY_SECONDS: u32 = 24 * 3600;
const MAX_SECONDS: u32 = 30 * DAY_SECONDS;
const MAX_PER_TEMPLATE: u64 = 100;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPreview {
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// A day, unless given.
    #[schema(minimum = 1, maximum = 2_592_000)]
    pub ttl_seconds: Option<u32>,
}

#[derive(Clone)]
pub struct Previews {
    pub(super) store: Store,
    pub(super) templates: Templates,
    pub(super) delivery: Delivery,
}

impl Previews {
    pub async fn create(
        &self,
        template: TemplateId,
        NewPreview { revision, ttl_seconds }: NewPreview,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<Preview> {
        let seconds @ 1..=MAX_SECONDS = ttl_seconds.unwrap_or(DAY_SECONDS) else {
            return Err(Error::BadLifetime(MAX_SECONDS));
        };
        if let Some(files) = Box::pin(self.delivery.public_set(template, revision)).await? {
            Box::pin(fit::check(&self.templates, template, revision)).await?;
            Box::pin(self.delivery.prepare_images(vec![files])).await;
        }
        let transaction = self.store.begin().await?;
        let guard = transaction.lock_existing(template).await?;
        if transaction.existing_revisions(&[(template, revision)]).await?.is_empty() {
            return Err(BadBase::Unknown { base: revision, current: guard.revision }.into());
        }
        if transaction.count_previews(template).await? >= MAX_PER_TEMPLATE {
            return Err(Error::TooManyPreviews(MAX_PER_TEMPLATE));
        }
        let preview = Preview {
            id: PreviewId::generate(),
            key: PreviewKey::generate(),
            template,
            revision,
            author: actor.name.to_string(),
            author_id: actor.id,
            created_at: guard.now,
            expires_at: guard.now + Duration::from_secs(seconds.into()),
        };
        transaction.add_preview(preview.clone(), actor).await?;
        transaction.commit_once(key, &preview).await?;
        Ok(preview)
    }

    pub async fn list(&self, id: TemplateId, window: Window<PreviewId>) -> Result<Page<Preview>> {
        self.store.existing(id).await?;
        Ok(self.store.previews(id, window).await?)
    }

    pub async fn revoke(
        &self,
        preview @ (template, _): (TemplateId, PreviewId),
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        transaction.lock_existing(template).await?;
        if !transaction.revoke_preview(preview, actor).await? {
            return Err(Error::NoPreview);
        }
        transaction.commit_once(key, &()).await?;
        self.delivery.versions.forget_previews();
        Ok(())
    }
}
