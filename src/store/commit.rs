//! The one transaction that makes revisions, and the guards that fence it.
//!
//! A commit lands only if each of its templates and their schemas still stand as they did when it
//! was planned, its idempotency keys and its slug are free, and its job is on the same attempt.
//! A parent that it took values from must still have them, and room for a new variant.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::connection::ROWS_PER_STATEMENT;
use super::sightings::{Sighted, Sighting, Sightings};
use super::write_guard::IfLocked;
use super::{
    Error, FileWrite, JobEnd, LineageWrite, NewRevision, ParentFence, Recorded, Result,
    SchemaFence, Snapshot, Store, Transaction,
};
use crate::model::{AuditAction, RevisionKind, Sha256, TemplateId, WriteGuard};

/// The driver copies a statement's values more than once.
const BYTES_PER_STATEMENT: usize = 2 << 20;
const KEYS_PER_QUERY: usize = 1024;

/// Lands whole or not at all.
#[derive(Debug, Default)]
pub struct Commit {
    pub writes: Vec<Arc<TemplateWrite>>,
    pub keys: Vec<Recorded>,
}

#[derive(Debug)]
pub struct TemplateWrite {
    pub planned_on: WriteGuard,
    /// Absent for a built-in schema.
    pub schema: Option<SchemaFence>,
    /// The name and config after the last of `revisions`.
    pub head: Snapshot,
    pub revisions: Vec<NewRevision>,
    pub files: Vec<FileWrite>,
    pub jobs: Vec<JobEnd>,
    pub parent: Option<ParentFence>,
    pub lineages: Vec<LineageWrite>,
}

/// After a miss nothing was written, and the caller should decide again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    Landed,
    /// Some template's guard is not as planned. The plans of the others may still be good.
    TemplateMissed,
    Missed,
}

impl TemplateWrite {
    fn slug(&self) -> Option<&str> {
        self.revisions.iter().find_map(|revision| revision.details.slug.as_deref())
    }

    /// The revision that gives the template another parent, or none. It is first in its group.
    fn new_parent(&self) -> Option<&NewRevision> {
        self.revisions.first().filter(|revision| revision.kind == RevisionKind::SetParent)
    }

    /// About what it takes in memory.
    pub fn bytes(&self) -> usize {
        let changes: usize = self.revisions.iter().map(|revision| revision.changes.len()).sum();
        let files: usize = self.files.iter().map(|it| it.ended.len().max(it.begun.len())).sum();
        let own: usize = self.lineages.iter().map(LineageWrite::bytes).sum();
        self.head.config.as_str().len() + changes + own + files * FileWrite::BYTES_PER_FILE
    }
}

impl Commit {
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
            && self.writes.iter().all(|write| write.revisions.is_empty() && write.jobs.is_empty())
    }

    /// Whether it is quick, and unlikely to spoil a transaction for others.
    pub fn can_share(&self) -> bool {
        matches!(&self.writes[..], [write] if write.files.is_empty() && write.jobs.is_empty() && write.slug().is_none() && write.parent.is_none())
    }
}

/// A transaction that has locked some templates' rows.
pub struct Reservation {
    transaction: Transaction,
    guards: HashMap<TemplateId, WriteGuard>,
    if_locked: IfLocked,
    sightings: Arc<Sightings>,
}

impl Store {
    /// Waits its turn for the templates' rows.
    pub async fn reserve(&self, ids: &[TemplateId]) -> Result<Reservation> {
        self.reserve_rows(ids, IfLocked::Wait).await
    }

    /// Lands several commits with one disk flush, and says for each whether its guards held.
    /// A template or schema that is locked counts as a miss, so that it does not hold up the others.
    pub async fn commit_together(&self, commits: &[Commit]) -> Result<Vec<Landing>> {
        let writes = commits.iter().flat_map(|commit| &commit.writes);
        let ids: Vec<TemplateId> = writes.map(|write| write.planned_on.id).collect();
        let mut taken_keys = HashSet::new();
        // A second time without those that repeat a key, so that a repeat costs the others little.
        for is_last in [commits.len() == 1, true] {
            let reservation = self.reserve_rows(&ids, IfLocked::Skip).await?;
            match reservation.commit_each(commits, &taken_keys).await? {
                Some(landings) => return Ok(landings),
                None if is_last => break,
                None => {}
            }
            let keys = commits.iter().flat_map(|commit| &commit.keys).map(Recorded::key);
            for keys in Vec::from_iter(keys).chunks(KEYS_PER_QUERY) {
                taken_keys.extend(self.taken_keys(keys).await?);
            }
        }
        Ok(vec![Landing::Missed; commits.len()])
    }

    async fn reserve_rows(&self, ids: &[TemplateId], if_locked: IfLocked) -> Result<Reservation> {
        let transaction = self.begin().await?;
        let locked = transaction.lock_templates(ids, if_locked).await?;
        let guards = locked.into_iter().map(|guard| (guard.id, guard)).collect();
        Ok(Reservation { transaction, guards, if_locked, sightings: self.sightings.clone() })
    }
}

impl Reservation {
    /// Whether the template is as it was when `planned_on` was read.
    pub fn confirms(&self, planned_on: &WriteGuard) -> bool {
        self.guards.get(&planned_on.id).is_some_and(|locked| locked.same_as(planned_on))
    }

    pub async fn commit(self, commit: Commit) -> Result<Landing> {
        let landings = self.commit_each(&[commit], &HashSet::new()).await?;
        Ok(landings.and_then(|mut landings| landings.pop()).unwrap_or(Landing::Missed))
    }

    /// `None` if somebody else was quicker at something that one of them claims.
    async fn commit_each(
        mut self,
        commits: &[Commit],
        taken_keys: &HashSet<Sha256>,
    ) -> Result<Option<Vec<Landing>>> {
        let (mut landings, mut writes, mut keys) = (Vec::new(), Vec::new(), Vec::new());
        let mut schemas = HashMap::new();
        for commit in commits {
            let landing = match commit.keys.iter().any(|it| taken_keys.contains(&it.key())) {
                true => Landing::Missed,
                false => self.check(commit, &mut schemas).await?,
            };
            if landing == Landing::Landed {
                writes.extend(commit.writes.iter().map(Arc::as_ref));
                keys.extend_from_slice(&commit.keys);
            }
            landings.push(landing);
        }
        if writes.is_empty() {
            return Ok(Some(landings));
        }
        if !self.transaction.claim(&writes, keys).await? {
            return self.transaction.roll_back().await.map(|()| None);
        }
        let mut rest = &writes[..];
        while !rest.is_empty() {
            let (statement, later) = rest.split_at(fitting_one_statement(rest));
            self.transaction.write_revisions(statement).await?;
            rest = later;
        }
        let revisions = writes.iter().filter_map(|write| write.revisions.first());
        self.transaction.audit_update(revisions.collect()).await?;
        self.transaction.commit().await?;
        for write in writes {
            if let Some(&NewRevision { revision, stamp, at, .. }) = write.revisions.last() {
                let of = Sighted::Template(write.planned_on.id, stamp);
                self.sightings.note(Sighting { of, revision, at });
            }
        }
        Ok(Some(landings))
    }

    /// `schemas` remembers which versions have been found to stand.
    async fn check<'a>(
        &mut self,
        commit: &'a Commit,
        schemas: &mut HashMap<&'a SchemaFence, bool>,
    ) -> Result<Landing> {
        for write in &commit.writes {
            if !self.confirms(&write.planned_on) {
                return Ok(Landing::TemplateMissed);
            }
            // Used up, so that a second commit to the same template misses.
            self.guards.remove(&write.planned_on.id);
        }
        for fence in commit.writes.iter().filter_map(|write| write.schema.as_ref()) {
            if !schemas.contains_key(fence) {
                schemas.insert(fence, self.transaction.share_schema(fence, self.if_locked).await?);
            }
            if !schemas[fence] {
                return Ok(Landing::Missed);
            }
        }
        let parents: HashSet<ParentFence> =
            commit.writes.iter().filter_map(|it| it.parent).collect();
        for fence in parents {
            if !self.transaction.keep_parent(fence).await? {
                return Ok(Landing::Missed);
            }
        }
        Ok(Landing::Landed)
    }
}

/// At least one.
fn fitting_one_statement(writes: &[&TemplateWrite]) -> usize {
    let mut bytes = 0;
    let fitting = writes.iter().take(ROWS_PER_STATEMENT).take_while(|write| {
        bytes += write.bytes();
        bytes <= BYTES_PER_STATEMENT
    });
    fitting.count().max(1)
}

impl Transaction {
    /// Takes the keys, the slugs and the parents, and ends the jobs. Returns false if somebody else was quicker.
    async fn claim(&self, writes: &[&TemplateWrite], keys: Vec<Recorded>) -> Result<bool> {
        match self.record(keys).await {
            Err(Error::KeyTaken) => return Ok(false),
            recorded => recorded?,
        }
        for write in writes {
            let id = write.planned_on.id;
            if let Some(slug) = write.slug()
                && !self.set_slug(id, slug, write.planned_on.era.floor).await?
            {
                return Ok(false);
            }
            if let Some(revision) = write.new_parent()
                && !self.change_parent(id, revision).await?
            {
                return Ok(false);
            }
            for job in &write.jobs {
                if !self.end_job(id, job).await? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    async fn change_parent(&self, id: TemplateId, revision: &NewRevision) -> Result<bool> {
        let parent = revision.details.parent.map(|parent| parent.id);
        if let Some(parent) = parent
            && self.lock_family(id, parent).await?.admits(id).is_err()
        {
            return Ok(false);
        }
        self.set_parent(id, parent).await?;
        let detail = parent.map_or("none".to_owned(), |parent| parent.to_string());
        self.audit_template(&revision.author, AuditAction::ParentSet, id, Some(detail)).await?;
        Ok(true)
    }

    async fn write_revisions(&self, writes: &[&TemplateWrite]) -> Result<()> {
        let (mut heads, mut revisions) = (Vec::new(), Vec::new());
        for write in writes {
            let id = write.planned_on.id;
            let Some(last) = write.revisions.last() else { continue };
            heads.push((id, last, &write.head.config));
            revisions.extend(write.revisions.iter().map(|revision| (id, revision)));
            // Apart, since SQLite rewrites every index that has a column which is set.
            if write.revisions.iter().any(|revision| revision.details.renamed.is_some()) {
                self.set_name(id, &write.head.name).await?;
            }
            for files in &write.files {
                self.write_files(id, files).await?;
            }
        }
        if heads.is_empty() {
            return Ok(());
        }
        self.move_heads(heads).await?;
        self.write_lineages(writes.iter().flat_map(|write| &write.lineages).cloned().collect())
            .await?;
        self.insert_revisions(&revisions).await
    }
}
