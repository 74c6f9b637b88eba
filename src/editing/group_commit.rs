//! Plans a group and commits it, deciding again if a guard misses.
//!
//! The first try trusts the short lock and the remembered head. After a miss, neither is trusted:
//! the template's row is locked before it is read, so nodes take fair turns even without Redis.

use tokio::sync::SemaphorePermit;

use super::head::Head;
use super::plan::{Facts, Plan, Planned, Verdict, plan};
use super::{Edit, Shared};
use crate::model::{AssetPath, Code, Problem, Result, Revision, TemplateId, Timestamp};
use crate::store::Reservation;

/// With its row locked, a commit misses only if a hold, a key or a job's attempt ends just then.
pub(super) const MAX_TRIES: usize = 4;

impl Shared {
    /// Decides the first of `edits`, or more. No verdict leaves here before it is durable.
    pub async fn run_group(
        &self,
        id: TemplateId,
        known: &mut Option<Head>,
        contended: bool,
        edits: &[&Edit],
    ) -> Result<Vec<Verdict>> {
        for tries in 0..MAX_TRIES {
            let reserved = match tries {
                0 => None,
                _ => Some(self.reserve(&[id]).await?),
            };
            let (head, just_read) = match known.take() {
                Some(head) if tries == 0 && !contended && head.is_likely_current() => (head, false),
                stale => (Head::load(&self.store, id, stale).await?, true),
            };
            let head = known.insert(head);
            let Plan { verdicts, commit, head: planned, touched } =
                *self.plan_on(head, edits).await?;

            let stands = if commit.is_empty() {
                // A refusal is an answer too, and must not rest on a stale head.
                let undecided =
                    verdicts.iter().all(|verdict| matches!(verdict, Verdict::NeedsBase));
                just_read
                    || undecided
                    || self.store.write_guard(id).await?.same_as(&head.stored.guard)
            } else {
                match reserved {
                    Some((reservation, _permit)) => reservation.commit(commit).await?,
                    None if commit.can_share() => self.committer.commit(commit).await?,
                    None => self.store.reserve(&[id]).await?.commit(commit).await?,
                }
            };
            if stands {
                self.note_hold(&planned.guard);
                let made_revisions = planned.guard.revision > head.revision();
                head.advance(planned, &touched);
                if made_revisions {
                    self.feed.changed(id);
                }
                return Ok(verdicts);
            }
            self.metrics.guard_misses.inc();
        }
        Err(busy())
    }

    /// Planning with rows locked needs a second connection, so only half of them may lock rows.
    pub async fn reserve(&self, ids: &[TemplateId]) -> Result<(Reservation, SemaphorePermit<'_>)> {
        let permit =
            tokio::time::timeout(self.settings.lock_wait, self.reservations.acquire()).await;
        let permit = permit.map_err(|_| busy())?.map_err(Problem::internal)?;
        Ok((self.store.reserve(ids).await?, permit))
    }

    /// Gathers the facts that the planner needs, and runs it.
    pub async fn plan_on(&self, head: &Head, edits: &[&Edit]) -> Result<Box<Plan>> {
        let keys: Vec<_> = edits.iter().filter_map(|edit| Some(edit.writer.key?.key)).collect();
        let mut facts = Facts {
            schema: self.schemas.get(&head.stored.schema).await?,
            limits: self.limits,
            now: Timestamp::now(),
            keys: self.store.key_records(&keys).await?,
            files: Default::default(),
            ended_attempts: Vec::new(),
        };
        for fence in edits.iter().filter_map(|edit| edit.fence()) {
            match self.store.check_fence(fence).await {
                Err(problem) if problem.code == Code::WrongState => {
                    facts.ended_attempts.push((fence, problem))
                }
                other => other?,
            }
        }
        let (id, current) = (head.stored.guard.id, head.revision());
        let with_files: Vec<&Edit> =
            edits.iter().copied().filter(|edit| !edit.files.is_empty()).collect();
        if !with_files.is_empty() {
            let oldest_base = with_files
                .iter()
                .filter_map(|edit| edit.writer.base.revision())
                .fold(current, Revision::min);
            let paths =
                with_files.iter().flat_map(|edit| &edit.files).map(|file| file.path.clone());
            facts.add_files(paths, self.store.all_asset_spans(id, oldest_base, current).await?);
        }
        // This ends, because each pass looks up paths that no earlier pass did.
        loop {
            let unknown: Vec<AssetPath> = match plan(head, &facts, edits)? {
                Planned::Ready(plan) => return Ok(plan),
                Planned::NeedsFiles(unknown) => unknown.into_iter().collect(),
            };
            let spans = self.store.asset_spans(id, &unknown, current).await?;
            facts.add_files(unknown, spans);
        }
    }
}

pub(super) fn busy() -> Problem {
    Code::TemplateBusy.because(
        "Another writer kept this template locked, and nothing was written. Try again shortly.",
    )
}
