//! Creating, copying, reading and trashing templates.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::rules::{check_is_object, dangling, refuse_if_any};
use super::{History, Limits, Schemas};
use crate::events::Feed;
use crate::merge::{self, Pointer};
use crate::model::{
    Base, Caller, Code, Config, HoldToken, Idempotency, Page, PageRequest, Problem, Result,
    Revision, RevisionDetails, RevisionKind, TemplateId, TemplateSummary, Timestamp, references,
};
use crate::store::{KeyRecord, NewRevision, NewTemplate, Outcome, Snapshot, Store, TemplateFilter};
use crate::theme::{CHAT_ROOM, starters};

#[derive(Serialize, ToSchema)]
pub struct Template {
    #[serde(flatten)]
    #[schema(inline)]
    pub summary: TemplateSummary,
    pub config: Config,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateTemplate {
    #[schema(min_length = 1)]
    pub name: String,
    /// `chat-room` unless given, or copied.
    pub schema: Option<String>,
    /// Empty unless given, copied, or taken from a starter.
    #[schema(value_type = Option<Config>)]
    pub config: Option<Value>,
    /// A template to copy, files included.
    pub from: Option<TemplateId>,
    /// `light`, `dark` or `festive`.
    pub starter: Option<String>,
}

#[derive(Clone)]
pub struct Catalog {
    store: Store,
    schemas: Schemas,
    history: History,
    feed: Feed,
    limits: Limits,
}

impl Catalog {
    pub(super) fn new(
        store: Store,
        schemas: Schemas,
        history: History,
        feed: Feed,
        limits: Limits,
    ) -> Self {
        Self { store, schemas, history, feed, limits }
    }

    pub async fn get(&self, id: TemplateId) -> Result<Template> {
        self.store.template(id).await.map(|(summary, config)| Template { summary, config })
    }

    pub async fn list(
        &self,
        name_contains: &str,
        trashed: bool,
        page: &PageRequest,
    ) -> Result<Page<TemplateSummary>> {
        self.store.templates(TemplateFilter { name_contains, trashed }, page).await
    }

    pub async fn create(
        &self,
        request: CreateTemplate,
        caller: &Caller,
        key: Option<Idempotency>,
    ) -> Result<Template> {
        let mut earlier = self.store.earlier_outcome(key.as_ref()).await?;
        if earlier.is_none() {
            let new = self.prepare(request, caller, key).await?;
            let id = new.id;
            earlier = match self.store.create_template(new).await? {
                true => Some(Outcome::Created(id)),
                false => self.store.earlier_outcome(key.as_ref()).await?,
            };
        }
        match earlier {
            // The template exists by now, so `unavailable` would be untrue.
            Some(Outcome::Created(id)) => {
                self.as_created(id).await.map_err(|_| Problem::outcome_unknown())
            }
            _ => Err(Problem::internal("an idempotency record does not match its request")),
        }
    }

    async fn prepare(
        &self,
        request: CreateTemplate,
        caller: &Caller,
        key: Option<Idempotency>,
    ) -> Result<NewTemplate> {
        let name = self.limits.name(&request.name)?;
        let source = match request.from {
            Some(id) => Some(self.get(id).await?),
            None => None,
        };
        let value = match (request.config, request.starter, &source) {
            (Some(config), None, _) => config,
            (None, None, Some(source)) => source.config.to_value()?,
            (None, None, None) => json!({}),
            (None, Some(starter), None) => starter_config(&starter)?,
            _ => {
                return Err(
                    Code::InvalidRequest.because("Give `starter` without `config` and `from`.")
                );
            }
        };
        let schema = request.schema.or(source.as_ref().map(|source| source.summary.schema.clone()));
        let schema = schema.unwrap_or_else(|| CHAT_ROOM.to_owned());
        let copy_files_of = source.map(|source| (source.summary.id, source.summary.revision));

        check_is_object(&value)?;
        let config = self.limits.text_of(&value, 0)?;
        let changes = merge::diff(&json!({}), &value);
        self.validate(&schema, &value, copy_files_of).await?;

        let files_changed = match copy_files_of {
            Some((id, revision)) => self.store.count_assets(id, revision).await?,
            None => 0,
        };
        let first_revision = NewRevision {
            revision: 1,
            assets_revision: 1,
            author: caller.actor(),
            stamp: crate::model::Stamp::generate(),
            at: Timestamp::now(),
            kind: RevisionKind::Create,
            details: RevisionDetails { files_changed, ..RevisionDetails::default() },
            changes: serde_json::to_string(&changes).map_err(Problem::internal)?,
            snapshot: Some(Snapshot { name: name.clone(), config: config.clone() }),
        };
        let id = TemplateId::generate();
        let key = key.map(|idempotency| KeyRecord { idempotency, outcome: Outcome::Created(id) });
        Ok(NewTemplate { id, name, schema, config, first_revision, copy_files_of, key })
    }

    async fn validate(
        &self,
        schema: &str,
        config: &Value,
        files_of: Option<(TemplateId, Revision)>,
    ) -> Result<()> {
        let mut errors = self.schemas.get(schema).await?.errors(config);
        let mut missing = references(&Pointer::root(), config);
        if let Some((id, revision)) = files_of {
            let paths: Vec<_> =
                missing.iter().filter_map(|reference| reference.path.clone().ok()).collect();
            let spans = self.store.asset_spans(id, &paths, revision).await?;
            let present: std::collections::HashSet<_> =
                spans.into_iter().map(|span| span.asset.path).collect();
            missing.retain(|reference| {
                !reference.path.as_ref().is_ok_and(|path| present.contains(path))
            });
        }
        errors.extend(missing.into_iter().map(dangling));
        refuse_if_any(errors)
    }

    /// The template as it was at revision 1, so that a repeated request gets the first answer.
    async fn as_created(&self, id: TemplateId) -> Result<Template> {
        let (state, entry) = (self.history.state(id, 1).await?, self.history.entry(id, 1).await?);
        let summary = TemplateSummary {
            id,
            name: state.name,
            schema: self.store.head(id).await?.schema,
            revision: 1,
            assets_revision: 1,
            created_at: entry.at,
            updated_at: entry.at,
            updated_by: entry.author,
            trashed_at: None,
            hold: None,
            live_revision: None,
            uploading: false,
        };
        Ok(Template { summary, config: state.config })
    }

    pub async fn trash(
        &self,
        id: TemplateId,
        base: Base,
        hold: Option<HoldToken>,
        caller: &Caller,
    ) -> Result<()> {
        self.store.trash(id, base, hold, &caller.actor()).await?;
        self.feed.changed(id);
        Ok(())
    }

    pub async fn untrash(&self, id: TemplateId, caller: &Caller) -> Result<Template> {
        self.store.untrash(id, &caller.name).await?;
        self.get(id).await
    }
}

fn starter_config(name: &str) -> Result<Value> {
    let found = starters()?.into_iter().find(|starter| starter.name == name);
    found
        .map(|starter| starter.config)
        .ok_or_else(|| Code::InvalidRequest.because("`starter` is `light`, `dark` or `festive`."))
}
