//! Finds the public file that a URL names, and asks the database at most once a second for each.

use std::sync::Arc;

use super::error::{Error, Result};
use crate::cache::FreshCache;
use crate::model::{Asset, AssetPath, Sha256, TakenDown, TemplateId};
use crate::store::Store;

/// What a file's URL leads to.
type Found = Result<Option<Arc<Asset>>, TakenDown>;

#[derive(Clone)]
pub struct Lookup {
    store: Store,
    by_path: Arc<FreshCache<(TemplateId, Sha256, AssetPath), Found>>,
    by_hash: Arc<FreshCache<Sha256, Found>>,
}

impl Lookup {
    pub(super) fn new(store: Store) -> Self {
        Self { store, by_path: Arc::default(), by_hash: Arc::default() }
    }

    pub(super) fn forget(&self) {
        self.by_path.clear();
        self.by_hash.clear();
    }

    /// The public file at `path`. Its hash is not `sha256` if the link was relative to another file.
    pub async fn file(
        &self,
        id: TemplateId,
        sha256: Sha256,
        path: AssetPath,
    ) -> Result<Arc<Asset>> {
        let key = (id, sha256, path);
        let look_up = || async {
            self.found(sha256, self.store.public_asset(id, sha256, &key.2).await?).await
        };
        self.by_path.get(&key, look_up).await??.ok_or(Error::NoFile)
    }

    /// An image that any template has made public.
    pub async fn image(&self, sha256: Sha256) -> Result<Arc<Asset>> {
        let look_up = || async { self.found(sha256, self.store.public_image(sha256).await?).await };
        self.by_hash.get(&sha256, look_up).await??.ok_or(Error::NoFile)
    }

    /// The URL of bytes that are taken down says so, even once no release has them.
    async fn found(&self, asked: Sha256, asset: Option<Asset>) -> Result<Found> {
        let is_taken_down = match &asset {
            Some(asset) => asset.is_taken_down,
            None => self.store.takedown(asked).await?.is_some(),
        };
        Ok(if is_taken_down { Err(TakenDown) } else { Ok(asset.map(Arc::new)) })
    }
}
