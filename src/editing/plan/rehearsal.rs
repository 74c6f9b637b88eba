//! Plans a batch for an empty template that is in no database.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Facts, Head, ParentStep, Pending, Planned, Verdict, plan};
use crate::editing::{BatchNotes, Edit, Result, Writer};
use crate::model::{
    Actor, Asset, Base, Bound, Config, Era, JobId, Stamp, TemplateId, Timestamp, Warning,
    WriteGuard,
};
use crate::store::{JobFence, StoredHead};
use crate::templates::Limits;
use crate::templates::rules::refuse_if_any;
use crate::templates::schemas::Schema;

/// What the template would have, and what the job would say.
pub struct Rehearsed {
    pub config: Value,
    pub bound: Vec<Bound>,
    pub warnings: Vec<Warning>,
}

/// `config` is the batch's `theme.json`.
pub fn rehearse(
    schema: Arc<Schema>,
    limits: Limits,
    config: Option<Config>,
    files: &[Asset],
    notes: BatchNotes,
) -> Result<Rehearsed> {
    let head = empty_template();
    let writer = Writer { author: Actor::named(""), base: Base::Latest, hold: None, key: None };
    let job = (JobFence { job: JobId::generate(), attempt: 1 }, notes);
    let edit = Edit::of_batch(head.stored.guard.id, writer, job, config, files.to_vec());
    let edits = [Pending::new(edit)];
    let mut facts = Facts {
        schema,
        schema_fence: None,
        limits,
        now: head.stored.guard.now,
        stamp: Stamp::generate(),
        taken_keys: Default::default(),
        taken_slugs: Vec::new(),
        files: Default::default(),
        ended_attempts: Vec::new(),
        parent: ParentStep::None,
    };
    // Each round adds the paths that it asks for, and a config has only so many.
    let mut plan = loop {
        match plan(&head, &facts, &edits)? {
            Planned::Ready(plan) => break plan,
            Planned::NeedsFiles(paths) => facts.add_files(paths, Vec::new()),
        }
    };
    if let Some(Verdict::Refused(error)) = plan.verdicts.pop() {
        return Err(error);
    }
    let config = plan.head.config.to_value()?;
    // The planner trusts what it does not change, but nobody has checked this empty config.
    if plan.write.revisions.is_empty() {
        refuse_if_any(facts.schema.errors(&config))?;
    }
    let said = plan.write.jobs.first().map(|job| (job.bound.clone(), job.warnings.clone()));
    let (bound, warnings) = said.unwrap_or_default();
    Ok(Rehearsed { config, bound, warnings })
}

fn empty_template() -> Head {
    let guard = WriteGuard {
        id: TemplateId::generate(),
        revision: 1,
        stamp: Stamp::generate(),
        era: Era::default(),
        trashed: false,
        hold: None,
        now: Timestamp::now(),
    };
    Head::new(StoredHead {
        guard,
        name: String::new(),
        slug: None,
        schema: String::new(),
        assets_revision: 1,
        lineage: None,
        config: Config::from_value(&json!({})),
    })
}
