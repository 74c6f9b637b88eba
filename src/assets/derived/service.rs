//! Finds what was made, or has it made once however many ask.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use futures_util::future::{BoxFuture, Shared};
use futures_util::{FutureExt, StreamExt, TryStreamExt};
use parking_lot::Mutex;
use tokio_util::io::ReaderStream;

use super::error::{Error, Result};
use super::recipe::{Order, Recipe};
use super::scratch::Scratch;
use crate::assets::blobs::{self, Blobs, Chunks, Content, ObjectKey};
use crate::cache::SizedCache;
use crate::model::{BlobKey, Derived, DerivedKey, Problem, Sha256};
use crate::store::Store;

const KNOWN_BYTES: usize = 6 << 20;
const MOST_UNDER_WAY: usize = 1024;
const CHUNK_BYTES: usize = 128 << 10;

/// What a recipe gives.
pub struct Made {
    pub output: Scratch,
    /// Width and height, where they are not the source's.
    pub dimensions: Option<(u32, u32)>,
}

#[derive(Clone)]
pub struct Derivatives(Arc<Inner>);

struct Inner {
    store: Store,
    blobs: Blobs,
    scratch: PathBuf,
    known: SizedCache<Order, Derived>,
    under_way: Mutex<HashMap<Order, Shared<BoxFuture<'static, Result<Derived>>>>>,
}

/// Takes an order off the list when its task ends, however that is.
struct UnderWay(Derivatives, Order);

impl Drop for UnderWay {
    fn drop(&mut self) {
        self.0.0.under_way.lock().remove(&self.1);
    }
}

impl Derivatives {
    pub fn new(store: Store, blobs: Blobs, scratch: PathBuf) -> Self {
        let (known, under_way) = (SizedCache::new(KNOWN_BYTES), Mutex::default());
        Self(Arc::new(Inner { store, blobs, scratch, known, under_way }))
    }

    pub(super) fn blobs(&self) -> &Blobs {
        &self.0.blobs
    }

    pub async fn scratch(&self) -> Result<Scratch> {
        let folder = self.0.scratch.clone();
        let created = tokio::task::spawn_blocking(move || Scratch::create(&folder));
        Ok(created.await??)
    }

    /// The work goes on if the caller leaves, so even what takes longer than any client waits gets made.
    pub async fn get<F>(&self, order: Order, make: impl FnOnce() -> F) -> Result<Derived>
    where
        F: Future<Output = Result<Made>> + Send + 'static,
    {
        match self.0.known.get(&order) {
            Some(derived) => Ok(derived),
            None => self.start(order, || make().boxed())?.await,
        }
    }

    /// What has been made already from any of `sources`.
    pub async fn find(&self, sources: &[Sha256], recipe: Recipe) -> Result<Vec<Derived>> {
        Ok(self.0.store.derived(sources, &recipe.name()).await?)
    }

    /// After [`Error::Lost`], here or in the stream, [`Self::get`] makes it again. `source` is
    /// read if the recipe left it as it was.
    pub async fn open(
        &self,
        (order, derived): (Order, Derived),
        source: Option<BlobKey>,
        range: Option<Range<u64>>,
    ) -> Result<Chunks> {
        if let Some(source) = source.filter(|_| derived.key.is_source()) {
            return Ok(self.0.blobs.download(source.into(), derived.size, range).await?);
        }
        let this = self.clone();
        let forget_if_lost = move |error: blobs::Error| {
            let this = this.clone();
            async move {
                if error.is_loss() {
                    // If this fails, the next reader finds it lost too.
                    this.0.store.forget_derived(&[derived.key]).await.ok();
                    this.0.known.take(&order);
                }
                error
            }
        };
        match self.0.blobs.download(Content::from(derived.key), derived.size, range).await {
            Ok(chunks) => Ok(chunks.or_else(move |error| forget_if_lost(error).map(Err)).boxed()),
            Err(error) => Err(Box::pin(forget_if_lost(error)).await.into()),
        }
    }

    fn start(
        &self,
        order: Order,
        make: impl FnOnce() -> BoxFuture<'static, Result<Made>>,
    ) -> Result<Shared<BoxFuture<'static, Result<Derived>>>> {
        let mut under_way = self.0.under_way.lock();
        if let Some(work) = under_way.get(&order) {
            return Ok(work.clone());
        }
        if under_way.len() >= MOST_UNDER_WAY {
            return Err(Error::Busy);
        }
        let (this, make) = (self.clone(), make());
        let task = tokio::spawn(async move {
            let _listed = UnderWay(this.clone(), order);
            let derived = match this.find(&[order.source], order.recipe).await?.pop() {
                Some(derived) => derived,
                None => this.keep(order, make.await?).await?,
            };
            this.0.known.put(order, derived, 0);
            Ok(derived)
        });
        let work = task.map(|ended| ended.map_err(|it| Error::Failed(Problem::internal(it)))?);
        Ok(under_way.entry(order).or_insert(work.boxed().shared()).clone())
    }

    async fn keep(&self, order: Order, Made { output, dimensions }: Made) -> Result<Derived> {
        let finished = tokio::task::spawn_blocking(|| output.finish());
        let (file, sha256, size) = finished.await??;
        let key = DerivedKey { source: order.source, sha256 };
        if !key.is_source() {
            let chunks = ReaderStream::with_capacity(tokio::fs::File::from_std(file), CHUNK_BYTES);
            self.0.blobs.write::<blobs::Error>(ObjectKey::Derived(key), chunks.err_into()).await?;
        }
        let release = match order.recipe {
            Recipe::Zip(template, revision) => Some((template, revision)),
            Recipe::Public | Recipe::Gzip | Recipe::Rendition(_) => None,
        };
        let derived = Derived { key, size, dimensions };
        let is_recorded =
            self.0.store.record_derived(derived, &order.recipe.name(), release).await?;
        if !is_recorded {
            self.0.blobs.delete(ObjectKey::Derived(key)).await?;
            return Err(Error::Outdated);
        }
        Ok(derived)
    }
}
