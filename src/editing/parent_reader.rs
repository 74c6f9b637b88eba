//! Reads what an edit needs to know of a variant's parent, after the head that it is planned on.

use std::sync::Arc;

use super::plan::ParentStep;
use super::{Edit, Error, Origin, Result, VariantError};
use crate::model::{BadLineage, Lineage, ParentRevision, Revision, TemplateId};
use crate::store::{self, Store, StoredHead};
use crate::templates::{self, ParentState, Parents};

pub struct ParentReader<'a> {
    pub store: &'a Store,
    pub parents: &'a Parents,
    pub head: &'a StoredHead,
    pub edit: &'a Edit,
}

impl ParentReader<'_> {
    /// A refusal is a step too, since it is this edit's verdict and not its group's.
    pub async fn step(&self) -> Result<ParentStep> {
        match self.read().await {
            Err(Error::Store(error)) if !matches!(error, store::Error::NoTemplate(_)) => {
                Err(error.into())
            }
            step => Ok(step.unwrap_or_else(ParentStep::Refuse)),
        }
    }

    async fn read(&self) -> Result<ParentStep> {
        match self.edit.origin {
            Origin::ParentUpdate(to) => self.update(to).await,
            Origin::Reset => self.reset().await,
            Origin::SetParent(parent) => self.set_parent(parent).await,
            Origin::Restore(revision) => self.go_back(revision).await,
            Origin::Undo(revision) => {
                let undone = self.store.revision(self.edit.template, revision).await?;
                self.go_back(undone.map_or(revision, |undone| undone.previous())).await
            }
            _ => Ok(ParentStep::None),
        }
    }

    /// The lineage that the edit's author saw.
    async fn at_base(&self) -> Result<Option<Lineage>> {
        let base = self.edit.writer.base.revision().unwrap_or(self.head.guard.revision);
        Ok(self.store.lineage(self.edit.template, base).await?)
    }

    /// `None` if the parent has been purged since the head was read.
    async fn state(&self, parent: ParentRevision) -> Result<Option<Arc<ParentState>>> {
        match self.parents.state(parent).await {
            Err(templates::Error::NoRevision(_)) => Ok(None),
            state => Ok(Some(state?)),
        }
    }

    async fn update(&self, to: ParentRevision) -> Result<ParentStep> {
        let from = self.head.lineage.as_ref().map(|lineage| lineage.parent);
        let from = from.filter(|from| from.id == to.id).ok_or(VariantError::ParentChanged)?;
        if from.revision > to.revision {
            return Err(VariantError::Ahead(from.revision).into());
        }
        let states = self.state(from).await?.zip(self.state(to).await?);
        let (from, to) = states.ok_or(VariantError::ParentChanged)?;
        Ok(ParentStep::Update { from, to })
    }

    async fn reset(&self) -> Result<ParentStep> {
        let now = self.head.lineage.as_ref().ok_or(VariantError::NoParent)?;
        let place = self.store.collection_of(now.parent.id).await?;
        if !place.is_some_and(|(collection, _)| self.edit.visible.shows(&collection)) {
            return Err(VariantError::NoParent.into());
        }
        let parent = self.state(now.parent).await?.ok_or(VariantError::NoParent)?;
        let seen = self.at_base().await?.filter(|seen| seen.parent.id == now.parent.id);
        Ok(ParentStep::Reset { parent, seen: seen.ok_or(VariantError::ParentChanged)?.own })
    }

    async fn set_parent(&self, parent: Option<TemplateId>) -> Result<ParentStep> {
        // Not from the head, which may be remembered from before its parent was purged.
        let now = self.store.lineage(self.edit.template, self.head.guard.revision).await?;
        let now = now.map(|now| now.parent.id);
        if parent == now {
            return Ok(ParentStep::None);
        }
        if self.at_base().await?.map(|seen| seen.parent.id) != now {
            return Err(VariantError::ParentChanged.into());
        }
        let Some(id) = parent else { return Ok(ParentStep::Detach) };
        let revision = self.store.existing(id).await?.revision;
        let family = self.store.family(self.edit.template, id, &self.edit.visible).await?;
        family.admits(self.edit.template)?;
        let (mine, parents) = (self.head.schema.clone(), self.store.schema_of(id).await?);
        if mine != parents {
            return Err(BadLineage::OtherSchema { mine, parents }.into());
        }
        Ok(ParentStep::Adopt(self.parents.state(ParentRevision { id, revision }).await?))
    }

    /// To or from a time under another parent, or none, it is an edit like any other.
    async fn go_back(&self, revision: Revision) -> Result<ParentStep> {
        let (from, to) =
            (self.at_base().await?, self.store.lineage(self.edit.template, revision).await?);
        let (Some(from), Some(to), Some(now)) = (from, to, &self.head.lineage) else {
            return Ok(ParentStep::None);
        };
        if [from.parent.id, to.parent.id] != [now.parent.id; 2] {
            return Ok(ParentStep::None);
        }
        // A later update stays, as any later edit does.
        let parent = self.state(if now.parent == from.parent { to.parent } else { now.parent });
        let step = |parent| ParentStep::GoBack { parent, from: from.own, to: to.own };
        Ok(parent.await?.map_or(ParentStep::None, step))
    }
}
