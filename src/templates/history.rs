//! Reading the past. A revision never changes, so what is read here can be cached for good.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::change_index::ChangeIndex;
use crate::cache::SizedCache;
use crate::merge::{self, Change, Pointer};
use crate::model::{
    Asset, AssetPath, Code, Config, Conflict, ConflictKind, Page, PageRequest, Problem, Renamed,
    Result, Revision, RevisionEntry, TemplateId,
};
use crate::store::{Order, Store, TemplateState};

#[derive(Serialize, ToSchema)]
pub struct Diff {
    pub from: i64,
    pub to: i64,
    pub changes: Vec<Change>,
    pub files: Vec<FileDifference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed: Option<Renamed>,
}

#[derive(Serialize, ToSchema)]
pub struct FileDifference {
    pub path: AssetPath,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Asset>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Asset>,
}

#[derive(Clone)]
pub struct History {
    store: Store,
    states: Arc<SizedCache<(TemplateId, Revision), TemplateState>>,
}

fn no_revision(revision: Revision) -> Problem {
    Code::NotFound.because(format!("This template has no revision {revision}. List its revisions."))
}

impl History {
    pub fn new(store: Store) -> Self {
        Self { store, states: Arc::new(SizedCache::new(8 << 20)) }
    }

    /// `asked`, or else the current revision, of a template that is not in the trash.
    pub async fn resolve(&self, id: TemplateId, asked: Option<Revision>) -> Result<Revision> {
        let current = self.store.existing(id).await?.revision;
        match asked.unwrap_or(current) {
            revision if (1..=current).contains(&revision) => Ok(revision),
            revision => Err(no_revision(revision)),
        }
    }

    /// The config at `asked`, or else now, and its revision.
    pub async fn config(
        &self,
        id: TemplateId,
        asked: Option<Revision>,
    ) -> Result<(Revision, Config)> {
        let (summary, current) = self.store.template(id).await?;
        match asked.filter(|asked| *asked != summary.revision) {
            Some(revision) => Ok((revision, self.state(id, revision).await?.config)),
            None => Ok((summary.revision, current)),
        }
    }

    pub fn cached_state(&self, id: TemplateId, revision: Revision) -> Option<TemplateState> {
        self.states.get(&(id, revision))
    }

    /// The name and config at `revision`, even of a template in the trash.
    pub async fn state(&self, id: TemplateId, revision: Revision) -> Result<TemplateState> {
        if let Some(state) = self.cached_state(id, revision) {
            return Ok(state);
        }
        let state =
            self.store.state_at(id, revision).await?.ok_or_else(|| no_revision(revision))?;
        self.states.put((id, revision), state.clone(), state.config.as_str().len());
        Ok(state)
    }

    pub async fn entry(&self, id: TemplateId, revision: Revision) -> Result<RevisionEntry> {
        let mut entries =
            self.store.revisions(id, revision..=revision, Order::OldestFirst, 1).await?;
        entries.pop().ok_or_else(|| no_revision(revision))
    }

    /// Newest first. A page of large revisions may be shorter than its limit.
    pub async fn list(&self, id: TemplateId, page: &PageRequest) -> Result<Page<RevisionEntry>> {
        let current = self.resolve(id, None).await?;
        let newest = page
            .cursor::<Revision>()?
            .map_or(current, |before| before.saturating_sub(1).min(current));
        let items = self.store.revisions(id, 1..=newest, Order::NewestFirst, page.limit()?).await?;
        let next_cursor = items
            .last()
            .filter(|oldest| oldest.revision > 1)
            .map(|oldest| oldest.revision.to_string());
        Ok(Page { items, next_cursor })
    }

    /// `to` is the current revision unless given, and `from` the one before `to`.
    pub async fn diff(
        &self,
        id: TemplateId,
        from: Option<Revision>,
        to: Option<Revision>,
    ) -> Result<Diff> {
        let to = self.resolve(id, to).await?;
        let from = from.unwrap_or((to - 1).max(1));
        let (before, after) = (self.state(id, from).await?, self.state(id, to).await?);
        let changes = merge::diff(&before.config.to_value()?, &after.config.to_value()?);
        let files = match before.assets_revision == after.assets_revision {
            true => Default::default(),
            false => self.store.asset_differences(id, from, to).await?,
        };
        let files = files
            .into_iter()
            .map(|(path, (before, after))| FileDifference { path, before, after })
            .collect();
        let renamed = (before.name != after.name)
            .then_some(Renamed { before: before.name, after: after.name });
        Ok(Diff { from, to, changes, files, renamed })
    }

    pub async fn assets(
        &self,
        id: TemplateId,
        revision: Option<Revision>,
        page: &PageRequest,
    ) -> Result<Page<Asset>> {
        self.store.assets(id, self.resolve(id, revision).await?, page).await
    }

    pub async fn asset(
        &self,
        id: TemplateId,
        revision: Option<Revision>,
        path: &AssetPath,
    ) -> Result<Asset> {
        let revision = self.resolve(id, revision).await?;
        self.store.asset(id, revision, path).await?.ok_or_else(|| {
            Code::NotFound.because(format!(
                "Revision {revision} has no file {:?}. List the template's assets.",
                path.as_str()
            ))
        })
    }

    /// Says who made the other side of each conflict, by reading back from `current` towards `base`.
    pub async fn attribute(
        &self,
        id: TemplateId,
        base: Revision,
        current: Revision,
        conflicts: &mut [Conflict],
    ) -> Result<()> {
        let (mut newest, mut page_size) = (current, 16);
        while newest > base && conflicts.iter().any(|conflict| conflict.changed_by.is_none()) {
            let entries =
                self.store.revisions(id, base + 1..=newest, Order::NewestFirst, page_size).await?;
            let mut touched = ChangeIndex::default();
            for entry in &entries {
                entry
                    .parse_changes()?
                    .iter()
                    .for_each(|change| touched.note(&change.path, entry.revision));
            }
            let renamed_in = entries
                .iter()
                .find(|entry| entry.details.renamed.is_some())
                .map(|entry| entry.revision);
            let by_revision: HashMap<_, _> =
                entries.iter().map(|entry| (entry.revision, entry)).collect();
            for conflict in conflicts.iter_mut().filter(|conflict| conflict.changed_by.is_none()) {
                let revision = match conflict.kind {
                    ConflictKind::Config => {
                        Some(touched.last_change(&Pointer::from_escaped(&conflict.path)))
                    }
                    ConflictKind::File => conflict.changed_in,
                    ConflictKind::Name => renamed_in,
                };
                if let Some(entry) = revision.and_then(|revision| by_revision.get(&revision)) {
                    conflict.changed_by = Some(entry.author.clone());
                    (conflict.changed_in, conflict.changed_at) =
                        (Some(entry.revision), Some(entry.at));
                }
            }
            newest = entries.last().map_or(base, |oldest| oldest.revision - 1);
            page_size = (page_size * 4).min(1024);
        }
        Ok(())
    }
}
