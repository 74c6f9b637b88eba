//! The one write path. Patches, renames, undo, restore, asset deletion and uploads all take it.
//!
//! An edit waits in its template's [`queue`]. [`group_commit`] has the group [`plan`]ned against the
//! [`head`] and commits it, and only then is anybody answered.

mod admission;
mod commands;
mod group_commit;
mod head;
mod metrics;
mod multi_template;
mod plan;
mod proposal;
mod queue;
mod request;
mod shared_flush;
#[cfg(test)]
mod tests;
mod working_copy;

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

pub use multi_template::{EditedTemplate, SeveralEdits};
pub use request::{ConfigEdit, Edit, Edited, Origin, Writer};

use crate::cache::SizedCache;
use crate::cluster::lock::Locks;
use crate::events::Feed;
use crate::merge::Patch;
use crate::metrics::Registry;
use crate::model::{Base, Code, Problem, Result, TemplateId, WriteGuard};
use crate::settings::Settings;
use crate::store::{Outcome, Store};
use crate::templates::{History, Limits, Schemas, Templates};
use admission::{Admission, Admitted};
use plan::Verdict;

#[derive(Clone)]
pub struct Editor(Arc<Shared>);

struct Shared {
    store: Store,
    locks: Locks,
    schemas: Schemas,
    history: History,
    feed: Feed,
    settings: Arc<Settings>,
    limits: Limits,
    admission: Admission,
    queues: queue::Queues,
    heads: SizedCache<TemplateId, head::Head>,
    /// Templates that were held when last seen. Only a hint to ask the database before queueing.
    held: SizedCache<TemplateId, ()>,
    committer: shared_flush::Committer,
    reservations: Semaphore,
    metrics: metrics::Metrics,
    runtime: Handle,
    tasks: TaskTracker,
}

impl Editor {
    pub fn new(
        store: &Store,
        locks: &Locks,
        templates: &Templates,
        feed: &Feed,
        settings: &Arc<Settings>,
        registry: &mut Registry,
    ) -> Self {
        let metrics = metrics::Metrics::new(registry);
        Self(Arc::new(Shared {
            store: store.clone(),
            locks: locks.clone(),
            schemas: templates.schemas.clone(),
            history: templates.history.clone(),
            feed: feed.clone(),
            settings: settings.clone(),
            limits: Limits::from(&**settings),
            admission: Admission::new(settings.edit_queue_size, metrics.queue_depth.clone()),
            queues: queue::Queues::default(),
            heads: SizedCache::new(16 << 20),
            held: SizedCache::new(1 << 20),
            committer: shared_flush::Committer::start(store.clone()),
            reservations: Semaphore::new(settings.database_connections / 2),
            metrics,
            runtime: Handle::current(),
            tasks: TaskTracker::new(),
        }))
    }

    /// `Ok` means that the edit is durable. Cancelling this does not cancel the edit.
    pub async fn submit(&self, edit: Edit) -> Result<Edited> {
        let answer = self.0.answer(edit).await;
        self.0.metrics.count(&answer);
        answer
    }

    /// Waits until every queue is empty and its lock released.
    pub async fn drain(&self) {
        self.0.tasks.close();
        self.0.tasks.wait().await;
    }
}

impl Shared {
    async fn answer(self: &Arc<Self>, mut edit: Edit) -> Result<Edited> {
        let (id, base) = (edit.template, edit.writer.base);
        self.check_shape(&edit)?;
        // The rarer steps are boxed, so that the common edit does not carry their large futures.
        if self.held.get(&id).is_some() {
            Box::pin(self.refuse_outsider(&edit)).await?;
        }
        let mut admitted = self.admission.admit(edit.bytes)?;
        edit.base_state = base.revision().and_then(|base| self.history.cached_state(id, base));
        let mut edit = Arc::new(edit);
        loop {
            match self.enqueue(edit.clone()).await? {
                Verdict::Done(edited) => return Ok(edited),
                Verdict::Repeat(outcome) => return Box::pin(self.rebuild(id, outcome)).await,
                Verdict::Refused(problem) => {
                    return Err(Box::pin(self.attribute(id, base, problem)).await);
                }
                Verdict::NeedsBase => {
                    let edit = Arc::get_mut(&mut edit)
                        .ok_or_else(|| Problem::internal("an answered edit is still queued"))?;
                    Box::pin(self.fetch_base(edit, &mut admitted)).await?;
                }
            }
        }
    }

    fn check_shape(&self, edit: &Edit) -> Result<()> {
        match &edit.config {
            ConfigEdit::Patch(Patch::Merge(value)) | ConfigEdit::Replace(value) => {
                self.limits.check_shape(value)
            }
            _ => Ok(()),
        }
    }

    /// An outsider is refused without queueing, so that the holder never waits behind one.
    async fn refuse_outsider(&self, edit: &Edit) -> Result<()> {
        let guard = self.store.write_guard(edit.template).await?;
        self.note_hold(&guard);
        match guard.admit(edit.writer.hold) {
            Err(_) if self.store.earlier_outcome(edit.writer.key.as_ref()).await?.is_some() => {
                Ok(())
            }
            verdict => Ok(verdict?),
        }
    }

    fn note_hold(&self, guard: &WriteGuard) {
        match guard.hold {
            Some(_) => self.held.put(guard.id, (), 0),
            None => drop(self.held.take(&guard.id)),
        }
    }

    async fn fetch_base(&self, edit: &mut Edit, admitted: &mut Admitted<'_>) -> Result<()> {
        let base = edit.writer.base.revision().filter(|_| edit.base_state.is_none());
        let base =
            base.ok_or_else(|| Problem::internal("the planner asked for a base that it has"))?;
        let state =
            self.history.state(edit.template, base).await.map_err(|problem| {
                match problem.code {
                    Code::NotFound => Code::UnknownBase.because(problem.detail),
                    _ => problem,
                }
            })?;
        admitted.grow(state.config.as_str().len())?;
        edit.base_state = Some(state);
        Ok(())
    }

    /// The answer that an edit got the first time.
    async fn rebuild(&self, id: TemplateId, outcome: Outcome) -> Result<Edited> {
        let Outcome::Edited { revision, changed } = outcome else {
            return Err(Problem::internal("an idempotency record does not match its request"));
        };
        let state = self.history.state(id, revision).await?;
        let changes = if changed {
            self.history.entry(id, revision).await?.parse_changes()?
        } else {
            Vec::new()
        };
        let changed = changes.into_iter().map(|change| change.path).collect();
        Ok(Edited {
            revision,
            assets_revision: state.assets_revision,
            changed,
            config: state.config,
        })
    }

    /// Adds who made each conflicting change, and when.
    async fn attribute(&self, id: TemplateId, base: Base, mut problem: Problem) -> Problem {
        let (Some(base), Some(current)) = (base.revision(), problem.details.revision) else {
            return problem;
        };
        self.history
            .attribute(id, base, current, &mut problem.details.conflicts)
            .await
            .err()
            .unwrap_or(problem)
    }
}
