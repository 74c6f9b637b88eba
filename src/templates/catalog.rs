//! Finding, reading and trashing templates.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Error, History, Result};
use crate::accounts::Refusal;
use crate::cache::FreshCache;
use crate::events::Feed;
use crate::model::{
    Actor, AuditAction, Base, Config, HoldToken, Idempotency, Page, Revision, Slug, TemplateId,
    TemplateRef, TemplateSummary, Visible, Window,
};
use crate::store::{SlugOwner, Store, TemplateFilter};

#[derive(Serialize, ToSchema)]
pub struct Template {
    #[serde(flatten)]
    #[schema(inline)]
    pub summary: TemplateSummary,
    pub config: Config,
}

#[derive(Clone)]
pub struct Catalog {
    store: Store,
    history: History,
    feed: Feed,
    slugs: Arc<FreshCache<Slug, Option<SlugOwner>>>,
}

impl Catalog {
    pub(super) fn new(store: Store, history: History, feed: Feed) -> Self {
        Self { store, history, feed, slugs: Arc::default() }
    }

    /// `visible` decides what shows of its parent and its variants.
    pub async fn get(&self, id: TemplateId, visible: &Visible) -> Result<Template> {
        let (summary, config) = self.store.template(id, visible).await?;
        Ok(Template { summary, config })
    }

    pub async fn list(
        &self,
        filter: TemplateFilter<'_>,
        window: Window<TemplateId>,
    ) -> Result<Page<TemplateSummary>> {
        if let Some(parent) = filter.parent {
            self.store.write_guard(parent).await?;
        }
        if let Some(name) = &filter.collection
            && !(filter.visible.shows(name) && self.store.has_collection(name).await?)
        {
            return Err(Refusal::NoCollection(name.clone()).into());
        }
        Ok(self.store.templates(filter, window).await?)
    }

    /// Checks no rights: an operator's request goes through [`Gate::find`](super::Gate::find).
    ///
    /// An id is not looked up. A slug works from the moment that it is given, on every node, but
    /// not with a `base` that a lost template of that slug may have had.
    pub async fn find(&self, template: TemplateRef, base: Option<Revision>) -> Result<TemplateId> {
        let slug = match template {
            TemplateRef::Id(id) => return Ok(id),
            TemplateRef::Slug(slug) => slug,
        };
        let found = match self.find_recent(&slug).await? {
            Some(owner) => Some(owner),
            None => self.store.template_with_slug(&slug).await?,
        };
        match (found, base) {
            (None, _) => Err(Error::NoSlug(slug)),
            (Some(owner), Some(base)) if (1..owner.floor).contains(&base) => {
                Err(Error::BaseBeforeSlug { slug, base })
            }
            (Some(owner), _) => Ok(owner.id),
        }
    }

    /// Asks the database at most once a second for each slug, and so may miss a new one.
    pub async fn find_recent(&self, slug: &Slug) -> Result<Option<SlugOwner>> {
        Ok(self.slugs.get(slug, || self.store.template_with_slug(slug)).await?)
    }

    /// Call this before the edit that gives a slug, so that it is numbered past every revision of
    /// a lost template that had the slug.
    pub async fn prepare_for_slug(&self, id: TemplateId, slug: &Slug) -> Result<()> {
        if self.store.template_with_slug(slug).await?.is_none() {
            self.store.subject_to_floor(id).await?;
        }
        Ok(())
    }

    /// Also ends the template's hold, releases and previews.
    pub async fn trash(
        &self,
        id: TemplateId,
        (base, hold): (Base, Option<HoldToken>),
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        let guard = transaction.lock_template(id).await?;
        guard.admit(hold)?;
        // A deletion cannot be merged, so it never takes away a revision that its author had not seen.
        base.revision().map_or(Base::Latest, Base::Exactly).check(guard.revision)?;
        transaction.set_trashed(id, Some((guard.now, actor))).await?;
        transaction.clear_hold(id).await?;
        transaction.end_releases(id, actor).await?;
        transaction.end_previews(id).await?;
        transaction.audit_template(actor, AuditAction::Trashed, id, None).await?;
        transaction.commit_once(key, &()).await?;
        self.feed.changed(id);
        Ok(())
    }

    /// Records its answer's summary, for [`Gate::answer_again`](super::Gate::answer_again).
    pub async fn untrash(
        &self,
        id: TemplateId,
        (actor, visible): (&Actor, &Visible),
        key: Option<Idempotency>,
    ) -> Result<Template> {
        let transaction = self.store.begin().await?;
        if transaction.lock_template(id).await?.trashed {
            if transaction.is_purged(id).await? {
                return Err(Error::Purged);
            }
            transaction.set_trashed(id, None).await?;
            transaction.audit_template(actor, AuditAction::Restored, id, None).await?;
        }
        let (summary, config) = transaction.template(id, visible).await?;
        transaction.commit_once(key, &summary).await?;
        Ok(Template { summary, config })
    }

    pub(super) async fn as_summarised(&self, summary: TemplateSummary) -> Result<Template> {
        let config = self.history.state(summary.id, summary.revision).await?.config;
        Ok(Template { summary, config })
    }
}
