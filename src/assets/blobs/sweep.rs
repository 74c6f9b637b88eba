//! Listing and deleting objects, for collection.

use std::path::Path;
use std::time::Duration;

use futures_util::future::ready;
use futures_util::stream::BoxStream;
use futures_util::{FutureExt, Stream, TryStreamExt};
use object_store::{ObjectMeta, ObjectStoreExt};

use super::backend::Backend;
use super::error::{Result, if_present};
use super::key::{BLOBS, DERIVED, ObjectKey, STAGING};
use crate::model::{BlobKey, DerivedKey, JobId, Timestamp};

pub(super) async fn delete(backend: &Backend, key: ObjectKey) -> Result<()> {
    backend.ask(backend.store.delete(&key.path()).map(if_present)).await.map(drop)
}

pub(super) fn staged(backend: &Backend) -> impl Stream<Item = Result<JobId>> + use<> {
    list(backend, STAGING).try_filter_map(|object| {
        ready(Ok(match ObjectKey::from_path(&object.location) {
            Some(ObjectKey::Staging(job)) => Some(job),
            _ => None,
        }))
    })
}

pub(super) fn old_blobs(
    backend: &Backend,
    shard: u8,
    age: Duration,
) -> impl Stream<Item = Result<BlobKey>> + use<> {
    old(backend, BLOBS, shard, age).try_filter_map(|key| {
        ready(Ok(if let ObjectKey::Blob(blob) = key { Some(blob) } else { None }))
    })
}

pub(super) fn old_derived(
    backend: &Backend,
    shard: u8,
    age: Duration,
) -> impl Stream<Item = Result<DerivedKey>> + use<> {
    old(backend, DERIVED, shard, age).try_filter_map(|key| {
        ready(Ok(if let ObjectKey::Derived(derived) = key { Some(derived) } else { None }))
    })
}

fn old(
    backend: &Backend,
    kind: &str,
    shard: u8,
    age: Duration,
) -> impl Stream<Item = Result<ObjectKey>> + use<> {
    let before = Timestamp::now() - age;
    list(backend, &format!("{kind}/{shard:02x}")).try_filter_map(move |object| {
        let is_old = Timestamp(object.last_modified.timestamp_millis()) < before;
        ready(Ok(ObjectKey::from_path(&object.location).filter(|_| is_old)))
    })
}

/// Such files end in `#` and a number, and the library neither lists nor deletes them.
pub(super) async fn remove_partial_files(root: &Path, shard: u8, age: Duration) -> Result<()> {
    let [blobs, derived] =
        [BLOBS, DERIVED].map(|kind| root.join(kind).join(format!("{shard:02x}")));
    for folder in [root.join(STAGING), blobs, derived] {
        let Ok(mut files) = tokio::fs::read_dir(folder).await else { continue };
        while let Some(file) = files.next_entry().await? {
            if !file.file_name().as_encoded_bytes().contains(&b'#') {
                continue;
            }
            let written = file.metadata().await.and_then(|metadata| metadata.modified());
            if written.is_ok_and(|at| at.elapsed().is_ok_and(|elapsed| elapsed > age)) {
                // Another node may have been quicker.
                tokio::fs::remove_file(file.path()).await.ok();
            }
        }
    }
    Ok(())
}

fn list(backend: &Backend, prefix: &str) -> BoxStream<'static, Result<ObjectMeta>> {
    backend.bounded(backend.store.list(Some(&prefix.into())))
}
