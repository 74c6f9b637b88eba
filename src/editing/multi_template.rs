//! Edits to several templates that land together or not at all.
//!
//! Locks and rows are both taken in sorted order, so no two requests can wait for each other.

use std::collections::HashSet;

use super::attribution::attribute;
use super::group_commit::{Group, GroupCommit, Scope};
use super::plan::{Pending, Verdict};
use super::reader::Reader;
use super::{ConfigEdit, Edit, Edited, Error, Origin, Result, Writer};
use crate::cluster::lock::{LockKey, Locks};
use crate::model::{
    Actor, Base, Config, Denied, HoldToken, Idempotency, ParentRevision, Revision, TemplateId,
};
use crate::settings::Settings;
use crate::store::Store;

pub struct TemplatePatch {
    pub template: TemplateId,
    pub base: Revision,
    /// RFC 7396.
    pub patch: Config,
}

/// Brings `variants` up to `to`.
pub struct Update {
    pub to: ParentRevision,
    pub variants: Vec<TemplateId>,
    /// About the most that it adds to each of them.
    pub bytes_each: usize,
    pub is_dry_run: bool,
}

/// Who writes to several templates, and with what proofs.
#[derive(Clone)]
pub struct Writers {
    pub author: Actor,
    pub holds: Vec<HoldToken>,
    pub key: Option<Idempotency>,
}

/// One template's share of the edit.
pub(super) type Part = (TemplateId, Base, Origin, ConfigEdit);

/// Gives each template the hold token that is its own, and the first one the key.
pub(super) async fn groups(
    reader: &Reader,
    parts: Vec<Part>,
    Writers { author, holds, mut key }: Writers,
) -> Result<Vec<Group>> {
    let (mut groups, mut named, mut unused_holds) = (Vec::new(), HashSet::new(), holds.clone());
    for (template, base, origin, config) in parts {
        if !named.insert(template) {
            return Err(Error::NamedTwice(template));
        }
        let mut hold = None;
        if !unused_holds.is_empty() {
            let guard = reader.store.write_guard(template).await;
            let guard = guard.map_err(|error| Error::from(error).at(template))?;
            hold = guard.hold_token().filter(|token| holds.contains(token));
            unused_holds.retain(|token| Some(*token) != hold);
        }
        let writer = Writer { author: author.clone(), base, hold, key: key.take() };
        let edit = Edit::new(template, writer, origin, config);
        groups.push(Group { template, edits: [Pending::new(edit)].into() });
    }
    if unused_holds.is_empty() { Ok(groups) } else { Err(Denied::HoldLost.into()) }
}

pub(super) async fn decide(
    groups: &[Group],
    group_commit: &GroupCommit,
    locks: &Locks,
    settings: &Settings,
    store: &Store,
) -> Result<Vec<(TemplateId, Edited)>> {
    let keys: Vec<LockKey> = groups.iter().map(|group| LockKey::Template(group.template)).collect();
    let lock = locks
        .acquire(&keys, settings.edit_lease, settings.lock_wait)
        .await
        .map_err(|_| Error::Busy)?;
    let decided = group_commit.decide(groups, Scope::AllOrNone).await;
    lock.release().await;

    let (template, error) = match decided {
        Ok(verdicts) => {
            let edited = |(group, verdict): (&Group, Verdict)| match verdict {
                Verdict::Done(edited) => Some((group.template, edited)),
                _ => None,
            };
            return Ok(groups
                .iter()
                .zip(verdicts.into_iter().flatten())
                .filter_map(edited)
                .collect());
        }
        Err(Error::In(template, error)) => (template, *error),
        Err(error) => return Err(error),
    };
    let mut edits = groups.iter().flat_map(|group| group.edits.iter()).map(|pending| &pending.edit);
    Err(match edits.find(|edit| edit.template == template) {
        Some(edit) => attribute(store, edit, error).await.at(template),
        None => error,
    })
}
