//! The two built-in schemas, and those that admins store.

mod explain;
mod meter;
mod metered;
mod schema;
mod survey;

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

pub use schema::Schema;

use super::Limits;
use crate::cache::SizedCache;
use crate::model::{Caller, Code, Page, PageRequest, Problem, Result};
use crate::store::Store;
use crate::theme::{CHAT_ROOM, CHAT_ROOM_SCHEMA};

const BUILT_IN: [(&str, &str); 2] =
    [("any", r#"{"title": "Any JSON object", "type": "object"}"#), (CHAT_ROOM, CHAT_ROOM_SCHEMA)];

#[derive(Serialize, ToSchema)]
pub struct SchemaName {
    pub name: String,
    pub built_in: bool,
}

#[derive(Clone)]
pub struct Schemas(Arc<Shared>);

struct Shared {
    store: Store,
    limits: Limits,
    built_in: Vec<(&'static str, Arc<Schema>)>,
    /// By name and version.
    compiled: SizedCache<(String, i64), Arc<Schema>>,
}

impl Schemas {
    pub(super) fn new(store: Store, limits: Limits) -> Result<Self> {
        let built_in = BUILT_IN
            .iter()
            .map(|(name, text)| Ok((*name, compile(text)?)))
            .collect::<Result<_>>()?;
        Ok(Self(Arc::new(Shared { store, limits, built_in, compiled: SizedCache::new(16 << 20) })))
    }

    fn built_in(&self, name: &str) -> Option<Arc<Schema>> {
        self.0.built_in.iter().find(|(known, _)| *known == name).map(|(_, schema)| schema.clone())
    }

    pub async fn get(&self, name: &str) -> Result<Arc<Schema>> {
        if let Some(schema) = self.built_in(name) {
            return Ok(schema);
        }
        let missing = || {
            Code::NotFound
                .because(format!("There is no schema {name:?}. List the schemas, or store one."))
        };
        check_name(name).map_err(|_| missing())?;
        let version = self.0.store.schema_version(name).await?.ok_or_else(missing)?;
        if let Some(schema) = self.0.compiled.get(&(name.to_owned(), version)) {
            return Ok(schema);
        }
        let (version, text) = self.0.store.schema_document(name).await?.ok_or_else(missing)?;
        let schema = compile(&text)?;
        self.0.compiled.put((name.to_owned(), version), schema.clone(), schema.bytes);
        Ok(schema)
    }

    pub async fn document(&self, name: &str) -> Result<Value> {
        Ok(self.get(name).await?.document.clone())
    }

    /// Ordered by name.
    pub async fn list(&self, page: &PageRequest) -> Result<Page<SchemaName>> {
        let (limit, after) = (page.limit()?, page.cursor::<String>()?);
        after.as_deref().map(check_name).transpose()?;
        let after = after.unwrap_or_default();
        let mut names = self.0.store.schema_names(&after, limit + 1).await?;
        names.extend(
            BUILT_IN.iter().map(|(name, _)| (*name).to_owned()).filter(|name| *name > after),
        );
        names.sort();
        let items = names
            .into_iter()
            .map(|name| SchemaName { built_in: self.built_in(&name).is_some(), name });
        Ok(Page::from_overfetch(items.collect(), limit, |schema| schema.name.clone()))
    }

    /// Returns whether the name is new. A schema that its templates do not satisfy is refused,
    /// since every later edit to them would be.
    pub async fn put(&self, name: &str, document: Value, caller: &Caller) -> Result<bool> {
        check_name(name)?;
        if self.built_in(name).is_some() {
            return Err(Code::NameTaken
                .because(format!("{name:?} is built in. Store your schema under another name.")));
        }
        let text = self.0.limits.text_of(&document, 0)?;
        let schema = Schema::compile(document)?;
        let mut after = None;
        while let ids @ [.., last] = &self.0.store.template_ids(Some(name), after).await?[..] {
            for id in ids {
                let errors = schema.errors(&self.0.store.head(*id).await?.config.to_value()?);
                if !errors.is_empty() {
                    let detail = format!(
                        "Template {id} would not be valid. Edit it first, or store the schema under a new name."
                    );
                    return Err(Code::InvalidSchema.because(detail).with(|details| {
                        (details.template, details.errors) = (Some(*id), errors);
                    }));
                }
            }
            after = Some(*last);
        }
        Ok(self.0.store.put_schema(name, text.as_str().to_owned(), &caller.name).await? == 1)
    }
}

fn compile(text: &str) -> Result<Arc<Schema>> {
    Ok(Arc::new(Schema::compile(serde_json::from_str(text).map_err(Problem::internal)?)?))
}

fn check_name(name: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    match (1..=64).contains(&name.len()) && name.chars().all(allowed) {
        true => Ok(()),
        false => Err(Code::InvalidRequest
            .because("A schema's name is 1 to 64 letters, digits, `-`, `_` or `.`.")),
    }
}
