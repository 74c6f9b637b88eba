//! Gives each edit of a group its verdict, in order. This is pure: no I/O, no clock.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::head::Head;
use super::working_copy::{Stop, WorkingCopy};
use super::{Edit, Edited};
use crate::model::{AssetPath, Problem, Result, Sha256, Timestamp};
use crate::store::{AssetSpan, Commit, JobFence, KeyRecord, Outcome, StoredHead};
use crate::templates::Limits;
use crate::templates::change_index::ChangeIndex;
use crate::templates::schemas::Schema;

/// A group ends early once the configs that it has handled add up to this.
const MAX_GROUP_BYTES: usize = 8 << 20;

/// What the planner needs to know besides the head, all read after the head was.
pub(super) struct Facts {
    pub schema: Arc<Schema>,
    pub limits: Limits,
    pub now: Timestamp,
    pub keys: HashMap<Sha256, KeyRecord>,
    /// The recent files at each path that has been looked up: all, if an edit changes files.
    pub files: HashMap<AssetPath, Vec<AssetSpan>>,
    pub ended_attempts: Vec<(JobFence, Problem)>,
}

impl Facts {
    /// `spans` are all that the look-up of `paths` found.
    pub fn add_files(&mut self, paths: impl IntoIterator<Item = AssetPath>, spans: Vec<AssetSpan>) {
        self.files.extend(paths.into_iter().map(|path| (path, Vec::new())));
        for span in spans {
            self.files.entry(span.asset.path.clone()).or_default().push(span);
        }
    }
}

#[derive(Debug)]
pub(super) enum Verdict {
    Done(Edited),
    /// The idempotency key has been seen, with this outcome.
    Repeat(Outcome),
    Refused(Problem),
    /// Not decided: send it again with the state at its base. History is read outside the lock.
    NeedsBase,
}

pub(super) struct Plan {
    /// For the first edits, in order. Any others did not fit in this group.
    pub verdicts: Vec<Verdict>,
    pub commit: Commit,
    /// What the head becomes if the commit lands.
    pub head: StoredHead,
    pub touched: ChangeIndex,
}

pub(super) enum Planned {
    Ready(Box<Plan>),
    /// Add these paths to the facts, and plan again.
    NeedsFiles(BTreeSet<AssetPath>),
}

pub(super) fn plan(head: &Head, facts: &Facts, edits: &[&Edit]) -> Result<Planned> {
    let mut copy = WorkingCopy::new(head, facts)?;
    let mut new_keys: HashMap<Sha256, KeyRecord> = HashMap::new();
    let mut verdicts = Vec::with_capacity(edits.len());
    let mut unknown_paths = BTreeSet::new();
    for edit in edits {
        if copy.bytes > MAX_GROUP_BYTES {
            break;
        }
        if let Some(asked) = &edit.writer.key
            && let Some(record) = facts.keys.get(&asked.key).or(new_keys.get(&asked.key))
        {
            verdicts.push(record.repeat_for(asked).map_or_else(Verdict::Refused, Verdict::Repeat));
            continue;
        }
        let before = copy.revision();
        match copy.take(edit) {
            Ok(edited) => {
                let outcome = Outcome::Edited {
                    revision: edited.revision,
                    changed: edited.revision > before,
                };
                new_keys.extend(
                    edit.writer
                        .key
                        .map(|idempotency| (idempotency.key, KeyRecord { idempotency, outcome })),
                );
                verdicts.push(Verdict::Done(edited));
            }
            Err(Stop::Refused(problem)) => verdicts.push(Verdict::Refused(problem)),
            Err(Stop::NeedsBase) => verdicts.push(Verdict::NeedsBase),
            Err(Stop::NeedsFiles(paths)) => unknown_paths.extend(paths),
            Err(Stop::Broken(problem)) => return Err(problem),
        }
    }
    if !unknown_paths.is_empty() {
        return Ok(Planned::NeedsFiles(unknown_paths));
    }
    let (write, head, touched) = copy.finish();
    let commit = Commit { writes: vec![write], keys: new_keys.into_values().collect() };
    Ok(Planned::Ready(Box::new(Plan { verdicts, commit, head, touched })))
}
