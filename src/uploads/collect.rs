//! Removes staging and blobs that nothing needs. Any number of nodes may do so at once, beside
//! running uploads: the database gives a thing up for good before its object is deleted.

use std::pin::pin;

use futures_util::{StreamExt, TryStreamExt};

use super::Shared;
use crate::assets::blobs::ObjectKey;
use crate::model::Result;

const STRAYS_PER_STEP: usize = 256;

pub(super) async fn keep_collecting(uploads: &Shared) {
    let mut shard: u8 = rand::random();
    loop {
        let outcomes = [
            collect_staging(uploads).await,
            collect_blobs(uploads).await,
            collect_strays(uploads, shard).await,
        ];
        for problem in outcomes.into_iter().filter_map(Result::err) {
            tracing::warn!(%problem, "collection will go on in the next round");
        }
        shard = shard.wrapping_add(1);
        tokio::time::sleep(uploads.settings.collect_interval).await;
    }
}

async fn collect_staging(uploads: &Shared) -> Result<()> {
    uploads.store.expire_staging(uploads.settings.upload_retention).await?;
    let mut staged = pin!(uploads.blobs.staged());
    while let Some(job) = staged.try_next().await? {
        if !uploads.store.needs_staging(job).await? {
            delete(uploads, "staging", vec![ObjectKey::Staging(job)]).await?;
        }
    }
    Ok(())
}

async fn collect_blobs(uploads: &Shared) -> Result<()> {
    while uploads.store.discard_unused_blobs().await? {}
    loop {
        let discarded = uploads.store.discarded_blobs().await?;
        if discarded.is_empty() {
            return Ok(());
        }
        delete(uploads, "blob", discarded.iter().map(|&blob| blob.into()).collect()).await?;
        uploads.store.forget_blobs(&discarded).await?;
    }
}

/// What a crash left half written, or an overtaken worker stored too late. Listing a large store
/// is dear, so each round looks at one of its 256 shards.
async fn collect_strays(uploads: &Shared, shard: u8) -> Result<()> {
    let age = uploads.settings.upload_retention;
    uploads.blobs.remove_partial_files(shard, age).await?;
    let mut steps = pin!(uploads.blobs.old_blobs(shard, age).chunks(STRAYS_PER_STEP));
    while let Some(blobs) = steps.next().await {
        let strays =
            uploads.store.unknown_blobs(blobs.into_iter().collect::<Result<_, _>>()?).await?;
        delete(uploads, "stray", strays.into_iter().map(Into::into).collect()).await?;
    }
    Ok(())
}

async fn delete(uploads: &Shared, kind: &'static str, keys: Vec<ObjectKey>) -> Result<()> {
    let count = keys.len() as u64;
    uploads.blobs.delete_all(keys).await?;
    uploads.metrics.count_collected(kind, count);
    Ok(())
}
