//! The list of everything that is held or locked.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::cluster::lock::{LockKey, Locks};
use crate::model::{TemplateId, Timestamp, Visible};
use crate::store::{HeldTemplate, Result, Store};

const MAX_LISTED: usize = 1000;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum LockKind {
    Hold,
    Edit,
    Upload,
}

#[derive(Serialize, ToSchema)]
pub struct LockEntry {
    pub kind: LockKind,
    pub template: TemplateId,
    pub template_name: String,
    /// An operator for a hold; a node for a lock.
    pub holder: String,
    /// The operator's id.
    #[schema(required)]
    pub holder_id: Option<Uuid>,
    pub since: Timestamp,
    pub held_seconds: f64,
    /// Of a hold.
    #[schema(required)]
    pub expires_at: Option<Timestamp>,
}

/// The holds in the database and the locks in Redis, oldest first.
pub async fn list_locks(store: &Store, locks: &Locks, visible: &Visible) -> Result<Vec<LockEntry>> {
    let holds = store.held_templates(visible, MAX_LISTED as u64).await?;
    let mut entries: Vec<LockEntry> = holds.into_iter().filter_map(hold_entry).collect();

    let kind_and_template = |key: &LockKey| match *key {
        LockKey::Template(id) => (LockKind::Edit, id),
        LockKey::Upload(id) => (LockKind::Upload, id),
    };
    let mut locks = locks.held().await;
    locks.truncate(MAX_LISTED);
    let ids: Vec<TemplateId> = locks.iter().map(|lock| kind_and_template(&lock.key).1).collect();
    let names: HashMap<_, _> = store.template_names(&ids, visible).await?.into_iter().collect();
    entries.extend(locks.into_iter().filter_map(|lock| {
        let (kind, template) = kind_and_template(&lock.key);
        Some(LockEntry {
            kind,
            template,
            template_name: names.get(&template)?.clone(),
            holder: lock.holder,
            holder_id: None,
            since: Timestamp::now() - lock.held_for,
            held_seconds: lock.held_for.as_secs_f64(),
            expires_at: None,
        })
    }));
    entries.sort_by_key(|entry| entry.since);
    Ok(entries)
}

fn hold_entry(HeldTemplate { name, guard }: HeldTemplate) -> Option<LockEntry> {
    let hold = guard.hold?.hold;
    Some(LockEntry {
        kind: LockKind::Hold,
        template: guard.id,
        template_name: name,
        holder: hold.holder,
        holder_id: hold.holder_id,
        since: hold.taken_at,
        held_seconds: guard.now.since(hold.taken_at).as_secs_f64(),
        expires_at: Some(hold.expires_at),
    })
}
