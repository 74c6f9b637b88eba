//! `themekeep backup` and `themekeep restore`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::data::{Data, embedded_in};
use super::settings::DataSettings;
use super::verify;
use crate::model::BlobKey;

const BLOBS_AT_ONCE: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The backup's folder
    folder: PathBuf,
    #[command(flatten)]
    settings: DataSettings,
}

pub async fn backup(Args { folder, settings }: Args) -> Result<()> {
    let settings = settings.load()?;
    ensure!(!folder.exists(), "{} exists; name a new folder", folder.display());
    let source = Data::existing(&settings).await?;

    // Under another name until it is whole, so that half a backup is never taken for one.
    let parent =
        std::path::absolute(&folder)?.parent().context("name a folder for the backup")?.to_owned();
    fs::create_dir_all(&parent)?;
    let partial = tempfile::Builder::new().prefix("partial-backup-").tempdir_in(&parent)?;
    let data = partial.path().join("data");
    let target = Data::to_fill(&embedded_in(&data, &settings)).await?;
    copy(&source, &target).await?;
    let verdict = verify::check_and_close(target).await;
    fs::rename(&data, &folder)?;
    fs::File::open(&parent)?.sync_all()?;
    println!("Backed up to {}.", folder.display());
    verdict
}

pub async fn restore(Args { folder, settings }: Args) -> Result<()> {
    let settings = settings.load()?;
    let source = Data::in_backup(&folder, &settings).await?;
    let target = Data::to_fill(&settings).await?;
    copy(&source, &target).await?;
    println!("Restored from {}.", folder.display());
    verify::check_and_close(target).await
}

/// A blob that a revision names is never removed, so the blobs can be copied after the rows.
async fn copy(source: &Data, target: &Data) -> Result<()> {
    let pending = target.store.begin_copy_of(&source.store).await?;
    let copy_blob = async |blob: BlobKey| {
        let copied = async { target.blobs.write(blob, source.blobs.read(blob, None).await?).await };
        // One lost file must not stop the rest from being saved. The check afterwards names it.
        copied.await.or_else(|error| if error.is_loss() { Ok(()) } else { Err(error) })
    };
    let mut after = None;
    while let blobs @ [.., last] = &pending.blobs(after).await?[..] {
        stream::iter(blobs)
            .map(|blob| copy_blob(*blob))
            .buffer_unordered(BLOBS_AT_ONCE)
            .try_collect::<()>()
            .await?;
        after = Some(*last);
    }
    pending.commit().await
}
