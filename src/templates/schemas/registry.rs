//! Finds schemas by name, and keeps them compiled.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::Schema;
use super::reading::{self, BUILT_IN};
use crate::cache::SizedCache;
use crate::memory::{tree_cost, with_trees};
use crate::model::{Extends, Page, Sha256, TemplateId, Window};
use crate::store::{SchemaFence, SchemaVersion, Store};
use crate::templates::{Error, History, Limits, Result};
use crate::theme::CHAT_ROOM;

#[derive(Serialize, ToSchema)]
pub struct SchemaName {
    pub name: String,
    pub built_in: bool,
    #[schema(required)]
    pub extends: Option<Extends>,
}

/// A schema as JSON text.
pub struct SchemaDocument(pub String);

impl SchemaDocument {
    /// Depends only on the text, so it is right whatever becomes of the version numbers.
    pub fn etag(&self) -> String {
        hex::encode(&Sha256::of(self.0.as_bytes()).0[..16])
    }
}

#[derive(Clone)]
pub struct Schemas {
    pub(super) store: Store,
    pub(super) history: History,
    pub(super) limits: Limits,
    built_in: Arc<[Arc<Schema>]>,
    compiled: Arc<SizedCache<SchemaFence, Arc<Schema>>>,
}

impl Schemas {
    pub(in crate::templates) fn new(
        store: Store,
        history: History,
        limits: Limits,
    ) -> Result<Self> {
        let built_in = BUILT_IN.iter().map(reading::built_in).collect::<Result<_>>()?;
        Ok(Self { store, history, limits, built_in, compiled: Arc::new(SizedCache::new(16 << 20)) })
    }

    /// The schema, and for a stored one the version that a commit must still find.
    pub async fn get(&self, name: &str) -> Result<(Arc<Schema>, Option<SchemaFence>)> {
        if let Some(index) = built_in(name) {
            return Ok((self.built_in[index].clone(), None));
        }
        let missing = || Error::NoSchema(name.to_owned());
        let fence = self.store.schema_fence(stored_name(name)?).await?.ok_or_else(missing)?;
        if let Some(schema) = self.compiled.get(&fence) {
            return Ok((schema, Some(fence)));
        }
        let stored = self.store.schema(name).await?.ok_or_else(missing)?;
        let (fence, cost) = (stored.fence(), tree_cost(&stored.document));
        let compile =
            if stored.extends_chat_room { reading::with_its_base } else { reading::plain };
        let schema = with_trees(cost, move || compile(&stored.document)).await??;
        self.compiled.put(fence.clone(), schema.clone(), schema.bytes);
        Ok((schema, Some(fence)))
    }

    /// Of a template in the trash too.
    pub async fn of_template(&self, id: TemplateId) -> Result<Arc<Schema>> {
        Ok(self.get(&self.store.schema_of(id).await?).await?.0)
    }

    /// The current version as configs are checked against it: with all that it extends.
    pub async fn composed(&self, name: &str) -> Result<SchemaDocument> {
        let (schema, _) = self.get(name).await?;
        Ok(with_trees(schema.bytes, move || SchemaDocument(schema.document.to_string())).await?)
    }

    /// The current version, unless another is given.
    pub async fn document(&self, name: &str, version: Option<i64>) -> Result<SchemaDocument> {
        let text = match (built_in(name), version) {
            (Some(index), None) => BUILT_IN[index].1.to_owned(),
            (None, None) => {
                let stored = self.store.schema(stored_name(name)?).await?;
                stored.ok_or_else(|| Error::NoSchema(name.to_owned()))?.document
            }
            (_, Some(version)) => {
                let text = self.store.schema_document(stored_name(name)?, version).await?;
                text.ok_or(Error::NoSchemaVersion(version))?
            }
        };
        Ok(SchemaDocument(text))
    }

    /// Newest first. A built-in schema has none.
    pub async fn versions(&self, name: &str, window: Window<i64>) -> Result<Page<SchemaVersion>> {
        if built_in(name).is_none() && self.store.schema_fence(stored_name(name)?).await?.is_none()
        {
            return Err(Error::NoSchema(name.to_owned()));
        }
        Ok(self.store.schema_versions(name, window).await?)
    }

    /// Ordered by name.
    pub async fn list(&self, Window { limit, cursor }: Window<String>) -> Result<Page<SchemaName>> {
        let after = cursor.as_deref().map_or(Ok(""), check_name)?;
        let mut names = self.store.schema_names(after, limit + 1).await?;
        let later = BUILT_IN.iter().filter(|(name, _)| *name > after);
        names.extend(later.map(|&(name, _)| (name.to_owned(), name == CHAT_ROOM)));
        names.sort();
        let items = names.into_iter().map(|(name, is_chat_room)| SchemaName {
            built_in: built_in(&name).is_some(),
            extends: Extends::of(is_chat_room),
            name,
        });
        Ok(Page::from_overfetch(items.collect(), limit, |schema| schema.name.clone()))
    }
}

pub(super) fn built_in(name: &str) -> Option<usize> {
    BUILT_IN.iter().position(|(known, _)| *known == name)
}

pub(super) fn check_name(name: &str) -> Result<&str> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let is_name = (1..=64).contains(&name.len()) && name.chars().all(allowed);
    is_name.then_some(name).ok_or(Error::BadSchemaName)
}

/// Keeps text that no schema can be called, such as a NUL, out of a query.
fn stored_name(name: &str) -> Result<&str> {
    check_name(name).map_err(|_| Error::NoSchema(name.to_owned()))
}
