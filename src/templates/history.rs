//! Reading the past. What is read is cached under its revision's stamp, and so is never stale.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::history_filter::{HistoryFilter, changed, telltales};
use super::{Error, Result};
use crate::cache::SizedCache;
use crate::memory::{Room, Sizes, tree_cost, with_trees};
use crate::merge::{self, Change};
use crate::model::{
    Asset, AssetPath, Config, Page, Renamed, Revision, RevisionEntry, Stamp, TakenDown, TemplateId,
    Visible, Window,
};
use crate::store::{Order, PathCursor, Replay, Search, Store};

/// The rows that are being replayed, and the pairs of configs that are being compared.
const REPLAYS: Sizes = Sizes { free: 16 << 10, medium: 512 << 10, lane: 4 << 20 };

/// A template's name and config at one revision.
#[derive(Clone, Debug)]
pub struct TemplateState {
    pub name: String,
    pub assets_revision: Revision,
    pub config: Config,
}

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
    states: Arc<SizedCache<(TemplateId, Revision, Stamp), TemplateState>>,
    replays: Arc<Room>,
    comparisons: Arc<Room>,
}

impl History {
    pub fn new(store: Store) -> Self {
        let [replays, comparisons] = [REPLAYS, REPLAYS].map(|sizes| Arc::new(Room::new(sizes)));
        Self { store, states: Arc::new(SizedCache::new(8 << 20)), replays, comparisons }
    }

    /// `asked`, or else the current revision, of a template that is not in the trash.
    pub async fn resolve(&self, id: TemplateId, asked: Option<Revision>) -> Result<Revision> {
        let current = self.store.existing(id).await?.revision;
        match asked.filter(|asked| *asked != current) {
            Some(revision) => self.stamp(id, revision).await.map(|_| revision),
            None => Ok(current),
        }
    }

    pub async fn stamp(&self, id: TemplateId, revision: Revision) -> Result<Stamp> {
        self.store.stamp_of(id, revision).await?.ok_or(Error::NoRevision(revision))
    }

    /// The config at `asked`, or else now, and its revision.
    pub async fn config(
        &self,
        id: TemplateId,
        asked: Option<Revision>,
    ) -> Result<(Revision, Config)> {
        let (summary, current) = self.store.template(id, &Visible::All).await?;
        let Some(revision) = asked.filter(|asked| *asked != summary.revision) else {
            return Ok((summary.revision, current));
        };
        drop(current);
        Ok((revision, self.state(id, revision).await?.config))
    }

    /// The name and config at `revision`, even of a template in the trash.
    pub async fn state(&self, id: TemplateId, revision: Revision) -> Result<TemplateState> {
        let key = (id, revision, self.stamp(id, revision).await?);
        if let Some(state) = self.states.get(&key) {
            return Ok(state);
        }
        let gone = || Error::NoRevision(revision);
        let range = self.store.replay_range(id, revision).await?.ok_or_else(gone)?;
        let _turn = self.replays.turn(range.bytes).await?;
        // Whoever had the turn before may have wanted the same.
        if let Some(state) = self.states.get(&key) {
            return Ok(state);
        }
        let state = play(self.store.replay(&range, key.2).await?.ok_or_else(gone)?).await?;
        self.states.put(key, state.clone(), state.config.as_str().len());
        Ok(state)
    }

    pub async fn entry(&self, id: TemplateId, revision: Revision) -> Result<RevisionEntry> {
        self.store.revision(id, revision).await?.ok_or(Error::NoRevision(revision))
    }

    /// Newest first. A page of large revisions may be short, and a filtered one even empty.
    pub async fn list(
        &self,
        id: TemplateId,
        HistoryFilter { path, author }: HistoryFilter,
        Window { limit, cursor }: Window<Revision>,
    ) -> Result<Page<RevisionEntry>> {
        let current = self.resolve(id, None).await?;
        let newest = cursor.map_or(current, |before| before.saturating_sub(1).min(current));
        let (mut items, oldest) = if path.is_none() && author.is_none() {
            let items = self.store.revisions(id, 1..=newest, Order::NewestFirst, limit).await?;
            let oldest = items.last().map_or(1, |oldest| oldest.revision);
            (items, oldest)
        } else {
            let texts = path.as_ref().map(|path| telltales(path.as_str())).unwrap_or_default();
            let (author, stretch) = (author.as_deref(), Search::LONGEST_STRETCH);
            let search = Search { author, texts, renames: false, stretch };
            self.store.search_revisions(id, 1..=newest, search, limit).await?
        };
        if let Some(path) = path {
            let cost = items.iter().map(|entry| tree_cost(entry.changes.get())).sum();
            let sift = move || {
                let keep = |entry| Ok(changed(path.as_str(), &entry)?.then_some(entry));
                items.into_iter().map(keep).filter_map(Result::transpose).collect::<Result<_>>()
            };
            items = with_trees(cost, sift).await??;
        }
        Ok(Page { items, next_cursor: (oldest > 1).then(|| oldest.to_string()) })
    }

    /// `to` is the current revision unless given, and `from` the one before `to`.
    pub async fn diff(
        &self,
        id: TemplateId,
        from: Option<Revision>,
        to: Option<Revision>,
    ) -> Result<Diff> {
        let to = self.resolve(id, to).await?;
        let from = match from {
            Some(from) => from,
            None => self.entry(id, to).await?.previous().max(1),
        };
        let mut bytes = 0;
        for revision in [from, to] {
            bytes += self.state(id, revision).await?.config.as_str().len();
        }
        // The configs are held only from here on, and by then are most likely cached.
        let _turn = self.comparisons.turn(bytes).await?;
        let (before, after) = (self.state(id, from).await?, self.state(id, to).await?);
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
        let (before, after) = (before.config, after.config);
        let cost = tree_cost(before.as_str()) + tree_cost(after.as_str());
        let compare = move || Ok::<_, Error>(merge::diff(&before.to_value()?, &after.to_value()?));
        Ok(Diff { from, to, changes: with_trees(cost, compare).await??, files, renamed })
    }

    pub async fn assets(
        &self,
        id: TemplateId,
        revision: Option<Revision>,
        window: Window<PathCursor>,
    ) -> Result<Page<Asset>> {
        Ok(self.store.assets(id, self.resolve(id, revision).await?, window).await?)
    }

    /// A file whose bytes can be had.
    pub async fn asset(
        &self,
        id: TemplateId,
        revision: Option<Revision>,
        path: &AssetPath,
    ) -> Result<Asset> {
        let asset = self.listed_asset(id, revision, path).await?;
        if asset.is_taken_down { Err(TakenDown.into()) } else { Ok(asset) }
    }

    pub async fn listed_asset(
        &self,
        id: TemplateId,
        revision: Option<Revision>,
        path: &AssetPath,
    ) -> Result<Asset> {
        let revision = self.resolve(id, revision).await?;
        let missing = || Error::NoFile { revision, path: path.clone() };
        self.store.asset(id, revision, path).await?.ok_or_else(missing)
    }
}

async fn play(Replay { snapshot, changes, assets_revision }: Replay) -> Result<TemplateState> {
    let state = |config| TemplateState { name: snapshot.name, assets_revision, config };
    if changes.is_empty() {
        return Ok(state(snapshot.config));
    }
    let start = snapshot.config;
    let cost = changes.iter().map(String::as_str).chain([start.as_str()]).map(tree_cost).sum();
    let work = move || {
        let mut config = start.to_value()?;
        for changes in changes {
            merge::apply(&mut config, &serde_json::from_str::<Vec<Change>>(&changes)?)?;
        }
        Ok::<_, Error>(Config::with_room_for(start.as_str().len(), &config))
    };
    with_trees(cost, work).await?.map(state)
}
