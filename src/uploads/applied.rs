//! The record that a batch from `themekeep apply` brings, which its commit keeps for the next one.

use std::sync::Arc;

use bytes::Bytes;
use tokio::task::spawn_blocking;

use super::error::{Error, Result};
use super::faults::Faults;
use super::inspector::CheckedFile;
use super::limits::Limits;
use super::listing::{self, unlisted};
use crate::assets::archive::{Archive, Entry, NameEncoding};
use crate::model::{ApplyRecord, Config, FileError, FileRule, TemplateId};
use crate::store::{self, NewApplied, Store};
use crate::templates::rules::{self, Unreadable};

/// Fails before any file is checked if another apply has come between. The commit looks again.
pub(super) async fn read(
    (store, template): (&Store, TemplateId),
    archive: Arc<Archive>,
    limits: Limits,
) -> Result<ApplyRecord> {
    let record = spawn_blocking(move || record_in(&archive, limits)).await??;
    match store.last_apply(template).await? == record.replaces {
        true => Ok(record),
        false => Err(Error::AppliedSince),
    }
}

/// A record that the batch belies would be a false base for every later merge.
pub(super) async fn checked(
    ApplyRecord { replaces, config, files }: ApplyRecord,
    sent: &[CheckedFile],
    limits: rules::Limits,
) -> Result<NewApplied> {
    let differing = sent.iter().filter(|file| files.get(&file.path) != Some(&file.sha256));
    let why = "it changed while the folder was being applied; apply it again";
    let faults =
        Faults::of(differing.map(|file| FileError::new(&file.path, FileRule::BadEntry, why)));
    if !faults.is_empty() {
        return Err(faults.into());
    }
    let config: Config = match limits.read("it", Bytes::from(config.as_str().to_owned())).await {
        Ok(config) if config.as_str().starts_with('{') => config,
        Ok(_) => return Err(fault(FileRule::BadJson, "its `config` must be a JSON object")),
        Err(Unreadable::Crowded(crowded)) => return Err(crowded.into()),
        Err(Unreadable::Malformed(problem)) => {
            return Err(fault(FileRule::BadJson, problem.detail));
        }
        Err(too_large) => return Err(fault(FileRule::TooLarge, too_large.to_string())),
    };
    let files = serde_json::to_string(&files).map_err(store::Error::from)?;
    Ok(NewApplied { replaces, config, files })
}

fn record_in(archive: &Archive, limits: Limits) -> Result<ApplyRecord> {
    let mut found = None;
    let keep = |entry: Entry| {
        if entry.name == ApplyRecord::PATH {
            found = Some(entry);
        }
    };
    let listed = archive.each_file(NameEncoding::default(), limits.entries(), keep);
    listed.map_err(|error| unlisted(error, limits))?;
    let missing = "the batch has `apply=true` but not this file; add it, or leave `apply` out";
    let entry = found.ok_or_else(|| fault(FileRule::BadEntry, missing))?;
    if entry.size() > limits.apply_record() {
        let why = "the folder's list of files is too long for `max_batch_files`; divide the folder, or raise that";
        return Err(fault(FileRule::TooLarge, why));
    }
    let whole = |content: &mut dyn std::io::Read| listing::read_whole(entry.size(), content);
    let bytes =
        listing::read(archive, ApplyRecord::PATH, &entry, whole)?.map_err(|it| Faults::of([it]))?;
    serde_json::from_slice(&bytes).map_err(|error| fault(FileRule::BadJson, error.to_string()))
}

fn fault(rule: FileRule, why: impl Into<String>) -> Error {
    Faults::of([FileError::new(ApplyRecord::PATH, rule, why.into())]).into()
}
