//! Moves a template to another collection. Rights are decided under its row's lock.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Error, Gate, Result, Template};
use crate::accounts::{Action, Refusal, Resource, authorize, visible};
use crate::events::Feed;
use crate::model::{AuditAction, Caller, CollectionName, Idempotency, TemplateId};
use crate::store::Store;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveTemplate {
    pub collection: CollectionName,
    /// Where you saw it. If it is elsewhere by now, the answer is 409 `wrong_state`.
    pub from: Option<CollectionName>,
}

#[derive(Clone)]
pub struct Mover {
    pub(super) store: Store,
    pub(super) gate: Gate,
    pub(super) feed: Feed,
}

impl Mover {
    /// Makes no revision, and so ignores a hold. Records its answer's summary.
    pub async fn move_template(
        &self,
        id: TemplateId,
        MoveTemplate { collection, from }: MoveTemplate,
        caller: &Caller,
        key: Option<Idempotency>,
    ) -> Result<Template> {
        let transaction = self.store.begin().await?;
        transaction.lock_existing(id).await?;
        let source = transaction.placement(id).await?;
        authorize(caller, Action::Publish, Resource::Template(id, Some(&source.collection)))?;
        authorize(caller, Action::Publish, Resource::Collection(&collection))?;
        let target = transaction.keep_collection(&collection).await?;
        let target = target.ok_or(Refusal::NoCollection(collection))?;
        if from.is_some_and(|from| from != source.collection) {
            return Err(Error::MovedMeanwhile(source.collection));
        }
        if target.collection != source.collection {
            if source.require_review && !target.require_review {
                authorize(caller, Action::Administer, Resource::Deployment)
                    .map_err(|_| Error::LeavesReview(source.collection.clone()))?;
            }
            if target.require_review && transaction.has_unapproved_schedule(id).await? {
                return Err(Error::UnapprovedSchedule(target.collection));
            }
            let detail = Some(format!("from {} to {}", source.collection, target.collection));
            transaction.audit_template(&caller.actor(), AuditAction::Moved, id, detail).await?;
            transaction.move_template(id, target.collection).await?;
        }
        let (summary, config) = transaction.template(id, &visible(caller)).await?;
        transaction.commit_once(key, &summary).await?;
        self.gate.note_move();
        self.feed.changed(id);
        Ok(Template { summary, config })
    }
}
