//! Brings a folder and its base up to a revision together.
//!
//! Everything is downloaded and checked before the folder is touched, and the base is written
//! last. If that is interrupted, the next pull finishes it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::Value;
use tokio::task::spawn_blocking;

use super::folder::{Folder, hash_file};
use super::plan::{Plan, Side, plan};
use super::records::{Records, Version, indented, scratch, write_whole};
use super::server::Server;
use super::{terminal, theme_file};
use crate::model::{
    AssetPath, Code, Revision, Sha256, Skipped, THEME_FILE, TemplateId, is_theme_file,
};

const DOWNLOADS_AT_ONCE: usize = 8;

pub struct Updated {
    pub downloaded: usize,
    pub deleted: usize,
    /// The server's changes to paths that the folder skips.
    pub skipped: Vec<Skipped>,
    pub taken_down: BTreeSet<AssetPath>,
}

/// Whatever in the folder differs from `base` is a local change, and stays.
pub async fn update(
    server: &Server,
    root: &Path,
    (template, revision): (TemplateId, Revision),
    base: &Version,
    prefer: Option<Side>,
) -> Result<Updated> {
    let theirs = server.version(template, revision).await?;
    let incoming = scratch(root)?;
    let folder = Folder::scan(root).await?;
    let mine = folder.version(base);
    let mut plan = plan(base, &theirs, &mine, prefer)?.map_err(|conflicts| {
        Code::EditConflict
            .because("The folder and the server changed the same things; the folder is as it was.")
            .with(|details| details.conflicts = conflicts)
    })?;
    // A restore can undo a takedown. The folder only passed for having such a file.
    let is_back = |(path, sha256): &(&AssetPath, &Sha256)| {
        base.taken_down.contains(*path)
            && !theirs.taken_down.contains(*path)
            && base.files.get(*path) == Some(*sha256)
            && !folder.files.contains_key(*path)
    };
    let back = BTreeMap::from_iter(theirs.files.iter().filter(is_back));
    plan.downloads.extend(back.iter().map(|(&path, &&sha256)| (path.clone(), sha256)));

    let (mut behind, mut skipped) = (BTreeMap::new(), Vec::new());
    let mut is_followed = |path: &AssetPath| {
        let Some(skip) = folder.skips(path) else { return true };
        let held = base.files.get(path).filter(|_| !back.contains_key(path));
        behind.insert(path.clone(), held.copied());
        skipped.push(skip.listed(path.as_str()));
        false
    };
    plan.downloads.retain(|(path, _)| is_followed(path));
    plan.deletions.retain(is_followed);
    // The folder's older file must go all the same, or the next push would send it as a change.
    let unobtainable = plan.downloads.extract_if(.., |(path, _)| theirs.taken_down.contains(path));
    plan.deletions.extend(unobtainable.map(|(path, _)| path));
    plan.deletions.retain(|path| folder.files.contains_key(path));

    let bar = terminal::file_bar("Downloading", plan.downloads.len() as u64);
    let downloads = stream::iter(plan.downloads.iter().enumerate()).map(Ok);
    downloads
        .try_for_each_concurrent(DOWNLOADS_AT_ONCE, async |(index, (path, sha256))| {
            let to = incoming.path().join(index.to_string());
            server.download((template, revision), path, &to).await?;
            let arrived = spawn_blocking(move || hash_file(&to)).await??;
            ensure!(arrived == *sha256, "{path} arrived damaged; run `themekeep verify` there");
            bar.inc(1);
            Ok(())
        })
        .await?;
    bar.finish_and_clear();

    let (downloaded, deleted) = (plan.downloads.len(), plan.deletions.len());
    let updated = Updated { downloaded, deleted, skipped, taken_down: theirs.taken_down.clone() };
    spawn_blocking(move || {
        apply(&plan, &folder, &mine.config, incoming.path())?;
        Records { template, revision, base: theirs, behind, pending: None }.save(&folder.root)?;
        Ok(updated)
    })
    .await?
}

fn apply(plan: &Plan, folder: &Folder, config: &Value, incoming: &Path) -> Result<()> {
    for file in plan.deletions.iter().filter_map(|path| folder.files.get(path)) {
        check_untouched(&file.location, Some(file.sha256))?;
        std::fs::remove_file(&file.location)
            .with_context(|| format!("cannot delete {}", file.location.display()))?;
        // An emptied folder goes too, since a file may be about to take its name.
        let above = file.location.ancestors().skip(1).take_while(|above| *above != folder.root);
        above.map_while(|above| std::fs::remove_dir(above).ok()).count();
    }
    for (index, (path, _)) in plan.downloads.iter().enumerate() {
        let old = folder.files.get(path);
        let to = old.map_or_else(|| place(&folder.root, path), |old| Ok(old.location.clone()))?;
        check_untouched(&to, old.map(|old| old.sha256))?;
        std::fs::create_dir_all(to.parent().unwrap_or(&folder.root))
            .and_then(|()| std::fs::rename(incoming.join(index.to_string()), &to))
            .with_context(|| format!("cannot write {}", to.display()))?;
    }
    if folder.theme.is_none() || *config != plan.config {
        let old = folder.theme.as_ref();
        let to = old.map_or_else(|| folder.root.join(THEME_FILE), |old| old.location.clone());
        let bytes = match old {
            Some(_) => theme_file::rewritten(&std::fs::read(&to)?, config, &plan.config),
            None => indented(&plan.config),
        };
        check_untouched(&to, old.map(|old| old.sha256))?;
        write_whole(&folder.root, &to, &bytes?)?;
    }
    Ok(())
}

/// Whatever a server says, nothing is written outside the folder.
fn place(root: &Path, path: &AssetPath) -> Result<PathBuf> {
    let is_inside =
        Path::new(path.as_str()).components().all(|c| matches!(c, Component::Normal(_)));
    ensure!(
        is_inside && !is_theme_file(path),
        "{path} cannot be a file in this folder; rename it in the template"
    );
    Ok(root.join(path.as_str()))
}

/// Catches a save made since the scan, and a name that this file system takes for another.
fn check_untouched(location: &Path, scanned: Option<Sha256>) -> Result<()> {
    let now = match hash_file(location) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => Some(read.with_context(|| format!("cannot replace {}", location.display()))?),
    };
    ensure!(
        now == scanned,
        "{} has changes that would be overwritten, so it was left alone; pull again",
        location.display()
    );
    Ok(())
}
