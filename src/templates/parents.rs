//! A parent's config and files at one revision, read once for all of its variants.

use std::sync::Arc;

use super::{History, Result};
use crate::cache::SizedCache;
use crate::model::{Asset, AssetPath, Config, ParentRevision};
use crate::store::{ParentFence, Store};

pub struct ParentState {
    pub fence: ParentFence,
    pub config: Config,
    pub assets_revision: i64,
    /// Ordered by path.
    pub files: Vec<Asset>,
}

impl ParentState {
    pub fn file(&self, path: &str) -> Option<&Asset> {
        let place = self.files.binary_search_by(|file| file.path.as_str().cmp(path));
        place.ok().map(|place| &self.files[place])
    }

    fn bytes(&self) -> usize {
        let paths = self.files.iter().flat_map(|file| file.needs.iter().chain([&file.path]));
        let paths: usize = paths.map(|path| size_of::<AssetPath>() + path.as_str().len()).sum();
        self.config.as_str().len() + size_of_val(&self.files[..]) + paths
    }
}

#[derive(Clone)]
pub struct Parents {
    store: Store,
    history: History,
    states: Arc<SizedCache<ParentFence, Arc<ParentState>>>,
}

impl Parents {
    pub(super) fn new(store: Store, history: History) -> Self {
        Self { store, history, states: Arc::new(SizedCache::new(16 << 20)) }
    }

    /// Even of one in the trash. A purge may have taken some files, which the fence then tells.
    pub async fn state(&self, parent: ParentRevision) -> Result<Arc<ParentState>> {
        let ParentRevision { id, revision } = parent;
        let fence = ParentFence { parent, stamp: self.history.stamp(id, revision).await? };
        if let Some(state) = self.states.get(&fence) {
            return Ok(state);
        }
        let (then, files) =
            (self.history.state(id, revision).await?, self.store.all_assets(id, revision).await?);
        let (config, assets_revision) = (then.config, then.assets_revision);
        let state = Arc::new(ParentState { fence, config, assets_revision, files });
        self.states.put(fence, state.clone(), state.bytes());
        Ok(state)
    }
}
