//! Holds, and the list of everything that is held or locked.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::cluster::lock::{LockKey, Locks};
use crate::events::Feed;
use crate::model::{
    Caller, Code, GrantedHold, HoldToken, Result, TemplateId, Timestamp, single_line,
};
use crate::store::{HeldTemplate, Store};

const DEFAULT_SECONDS: u32 = 300;
const MAX_SECONDS: u32 = 3600;
const MAX_NOTE_CHARS: usize = 500;
const MAX_LISTED: usize = 1000;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HoldRequest {
    /// 300 for a new hold, and the hold's own for a renewal, unless given.
    #[schema(minimum = 1, maximum = 3600)]
    pub ttl_seconds: Option<u32>,
    /// Shown to others. It is set when the hold is taken.
    pub note: Option<String>,
}

impl HoldRequest {
    fn ttl_seconds(&self) -> Result<Option<u32>> {
        match self.ttl_seconds {
            None | Some(1..=MAX_SECONDS) => Ok(self.ttl_seconds),
            _ => Err(Code::InvalidRequest
                .because(format!("`ttl_seconds` must be from 1 to {MAX_SECONDS}."))),
        }
    }
}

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
    pub since: Timestamp,
    pub held_seconds: f64,
    /// Of a hold.
    #[schema(required)]
    pub expires_at: Option<Timestamp>,
}

#[derive(Clone)]
pub struct Holds {
    store: Store,
    locks: Locks,
    feed: Feed,
}

impl Holds {
    pub(super) fn new(store: Store, locks: Locks, feed: Feed) -> Self {
        Self { store, locks, feed }
    }

    pub async fn take(
        &self,
        id: TemplateId,
        request: HoldRequest,
        caller: &Caller,
    ) -> Result<GrantedHold> {
        let ttl_seconds = request.ttl_seconds()?.unwrap_or(DEFAULT_SECONDS);
        let note = request.note.filter(|note| !note.trim().is_empty());
        let note = note.map(|note| single_line("note", &note, MAX_NOTE_CHARS)).transpose()?;
        self.store
            .take_hold(id, &caller.name, note, ttl_seconds)
            .await
            .inspect(|_| self.feed.changed(id))
    }

    pub async fn renew(
        &self,
        id: TemplateId,
        token: HoldToken,
        request: HoldRequest,
    ) -> Result<GrantedHold> {
        self.store
            .renew_hold(id, token, request.ttl_seconds()?)
            .await
            .inspect(|_| self.feed.changed(id))
    }

    pub async fn release(&self, id: TemplateId, token: Option<HoldToken>) -> Result<()> {
        self.store.release_hold(id, token).await.inspect(|()| self.feed.changed(id))
    }

    pub async fn break_hold(&self, id: TemplateId, caller: &Caller) -> Result<()> {
        self.store.break_hold(id, &caller.name).await.inspect(|()| self.feed.changed(id))
    }

    /// The holds in the database and the locks in Redis, oldest first.
    pub async fn list(&self) -> Result<Vec<LockEntry>> {
        let holds = self.store.held_templates(MAX_LISTED as u64).await?;
        let mut entries: Vec<LockEntry> = holds.into_iter().filter_map(hold_entry).collect();

        let kind_and_template = |key: &LockKey| match *key {
            LockKey::Template(id) => (LockKind::Edit, id),
            LockKey::Upload(id) => (LockKind::Upload, id),
        };
        let mut locks = self.locks.held().await;
        locks.truncate(MAX_LISTED);
        let ids: Vec<TemplateId> =
            locks.iter().map(|lock| kind_and_template(&lock.key).1).collect();
        let names: HashMap<_, _> = self.store.template_names(&ids).await?.into_iter().collect();
        entries.extend(locks.into_iter().filter_map(|lock| {
            let (kind, template) = kind_and_template(&lock.key);
            Some(LockEntry {
                kind,
                template,
                template_name: names.get(&template)?.clone(),
                holder: lock.holder,
                since: Timestamp::now() - lock.held_for,
                held_seconds: lock.held_for.as_secs_f64(),
                expires_at: None,
            })
        }));
        entries.sort_by_key(|entry| entry.since);
        Ok(entries)
    }
}

fn hold_entry(HeldTemplate { name, guard }: HeldTemplate) -> Option<LockEntry> {
    let hold = guard.hold?.hold;
    Some(LockEntry {
        kind: LockKind::Hold,
        template: guard.id,
        template_name: name,
        holder: hold.holder,
        since: hold.taken_at,
        held_seconds: guard.now.since(hold.taken_at).as_secs_f64(),
        expires_at: Some(hold.expires_at),
    })
}
