//! What has been decided for a group, and the commit that several such decisions make.

use std::sync::Arc;

use super::plan::{Head, Plan, Verdict};
use super::{Outcome, Result, UpdatedVariant};
use crate::model::WriteGuard;
use crate::store::{Commit, Recorded};

/// A group's plan, and the head that it was made on, unless that is back in the cache.
pub struct Decision {
    pub plan: Box<Plan>,
    pub head: Option<Arc<Head>>,
    pub is_fresh: bool,
}

impl Decision {
    pub fn update(&self) -> Option<&UpdatedVariant> {
        let [Verdict::Done(edited)] = &self.plan.verdicts[..] else { return None };
        edited.update.as_deref()
    }

    pub fn planned_on(&self) -> &WriteGuard {
        &self.plan.write.planned_on
    }
}

/// If the groups are one request, its key records the outcome of them all.
pub fn commit_of(decisions: &[Decision], is_one_request: bool) -> Result<Commit> {
    let plans = || decisions.iter().map(|decision| &decision.plan);
    let together = is_one_request.then(|| {
        if decisions.iter().any(|decision| decision.update().is_some()) {
            return Outcome::UpdatedVariants(
                decisions.iter().filter_map(Decision::update).cloned().collect(),
            );
        }
        Outcome::EditedSeveral(
            plans().map(|plan| (plan.head.guard.id, plan.head.guard.revision)).collect(),
        )
    });
    let outcomes = plans().flat_map(|plan| &plan.outcomes);
    let keys = outcomes.map(|(key, own)| Recorded::new(*key, together.as_ref().unwrap_or(own)));
    let writes = plans().map(|plan| plan.write.clone()).collect();
    Ok(Commit { writes, keys: keys.collect::<Result<_, _>>()? })
}
