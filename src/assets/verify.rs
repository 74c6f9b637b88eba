//! Hashes every blob that history or a room names. It writes nothing, so it is safe beside running servers
//! and on a standby.

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};

use crate::assets::blobs::{Blobs, Error};
use crate::model::BlobKey;
use crate::store::{NamedBlob, PictureUse, Store};

const BLOBS_AT_ONCE: usize = 8;
/// For one blob, which many rooms may share.
const MOST_ROOMS_NAMED: usize = 100;

/// Calls `report` for each file that is missing or damaged, and returns how many blobs there are.
pub async fn verify_blobs(
    store: &Store,
    blobs: &Blobs,
    mut report: impl FnMut(String),
) -> Result<usize> {
    let (mut count, mut after) = (0, None);
    loop {
        let page = store.named_blobs(after).await?;
        let Some(&last) = page.last() else { return Ok(count) };
        (count, after) = (count + page.len(), Some(last));
        let examine = |blob| tokio::spawn(fault_of(blobs.clone(), blob));
        let mut faults = stream::iter(page).map(examine).buffered(BLOBS_AT_ONCE);
        while let Some(fault) = faults.try_next().await? {
            let Some((blob, fault)) = fault? else { continue };
            for NamedBlob { template, path, since } in store.uses_of_blob(blob).await? {
                report(format!(
                    "template {template}: {path} of revision {since} (sha256 {}) is {fault}; upload that file again to mend it",
                    blob.sha256
                ));
            }
            for PictureUse { room_id, picture, .. } in
                store.pictures_with(blob, MOST_ROOMS_NAMED).await?
            {
                report(format!(
                    "room {room_id:?}: {} (sha256 {}) is {fault}; upload that picture again to mend it, or take it down",
                    picture.value(),
                    blob.sha256
                ));
            }
        }
    }
}

/// A store that cannot be reached is an error, and says nothing about the blob.
async fn fault_of(blobs: Blobs, blob: BlobKey) -> Result<Option<(BlobKey, &'static str)>> {
    match blobs.check(blob).await {
        Ok(()) => Ok(None),
        Err(Error::Missing) => Ok(Some((blob, "missing"))),
        Err(Error::Damaged) => Ok(Some((blob, "damaged"))),
        Err(error) => {
            Err(error).with_context(|| format!("cannot read the object store {}", blobs.name()))
        }
    }
}
