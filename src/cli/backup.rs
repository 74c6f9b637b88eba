//! `themekeep backup` and `themekeep restore`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::data::{Data, embedded_in};
use super::settings::DataSettings;
use super::verify;
use crate::assets::erasure::Eraser;
use crate::client::terminal::print_line;
use crate::delivery::list_old_releases;
use crate::model::{BlobKey, Timestamp};
use crate::store::Numbers;

const BLOBS_AT_ONCE: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The backup's folder
    folder: PathBuf,
    #[command(flatten)]
    settings: DataSettings,
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// Go on with the next revision numbers. Only for a move, when nothing was written after the backup
    #[arg(long)]
    keep_numbers: bool,
    #[command(flatten)]
    backup: Args,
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
    copy(&source, &target, Numbers::Keep).await?;
    let verdict = verify::check_and_close(target).await;
    fs::rename(&data, &folder)?;
    fs::File::open(&parent)?.sync_all()?;
    print_line(format!("Backed up to {}.", folder.display()));
    verdict
}

pub async fn restore(RestoreArgs { keep_numbers, backup }: RestoreArgs) -> Result<()> {
    let Args { folder, settings } = backup;
    let settings = settings.load()?;
    let source = Data::in_backup(&folder, &settings).await?;
    // Here, since nodes that are already running on the target would not do it.
    list_old_releases(&source.store).await?;
    let target = Data::to_fill(&settings).await?;
    copy(&source, &target, if keep_numbers { Numbers::Keep } else { Numbers::Jump }).await?;
    print_line(format!("Restored from {}.", folder.display()));
    if let webhooks @ 1.. = target.store.all_webhooks().await?.len() {
        print_line(format!(
            "It has {webhooks} of the original's webhooks, and will send to their receivers. If it is only a copy, serve it with `send_webhooks = false`."
        ));
    }
    verify::check_and_close(target).await
}

/// The blobs are copied after the rows. Only a takedown or a purge removes one that a revision
/// names, and those that happen meanwhile are carried out in the copy too. So is the erasure of a
/// room's picture that had not been copied yet.
async fn copy(source: &Data, target: &Data, numbers: Numbers) -> Result<()> {
    let pending = target.store.begin_copy_of(&source.store, numbers).await?;
    let copy_blob = async |blob: BlobKey| {
        let copied = async { target.blobs.write(blob, source.blobs.read(blob, None).await?).await };
        // One lost file must not stop the rest from being saved. The check afterwards names it.
        match copied.await {
            Err(error) if error.is_loss() => Ok(Some(blob)),
            copied => copied.map(|()| None),
        }
    };
    let mut after = None;
    while let blobs @ [.., last] = &pending.blobs(after).await?[..] {
        let copying = stream::iter(blobs).map(|blob| copy_blob(*blob));
        let lost: Vec<_> = copying.buffer_unordered(BLOBS_AT_ONCE).try_collect().await?;
        for blob in lost.into_iter().flatten() {
            pending.forget_if_erased(blob, &source.store).await?;
        }
        after = Some(*last);
    }
    pending.commit(&source.store).await?;
    let eraser = Eraser::new(&target.store, &target.blobs);
    eraser.taken_down(Timestamp(i64::MAX)).await?;
    eraser.unfinished_purges().await?;
    Ok(eraser.unused().await?)
}
