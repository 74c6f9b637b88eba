//! Finds what is live, and keeps what was made from it.

use std::sync::Arc;
use std::time::Duration;

use super::bundle::Bundle;
use super::error::{Error, Result};
use super::render::{self, Format};
use super::rendered::Rendered;
use crate::assets::blobs::Blobs;
use crate::cache::{FreshCache, OnceCache};
use crate::model::{Asset, AssetPath, Config, Revision, Sha256, Stamp, TemplateId};
use crate::shares::{Shares, Who};
use crate::store::Store;
use crate::templates::History;

const RENDERED_BYTES: usize = 16 << 20;
const BUNDLE_BYTES: usize = 8 << 20;
/// Work that costs more takes turns by caller, since anybody can cause it by asking at a new host name.
const CHEAP: usize = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(30);

/// One revision of one history.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Version {
    id: TemplateId,
    revision: Revision,
    stamp: Stamp,
}

#[derive(Clone)]
pub struct Delivery {
    store: Store,
    blobs: Blobs,
    history: History,
    caches: Arc<Caches>,
    turns: Shares,
}

struct Caches {
    live: FreshCache<TemplateId, Option<Version>>,
    files: FreshCache<(TemplateId, Sha256, AssetPath), Option<Arc<Asset>>>,
    /// Also by what its URLs start with.
    rendered: OnceCache<(Version, Format, String), Arc<Rendered>>,
    bundles: OnceCache<Version, Arc<Bundle>>,
}

impl Delivery {
    pub fn new(store: Store, blobs: Blobs, history: History) -> Self {
        let caches = Arc::new(Caches {
            live: FreshCache::default(),
            files: FreshCache::default(),
            rendered: OnceCache::new(RENDERED_BYTES),
            bundles: OnceCache::new(BUNDLE_BYTES),
        });
        let turns = Shares::new("3 large themes being rendered", 3, 256);
        Self { store, blobs, history, caches, turns }
    }

    pub fn forget(&self, id: TemplateId) {
        self.caches.live.forget(&id);
        self.caches.files.clear();
    }

    /// Asks the database at most once a second for each template.
    pub async fn live(&self, id: TemplateId) -> Result<Version> {
        let look_up = || async {
            match self.store.live_revision(id).await? {
                Some(revision) => self.version(id, revision).await.map(Some),
                None => Ok(None),
            }
        };
        self.caches.live.get(&id, look_up).await?.ok_or(Error::NotPublished)
    }

    pub async fn version(&self, id: TemplateId, revision: Revision) -> Result<Version> {
        let stamp = self.store.stamp_of(id, revision).await?.ok_or(Error::NoRevision)?;
        Ok(Version { id, revision, stamp })
    }

    /// The live theme. Asset URLs start with `origin`.
    pub async fn theme(
        &self,
        id: TemplateId,
        format: Format,
        origin: String,
        who: &impl Fn() -> Who,
    ) -> Result<Arc<Rendered>> {
        let key = (self.live(id).await?, format, origin);
        let for_this_origin = || async {
            if render::may_name_files(&self.config(key.0).await?) {
                return self.render(&key, who).await;
            }
            let anywhere = (key.0, format, String::new());
            let rendered =
                self.caches.rendered.get(&anywhere, || self.render(&anywhere, who)).await?;
            let bytes = rendered.bytes();
            Ok((rendered, bytes))
        };
        self.caches.rendered.get(&key, for_this_origin).await
    }

    async fn render(
        &self,
        (version, format, origin): &(Version, Format, String),
        who: &impl Fn() -> Who,
    ) -> Result<(Arc<Rendered>, usize)> {
        let turns = |config: &Config| (render::cost(config) > CHEAP).then_some(1);
        let (config, _turn) =
            self.turns.take_for(who, PATIENCE, || self.config(*version), turns).await?;
        let source = (version.id, version.revision);
        let rendered = render::render(&self.store, source, config, *format, origin).await?;
        let bytes = rendered.bytes() + origin.len();
        Ok((Arc::new(rendered), bytes))
    }

    async fn config(&self, version: Version) -> Result<Config> {
        Ok(self.history.state(version.id, version.revision).await?.config)
    }

    /// The public file at `path`. Its hash is not `sha256` if the link was relative to another file.
    pub async fn public_file(
        &self,
        id: TemplateId,
        sha256: Sha256,
        path: AssetPath,
    ) -> Result<Arc<Asset>> {
        let key = (id, sha256, path);
        let look_up = || async {
            self.store.public_asset(id, sha256, &key.2).await.map(|found| found.map(Arc::new))
        };
        self.caches.files.get(&key, look_up).await?.ok_or(Error::NoFile)
    }

    pub async fn bundle(&self, version: Version, who: &impl Fn() -> Who) -> Result<Arc<Bundle>> {
        let gather = || async {
            let _turn = self.turns.take(&who(), 1, PATIENCE).await?;
            let assets = self.store.all_assets(version.id, version.revision).await?;
            let bundle =
                Bundle::new(self.config(version).await?, assets, self.blobs.clone()).await?;
            let bytes = bundle.bytes;
            Ok((Arc::new(bundle), bytes))
        };
        self.caches.bundles.get(&version, gather).await
    }
}
