//! Takes a group's edits in order: each is merged, validated and recorded, or leaves no trace.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::merger::propose;
use super::validation::validate;
use super::working_copy::WorkingCopy;
use super::{Changes, Checked, Facts, Head, Pending, Proposal, Stop};
use crate::editing::{Edited, Error, Origin, Outcome, Result, UpdatedVariant};
use crate::model::{AssetPath, Base, Config, Era, Idempotency};
use crate::store::{self, StoredHead, TemplateWrite};

/// A group ends early once the configs that it has handled add up to this.
const MAX_GROUP_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub enum Verdict {
    Done(Edited),
    Refused(Error),
    /// Not decided: send it again with its past, which is read outside the lock.
    NeedsPast {
        era: Era,
        current: i64,
        config_bytes: usize,
    },
}

pub struct Plan {
    /// For the first edits, in order. Any others did not fit in this group.
    pub verdicts: Vec<Verdict>,
    pub write: Arc<TemplateWrite>,
    /// For the accepted edits that have a key.
    pub outcomes: Vec<(Idempotency, Outcome)>,
    /// What the head becomes if the write lands.
    pub head: StoredHead,
    pub checked: Option<Checked>,
    pub changes: Changes,
}

pub enum Planned {
    Ready(Box<Plan>),
    /// Add these paths to the facts, and plan again.
    NeedsFiles(BTreeSet<AssetPath>),
}

/// Fails only if the stored config cannot be read.
pub fn plan(head: &Head, facts: &Facts, edits: &[Pending]) -> Result<Planned> {
    let mut copy = WorkingCopy::new(head, facts);
    let (mut verdicts, mut outcomes) = (Vec::with_capacity(edits.len()), Vec::new());
    let (mut new_keys, mut unknown_paths) = (HashSet::new(), BTreeSet::new());
    for (index, pending) in edits.iter().enumerate() {
        let awaits_facts = index > 0 && pending.edit.consults_parent(copy.state.lineage.is_some());
        if copy.bytes > MAX_GROUP_BYTES || awaits_facts {
            break;
        }
        let (key, before) = (pending.edit.writer.key, copy.revision());
        if key.is_some_and(|key| facts.taken_keys.contains(&key.key) || new_keys.contains(&key.key))
        {
            verdicts.push(Verdict::Refused(store::Error::KeyTaken.into()));
            continue;
        }
        match take(&mut copy, pending)? {
            Ok(edited) => {
                let outcome = Outcome::Edited {
                    revision: edited.revision,
                    changed: edited.revision > before,
                };
                new_keys.extend(key.map(|key| key.key));
                outcomes.extend(key.map(|key| (key, outcome)));
                verdicts.push(Verdict::Done(edited));
            }
            Err(Stop::Refused(error)) => verdicts.push(Verdict::Refused(error)),
            Err(Stop::NeedsPast) => verdicts.push(Verdict::NeedsPast {
                era: copy.state.guard.era,
                current: copy.revision(),
                config_bytes: copy.state.config.as_str().len(),
            }),
            Err(Stop::NeedsFiles(paths)) => unknown_paths.extend(paths),
        }
    }
    if !unknown_paths.is_empty() {
        return Ok(Planned::NeedsFiles(unknown_paths));
    }
    let (write, head, checked, changes) = copy.finish();
    Ok(Planned::Ready(Box::new(Plan {
        verdicts,
        write: Arc::new(write),
        outcomes,
        head,
        checked,
        changes,
    })))
}

/// The outer error means that the working copy can no longer be trusted.
fn take(copy: &mut WorkingCopy<'_>, pending: &Pending) -> Result<Result<Edited, Stop>> {
    let edit = &pending.edit;
    copy.bytes += copy.state.config.as_str().len() + edit.config.text().len();
    let mut proposal = match admit(copy, pending).and_then(|()| propose(copy, pending)) {
        Ok(proposal) => proposal,
        Err(stop) => return Ok(Err(stop)),
    };
    let changed = proposal.changes.iter().map(|change| change.path.clone()).collect();
    let skipped = std::mem::take(&mut proposal.skipped);
    let warnings = std::mem::take(&mut proposal.warnings);
    let update = proposal.update.take();
    if !proposal.is_empty() {
        match apply(copy, edit.origin, &proposal)? {
            Ok(config) => copy.record(edit, proposal, config)?,
            Err(stop) => return Ok(Err(stop)),
        }
    }
    copy.end_job(edit, skipped, warnings)?;
    let StoredHead { guard, assets_revision, config, .. } = &copy.state;
    Ok(Ok(Edited {
        revision: guard.revision,
        assets_revision: *assets_revision,
        changed,
        config: config.clone(),
        update: update.map(|it| Box::new(UpdatedVariant { revision: guard.revision, ..*it })),
    }))
}

/// Gives the config's next text, or leaves the working copy as it was.
fn apply(
    copy: &mut WorkingCopy<'_>,
    origin: Origin,
    proposal: &Proposal,
) -> Result<Result<Config, Stop>> {
    if let Some(config) = copy.apply_if_small(proposal)? {
        return Ok(Ok(config));
    }
    copy.apply(&proposal.changes)?;
    Ok(match validate(copy, origin, proposal) {
        Ok((config, checked)) => {
            copy.accept(checked);
            Ok(config)
        }
        Err(stop) => {
            copy.revert();
            Err(stop)
        }
    })
}

fn admit(copy: &WorkingCopy<'_>, Pending { edit, .. }: &Pending) -> Result<(), Stop> {
    if edit.fence().is_some_and(|fence| copy.facts.ended_attempts.contains(&fence)) {
        return Err(Error::AttemptOver.into());
    }
    copy.state.guard.admit(edit.writer.hold)?;
    edit.only_at.map_or(Base::Latest, Base::Exactly).check(copy.revision())?;
    Ok(edit.merge_base().check(copy.revision())?)
}
