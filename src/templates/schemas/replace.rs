//! Stores a schema, or a new version of it.
//!
//! A version replaces only one that its author has seen, and only if every template satisfies it,
//! since every later edit to one that did not would be refused.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::published::check_releases;
use super::registry::{built_in, check_name};
use super::{Schema, SchemaDocument, Schemas};
use crate::memory::{tree_cost, with_trees};
use crate::model::{
    Actor, AuditAction, Config, Expected, Extends, Idempotency, Revision, Stamp, TemplateId,
};
use crate::store::{self, StoredSchema};
use crate::templates::{Error, Result};

/// Templates are checked while edits go on, until this few have changed since the pass before.
/// Those are checked again with the edits kept out.
const FEW_ENOUGH: usize = 8;
const MAX_OPEN_PASSES: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct PutSchema {
    pub is_new: bool,
    pub etag: String,
    pub extends: Option<Extends>,
}

/// The revision at which each template was found to satisfy the new version.
type Checked = HashMap<TemplateId, (Revision, Stamp)>;

impl Schemas {
    pub async fn put(
        &self,
        name: &str,
        (document, expected): (Config, Expected),
        author: &Actor,
        key: Option<Idempotency>,
    ) -> Result<PutSchema> {
        if built_in(check_name(name)?).is_some() {
            return Err(Error::BuiltIn(name.to_owned()));
        }
        let (limits, text) = (self.limits, document.clone());
        let schema = with_trees(tree_cost(text.as_str()), move || Schema::to_store(&text, limits));
        let (schema, document) = (schema.await??, SchemaDocument(document.as_str().to_owned()));

        let mut checked = Checked::new();
        let stored = self.store.schema(name).await?;
        if is_a_change(stored.as_ref(), (&document, &schema), &expected)? {
            self.check_base_stays(stored.as_ref(), &schema).await?;
            for _ in 0..MAX_OPEN_PASSES {
                if self.check_templates(name, &schema, &mut checked).await? <= FEW_ENOUGH {
                    break;
                }
            }
            if stored.is_some() && schema.is_chat_room() {
                let (old, _) = self.get(name).await?;
                for &template in checked.keys() {
                    check_releases((&self.store, &self.history), template, [&old, &schema]).await?;
                }
            }
        }
        let transaction = self.store.begin().await?;
        let stored = transaction.lock_schema(name).await?;
        let extends = Extends::of(schema.is_chat_room());
        let answer = PutSchema { is_new: stored.is_none(), etag: document.etag(), extends };
        if is_a_change(stored.as_ref(), (&document, &schema), &expected)? {
            self.check_base_stays(stored.as_ref(), &schema).await?;
            self.check_templates(name, &schema, &mut checked).await?;
            let version = stored.map_or(1, |stored| stored.version + 1);
            let new = StoredSchema {
                name: name.to_owned(),
                version,
                stamp: Stamp::generate(),
                document: document.0,
                extends_chat_room: schema.is_chat_room(),
            };
            transaction.put_schema(new, author).await?;
            transaction
                .audit(author, AuditAction::SchemaStored, name, Some(format!("version {version}")))
                .await?;
        }
        transaction.commit_once(key, &answer).await?;
        Ok(answer)
    }

    /// Without `chat-room`, references in any revision, and in any room, would reach apps as text.
    async fn check_base_stays(&self, stored: Option<&StoredSchema>, new: &Schema) -> Result<()> {
        let Some(stored) = stored.filter(|it| it.extends_chat_room && !new.is_chat_room()) else {
            return Ok(());
        };
        match self.store.template_stamps(Some(&stored.name), None).await?.first() {
            Some(&(template, ..)) => Err(Error::SchemaLosesBase(template)),
            None => Ok(()),
        }
    }

    /// Checks the templates that have changed since they were `checked`, and returns how many.
    async fn check_templates(
        &self,
        name: &str,
        schema: &Arc<Schema>,
        checked: &mut Checked,
    ) -> Result<usize> {
        let (mut count, mut after) = (0, None);
        while let page @ [.., (last, ..)] =
            &self.store.template_stamps(Some(name), after).await?[..]
        {
            for &(template, revision, stamp) in page {
                if checked.get(&template) == Some(&(revision, stamp)) {
                    continue;
                }
                let (head, schema) = match self.store.head(template).await {
                    // It has been purged since it was listed.
                    Err(store::Error::NoTemplate(_)) => continue,
                    head => (head?, schema.clone()),
                };
                let cost = tree_cost(head.config.as_str());
                let check = move || head.config.to_value().map(|config| schema.errors(&config));
                let errors = with_trees(cost, check).await??;
                if !errors.is_empty() {
                    return Err(Error::SchemaFails { template, errors });
                }
                checked.insert(template, (head.guard.revision, head.guard.stamp));
                count += 1;
            }
            after = Some(*last);
        }
        Ok(count)
    }
}

/// Fails if storing `new` would replace something that its author had not seen.
fn is_a_change(
    stored: Option<&StoredSchema>,
    (new, schema): (&SchemaDocument, &Schema),
    expected: &Expected,
) -> Result<bool> {
    // The same text means something else if it was stored before `x-extends` had a meaning.
    let means_the_same = stored.is_some_and(|it| it.extends_chat_room == schema.is_chat_room());
    let stored = stored.map(|stored| SchemaDocument(stored.document.clone()));
    match (stored, expected) {
        (None, Expected::Nothing) => Ok(true),
        (None, _) => Err(Error::SchemaChanged),
        (Some(stored), _) if stored.0 == new.0 && means_the_same => Ok(false),
        (Some(_), Expected::Nothing) => Err(Error::SchemaUnseen),
        (Some(stored), Expected::OneOf(tags)) if !tags.contains(&stored.etag()) => {
            Err(Error::SchemaChanged)
        }
        (Some(_), _) => Ok(true),
    }
}
