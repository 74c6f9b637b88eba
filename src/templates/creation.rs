//! Makes a template: empty, from a config or a starter, as a copy, or as a variant.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::beginning::{first_summary, with_slug_at};
use super::new_variant::NewVariant;
use super::rules::{check_is_object, dangling, refuse_if_any};
use super::schemas::{Schema, Schemas};
use super::{Catalog, Continuity, Error, History, Limits, Result, Template};
use crate::accounts::Refusal;
use crate::memory::{Room, Sizes, tree_cost, with_trees};
use crate::merge::{self, Pointer};
use crate::model::{
    Actor, CollectionName, Config, FieldError, Idempotency, Parent, Reference, Revision,
    RevisionDetails, RevisionKind, Slug, Stamp, TemplateId, TemplateSummary, Timestamp, Visible,
    references,
};
use crate::store::{NewApplied, NewRevision, Sighted, Sighting, Snapshot, Store};
use crate::theme::{CHAT_ROOM, starters};

/// Only a new version of the schema, stored at that very moment, makes a try fail.
const MAX_TRIES: usize = 3;

/// The configs of templates that are being made. Each is held, and written, three times over.
const CONFIGS: Sizes = Sizes { free: 16 << 10, medium: 256 << 10, lane: 2 << 20 };

pub struct NewTemplate {
    pub name: String,
    pub slug: Option<Slug>,
    pub collection: CollectionName,
    pub schema: Option<String>,
    pub config: Option<Config>,
    pub from: Option<TemplateId>,
    pub starter: Option<String>,
    /// With this, `config` is a merge patch.
    pub parent: Option<TemplateId>,
    /// Its config is from `themekeep apply`.
    pub is_applied: bool,
}

/// What an idempotency key records.
#[derive(Serialize, Deserialize)]
pub struct Created {
    pub created: TemplateId,
    #[serde(default)]
    collection: CollectionName,
    /// Version 0.1.0 recorded none, and meant 1.
    revision: Option<Revision>,
}

#[derive(Clone)]
pub struct Creator {
    store: Store,
    catalog: Catalog,
    schemas: Schemas,
    history: History,
    continuity: Continuity,
    limits: Limits,
    room: Arc<Room>,
}

/// A config that is within the limits.
struct Examined {
    config: Config,
    changes: String,
    errors: Vec<FieldError>,
    references: Vec<Reference>,
}

impl Creator {
    pub(super) fn new(
        store: Store,
        catalog: Catalog,
        schemas: Schemas,
        history: History,
        continuity: Continuity,
        limits: Limits,
    ) -> Self {
        let room = Arc::new(Room::new(CONFIGS));
        Self { store, catalog, schemas, history, continuity, limits, room }
    }

    pub async fn create(
        &self,
        new: NewTemplate,
        author: Actor,
        key: Option<Idempotency>,
    ) -> Result<Template> {
        if new.parent.is_some()
            && (new.from.is_some() || new.schema.is_some() || new.starter.is_some())
        {
            return Err(Error::NotBesideParent);
        }
        let from = new.from.or(new.parent);
        let copied_bytes = match from {
            Some(id) => self.store.config_bytes(&[id]).await?,
            None => 0,
        };
        let sent_bytes = new.config.as_ref().map_or(0, |config| config.as_str().len());
        let _turn = self.room.turn(copied_bytes + sent_bytes).await?;
        let source = match from {
            Some(id) => Some(self.catalog.get(id, &Visible::All).await?),
            None => None,
        };
        let mut variant = None;
        let config = match (new.config, new.starter, &source) {
            (patch, _, Some(parent)) if new.parent.is_some() => {
                let made = NewVariant::of(parent, patch, &self.history, self.limits).await?;
                variant.insert(made).config.clone()
            }
            (Some(config), None, _) => config,
            (None, None, Some(source)) => source.config.clone(),
            (None, None, None) => Config::from_value(&json!({})),
            (None, Some(starter), None) => starter_config(&starter)?,
            _ => return Err(Error::BadStarter),
        };
        let source = source.map(|source| source.summary);
        let schema = new.schema.as_deref().or(source.as_ref().map(|source| &*source.schema));
        let schema = schema.unwrap_or(CHAT_ROOM);
        let files_of = source.as_ref().map(|source| (source.id, source.revision));
        let files_changed = match files_of {
            Some((id, revision)) => self.store.count_assets(id, revision).await?,
            None => 0,
        };
        let slug = new.slug.as_ref().map(|slug| slug.as_str().to_owned());
        for _ in 0..MAX_TRIES {
            let (validator, fence) = self.schemas.get(schema).await?;
            let is_chat_room = validator.is_chat_room();
            let (config, changes) = self.validate(validator, config.clone(), files_of).await?;
            let (id, stamp, at) = (TemplateId::generate(), Stamp::generate(), Timestamp::now());
            let first = NewRevision {
                revision: 1,
                stamp,
                assets_revision: 1,
                author: author.clone(),
                at,
                kind: RevisionKind::Create,
                details: RevisionDetails {
                    files_changed,
                    slug: slug.clone(),
                    parent: variant.as_ref().map(|variant| variant.lineage.parent),
                    ..RevisionDetails::default()
                },
                changes,
                snapshot: Some(Snapshot { name: new.name.clone(), config: config.clone() }),
            };
            let (transaction, floor) = match slug {
                Some(_) => self.continuity.begin().await?,
                None => (self.store.begin().await?, 0),
            };
            if let Some(fence) = &fence
                && !transaction.keep_schema(fence).await?
            {
                continue;
            }
            let revision = floor.max(1);
            let collection = new.collection.clone();
            if transaction.keep_collection(&collection).await?.is_none() {
                return Err(Refusal::NoCollection(collection).into());
            }
            transaction
                .insert_template(id, (schema, collection.clone()), &with_slug_at(revision, first))
                .await?;
            if let Some(slug) = new.slug
                && !transaction.set_slug(id, slug.as_str(), floor).await?
            {
                return Err(Error::SlugTaken(slug));
            }
            if let Some((source, revision)) = files_of {
                transaction.copy_assets(source, revision, id).await?;
            }
            if new.is_applied {
                transaction.set_applied(id, revision, &NewApplied::first(config.clone())).await?;
            }
            if let Some(variant) = &variant {
                variant.tie(&transaction, id).await?;
            }
            let created = Created { created: id, collection, revision: Some(revision) };
            transaction.commit_once(key, &created).await?;
            self.store.sightings().note(Sighting {
                of: Sighted::Template(id, stamp),
                revision,
                at,
            });
            let schema = (schema.to_owned(), is_chat_room);
            let summary = first_summary(
                (id, revision),
                (new.name, slug, new.collection),
                schema,
                (author, at),
            );
            let parent = variant.zip(source).map(|(it, source)| it.lineage.named(source.name));
            return Ok(Template { summary: TemplateSummary { parent, ..summary }, config });
        }
        Err(Error::SchemaBusy)
    }

    /// The template as it was made, so that a repeated request gets the first answer.
    pub async fn as_created(&self, created: Created) -> Result<Template> {
        let Created { created: id, collection, revision } = created;
        let revision = revision.unwrap_or(1);
        let (state, entry) =
            (self.history.state(id, revision).await?, self.history.entry(id, revision).await?);
        let author = Actor { id: entry.author_id, name: entry.author.into() };
        let schema = (self.store.schema_of(id).await?, self.store.is_chat_room(id).await?);
        let summary = first_summary(
            (id, revision),
            (state.name, entry.details.slug, collection),
            schema,
            (author, entry.at),
        );
        let parent = self.first_parent(id).await?;
        Ok(Template { summary: TemplateSummary { parent, ..summary }, config: state.config })
    }

    async fn first_parent(&self, id: TemplateId) -> Result<Option<Parent>> {
        let Some(lineage) = self.store.lineage(id, 1).await? else { return Ok(None) };
        let name = self.history.state(lineage.parent.id, lineage.parent.revision).await?.name;
        Ok(Some(lineage.named(name)))
    }

    /// Returns the config, and the changes that make it from nothing.
    async fn validate(
        &self,
        schema: Arc<Schema>,
        config: Config,
        files_of: Option<(TemplateId, Revision)>,
    ) -> Result<(Config, String)> {
        let (limits, cost) = (self.limits, tree_cost(config.as_str()));
        let Examined { config, changes, errors, mut references } =
            with_trees(cost, move || examine(&config, &schema, limits)).await??;
        if let Some((id, revision)) = files_of {
            let paths: Vec<_> =
                references.iter().filter_map(|reference| reference.path.clone().ok()).collect();
            let spans = self.store.spans_at_or_in(id, &paths, revision).await?;
            let present = spans.iter().map(|span| span.asset.path.as_str()).collect();
            references.retain(|reference| !reference.is_met_by(&present));
        }
        refuse_if_any(errors.into_iter().chain(references.into_iter().map(dangling)))?;
        Ok((config, changes))
    }
}

fn examine(config: &Config, schema: &Schema, limits: Limits) -> Result<Examined> {
    let value = config.to_value()?;
    check_is_object(&value)?;
    Ok(Examined {
        config: limits.text_of(&value, config.as_str().len())?,
        changes: serde_json::to_string(&merge::diff(&json!({}), &value))?,
        errors: schema.errors(&value),
        references: references(&Pointer::root(), &value),
    })
}

fn starter_config(name: &str) -> Result<Config> {
    let found = starters().into_iter().flatten().find(|starter| starter.name == name);
    found.map(|starter| Config::from_value(&starter.config)).ok_or(Error::BadStarter)
}
