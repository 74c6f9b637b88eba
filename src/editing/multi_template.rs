//! Edits to several templates that land together or not at all.
//!
//! Locks and rows are both taken in sorted order, so no two requests can wait for each other.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tracing::Instrument;
use utoipa::ToSchema;

use super::group_commit::{MAX_TRIES, busy};
use super::head::Head;
use super::plan::Verdict;
use super::{ConfigEdit, Edit, Editor, Origin, Shared, Writer};
use crate::cluster::lock::LockKey;
use crate::merge::Patch;
use crate::model::{
    Base, Caller, Code, HoldToken, Idempotency, Problem, Result, Revision, TemplateId,
};
use crate::store::{Commit, KeyRecord, Outcome};

const MAX_TEMPLATES: usize = 100;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SeveralEdits {
    #[schema(min_items = 1, max_items = 100)]
    pub edits: Vec<TemplatePatch>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TemplatePatch {
    pub template: TemplateId,
    #[schema(value_type = i64, required)]
    pub base: Option<Revision>,
    /// An RFC 7396 merge patch.
    #[schema(value_type = crate::model::Config)]
    pub patch: Value,
}

#[derive(Serialize, ToSchema)]
pub struct EditedTemplate {
    pub template: TemplateId,
    #[schema(value_type = i64)]
    pub revision: Revision,
}

type Revisions = Vec<(TemplateId, Revision)>;

impl Editor {
    /// Each of `holds` is presented to the template that it holds.
    pub async fn submit_several(
        &self,
        request: SeveralEdits,
        caller: &Caller,
        holds: Vec<HoldToken>,
        key: Option<Idempotency>,
        bytes: usize,
    ) -> Result<Vec<EditedTemplate>> {
        let edits = into_edits(request, caller)?;
        // On a task of its own, so that a client that hangs up cannot cut a commit short.
        let work = self.0.clone().edit_several(edits, holds, key, bytes).in_current_span();
        let answer = self
            .0
            .tasks
            .spawn_on(work, &self.0.runtime)
            .await
            .unwrap_or_else(|_| Err(Problem::outcome_unknown()));
        self.0.metrics.count(&answer);
        Ok(answer?
            .into_iter()
            .map(|(template, revision)| EditedTemplate { template, revision })
            .collect())
    }
}

fn into_edits(request: SeveralEdits, caller: &Caller) -> Result<Vec<Edit>> {
    match request.edits.len() {
        0 => {
            return Err(
                Code::InvalidRequest.because("`edits` is empty. Name at least one template.")
            );
        }
        1..=MAX_TEMPLATES => {}
        _ => {
            return Err(Code::TooLarge.because(format!(
                "`edits` is over its limit of {MAX_TEMPLATES} templates. Split it."
            )));
        }
    }
    let mut named = HashSet::new();
    let edit = |TemplatePatch { template, base, patch }| {
        if !named.insert(template) {
            return Err(Code::InvalidRequest.because(format!(
                "Template {template} is named twice. Join its patches into one."
            )));
        }
        let base = base.ok_or_else(|| {
            Code::BaseRequired.because(format!(
                "The edit to template {template} has no `base`. Give the revision that you read."
            ))
        })?;
        let writer =
            Writer { author: caller.actor(), base: Base::Merge(base), hold: None, key: None };
        Ok(Edit::new(template, writer, Origin::Edit, ConfigEdit::Patch(Patch::Merge(patch))))
    };
    request.edits.into_iter().map(edit).collect()
}

impl Shared {
    async fn edit_several(
        self: Arc<Self>,
        mut edits: Vec<Edit>,
        holds: Vec<HoldToken>,
        key: Option<Idempotency>,
        bytes: usize,
    ) -> Result<Revisions> {
        let mut admitted = self.admission.admit(bytes)?;
        for edit in &mut edits {
            self.check_shape(edit).map_err(blame(edit.template))?;
            let current =
                self.store.write_guard(edit.template).await.map_err(blame(edit.template))?.revision;
            edit.writer.base.check(current).map_err(Problem::from).map_err(blame(edit.template))?;
            self.fetch_base(edit, &mut admitted).await?;
        }
        let keys: Vec<LockKey> =
            edits.iter().map(|edit| LockKey::Template(edit.template)).collect();
        let lock = self
            .locks
            .acquire(&keys, self.settings.edit_lease, self.settings.lock_wait)
            .await
            .map_err(|_| busy())?;
        let mut outcome = Ok(None);
        for _ in 0..MAX_TRIES {
            outcome = self.try_several(&mut edits, &holds, key).await;
            if !matches!(outcome, Ok(None)) {
                break;
            }
            self.metrics.guard_misses.inc();
        }
        lock.release().await;

        let problem = match outcome {
            Ok(landed) => return landed.ok_or_else(busy),
            Err(problem) => problem,
        };
        match edits.iter().find(|edit| problem.details.template == Some(edit.template)) {
            Some(edit) => Err(self.attribute(edit.template, edit.writer.base, problem).await),
            None => Err(problem),
        }
    }

    /// `None` if a guard missed.
    async fn try_several(
        &self,
        edits: &mut [Edit],
        holds: &[HoldToken],
        key: Option<Idempotency>,
    ) -> Result<Option<Revisions>> {
        let ids: Vec<TemplateId> = edits.iter().map(|edit| edit.template).collect();
        let (reservation, _permit) = self.reserve(&ids).await?;
        if let Some(Outcome::EditedSeveral(revisions)) =
            self.store.earlier_outcome(key.as_ref()).await?
        {
            return Ok(Some(revisions));
        }
        let mut heads = Vec::new();
        for edit in &mut *edits {
            let head = Head::load(&self.store, edit.template, None).await?;
            edit.writer.hold = head.stored.guard.hold_token().filter(|token| holds.contains(token));
            heads.push(head);
        }
        if holds.iter().any(|token| edits.iter().all(|edit| edit.writer.hold != Some(*token))) {
            return Err(Problem::hold_lost());
        }
        let (mut commit, mut revisions) = (Commit::default(), Revisions::new());
        for (edit, head) in edits.iter().zip(&heads) {
            let mut plan = self.plan_on(head, &[edit]).await?;
            match plan.verdicts.pop() {
                Some(Verdict::Done(edited)) => revisions.push((edit.template, edited.revision)),
                Some(Verdict::Refused(problem)) => return Err(blame(edit.template)(problem)),
                other => {
                    return Err(Problem::internal(format!("an edit with its base got {other:?}")));
                }
            }
            commit.writes.extend(plan.commit.writes);
        }
        commit.keys.extend(key.map(|idempotency| KeyRecord {
            idempotency,
            outcome: Outcome::EditedSeveral(revisions.clone()),
        }));
        if !commit.is_empty() && !reservation.commit(commit).await? {
            return Ok(None);
        }
        ids.into_iter().for_each(|id| self.feed.changed(id));
        Ok(Some(revisions))
    }
}

fn blame(template: TemplateId) -> impl Fn(Problem) -> Problem {
    move |problem| problem.with(|details| details.template = Some(template))
}
