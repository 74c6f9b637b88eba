//! `themekeep backup` and `themekeep restore`
//!
//! A backup is an embedded data directory, whatever it was taken from. So both commands are one
//! copy, a newer version migrates an old backup as it would any database, and `verify` can read one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::settings::DataSettings;
use super::verify;
use crate::app::open_data;
use crate::model::{BlobKey, Problem};
use crate::platform::blobs::Blobs;
use crate::platform::settings::Settings;
use crate::store::Store;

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
    let source = verify::open_existing(&settings).await?;

    // Under another name until it is whole, so that half a backup is never taken for one.
    let parent =
        std::path::absolute(&folder)?.parent().context("name a folder for the backup")?.to_owned();
    fs::create_dir_all(&parent)?;
    let partial = tempfile::Builder::new().prefix("partial-backup-").tempdir_in(&parent)?;
    let data = partial.path().join("data");
    let target = open_data(&embedded_in(&data, &settings)).await?;
    copy(&source, &target).await?;
    let verdict = verify::check(&target.0, &target.1).await;
    target.0.close().await;
    fs::rename(&data, &folder)?;
    fs::File::open(&parent)?.sync_all()?;
    println!("Backed up to {}.", folder.display());
    verdict
}

pub async fn restore(Args { folder, settings }: Args) -> Result<()> {
    let settings = settings.load()?;
    // Opening a database migrates it, and a backup must stay as it is.
    let scratch = tempfile::tempdir()?;
    Store::copy_file(&folder, scratch.path())?;
    let source = (
        Store::open(&embedded_in(scratch.path(), &settings)).await?,
        Blobs::open(&embedded_in(&folder, &settings))?,
    );
    let target = open_data(&settings).await?;
    copy(&source, &target).await?;
    println!("Restored from {}.", folder.display());
    let verdict = verify::check(&target.0, &target.1).await;
    target.0.close().await;
    verdict
}

fn embedded_in(folder: &Path, settings: &Settings) -> Settings {
    Settings {
        data_dir: folder.to_owned(),
        database_url: None,
        storage_url: None,
        ..settings.clone()
    }
}

/// A blob that a revision names is never removed, so the blobs can be copied after the rows.
async fn copy(source: &(Store, Blobs), target: &(Store, Blobs)) -> Result<()> {
    let pending = target.0.begin_copy_of(&source.0).await?;
    let copy_blob = async |blob: BlobKey| match source.1.read(blob, None).await {
        // One lost file must not stop the rest from being saved. The check afterwards names it.
        Err(problem) if !problem.is_passing() => Ok::<_, Problem>(()),
        bytes => target.1.write(blob, bytes?).await,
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
    Ok(pending.commit().await?)
}
