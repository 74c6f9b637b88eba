//! Reads a batch's names, and the few small files that say what the others are. This blocks.

use std::io::{self, Read};
use std::mem::take;

use super::error::{Error, Result};
use super::faults::Faults;
use super::layout;
use super::limits::Limits;
use crate::assets::archive::{Archive, Entry, NameEncoding, ReadError};
use crate::assets::skip::{self, MOST_IGNORE_BYTES, Rules, Skip};
use crate::model::{
    Asset, AssetPath, ExportRecord, FileError, FileRule, JobRequest, Skipped, THEME_FILE, json,
};

const MOST_RECORD_BYTES: usize = 4096;

#[derive(Default)]
pub(super) struct Listing {
    /// Sorted by path, as `skipped` is.
    pub files: Vec<(AssetPath, Entry)>,
    pub skipped: Vec<Skipped>,
    pub faults: Faults,
    /// Where the batch was exported from.
    pub record: Option<ExportRecord>,
}

/// The archive's only file, if it has no other and that is named as a ZIP.
pub(super) fn only_zip(archive: &Archive, limits: Limits) -> Result<Option<Entry>> {
    let (mut count, mut first) = (0, None);
    let visit = |entry| {
        count += 1;
        first.get_or_insert(entry);
    };
    let listed = archive.each_file(NameEncoding::default(), limits.entries(), visit);
    listed.map_err(|error| unlisted(error, limits))?;
    Ok(first.filter(|entry| count == 1 && layout::may_be_a_batch(&entry.name)))
}

/// `existing` is the list of the template's files, if it has been read.
pub(super) fn list(
    archive: &Archive,
    request: &JobRequest,
    existing: Option<&[Asset]>,
    limits: Limits,
) -> Result<Listing> {
    let encoding = NameEncoding::for_label(&request.encoding).unwrap_or_default();
    let mut named = Vec::new();
    let add = |mut entry: Entry| named.push((take(&mut entry.name), entry));
    archive.each_file(encoding, limits.entries(), add).map_err(|error| unlisted(error, limits))?;

    let (mut listing, mut records) = (Listing::default(), Vec::new());
    let rules = read_rules(archive, &named)?;
    for (name, entry) in named {
        let Some(skip) = rules.of_file(&name).or(entry.is_link().then_some(Skip::LINK)) else {
            match name.parse::<AssetPath>() {
                Ok(path) => listing.files.push((path, entry)),
                Err(why) => listing.faults.add(FileError::new(name, FileRule::BadPath, why)),
            }
            continue;
        };
        listing.skipped.push(skip.listed(&name));
        if name.replace('\\', "/").ends_with(ExportRecord::PATH) {
            records.push((skip::normalised(&name), entry));
        }
    }

    let is_known = |folder: &str| {
        existing.into_iter().flatten().any(|it| it.path.as_str().starts_with(folder))
    };
    let wrapping = match request.exact_paths {
        true => String::new(),
        false => layout::drop_wrapping_folders(&mut listing.files, &mut listing.skipped, is_known),
    };
    if existing.is_none() && !wrapping.is_empty() {
        return Err(Error::NeedsAllFiles);
    }
    let config = format!("{wrapping}{THEME_FILE}");
    let is_config = |file: &&Skipped| skip::normalised(&file.path).eq_ignore_ascii_case(&config);
    if let Some(Skipped { path, reason, .. }) = listing.skipped.iter().find(is_config) {
        let why = format!("the config cannot be skipped, but it is {reason}");
        listing.faults.add(FileError::new(path, FileRule::BadEntry, why));
    }
    let is_at_top = |path: &str| path.strip_prefix(&wrapping) == Some(ExportRecord::PATH);
    if let Some((path, entry)) = records.iter().find(|(path, _)| is_at_top(path)) {
        match read_small(archive, path, entry, MOST_RECORD_BYTES)?.and_then(|it| record(path, &it))
        {
            Ok(record) => listing.record = Some(record),
            Err(fault) => listing.faults.add(fault),
        }
    }
    listing.files.sort_by(|(one, _), (other, _)| one.cmp(other));
    listing.skipped.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(listing)
}

/// Fails at a bad ignore file, since nothing can be said of the other files without it.
fn read_rules(archive: &Archive, named: &[(String, Entry)]) -> Result<Rules> {
    let mut rules = Rules::default();
    let mut ignore_files = Vec::from_iter(named.iter().filter(|(name, _)| rules.wants(name)));
    ignore_files.sort_by_cached_key(|(name, _)| skip::normalised(name).len());
    for (name, entry) in ignore_files {
        if rules.wants(name) {
            let unusable = |why| FileError::new(name, FileRule::BadIgnoreFile, why);
            read_small(archive, name, entry, MOST_IGNORE_BYTES)?
                .and_then(|content| rules.add(name, &content).map_err(unusable))
                .map_err(|fault| Faults::of([fault]))?;
        }
    }
    Ok(rules)
}

fn record(path: &str, content: &[u8]) -> Result<ExportRecord, FileError> {
    let why = "it no longer says where the export came from; download the export again, or delete this file to upload on your own base";
    json::parse_as("It", content).map_err(|_| FileError::new(path, FileRule::BadJson, why))
}

fn read_small(
    archive: &Archive,
    path: &str,
    entry: &Entry,
    most: usize,
) -> Result<Result<Vec<u8>, FileError>> {
    if entry.size() > most as u64 {
        let why = format!("it is over the limit of {} KiB; shorten it", most >> 10);
        return Ok(Err(FileError::new(path, FileRule::TooLarge, why)));
    }
    read(archive, path, entry, |content| read_whole(entry.size(), content))
}

pub(super) fn read_whole(size: u64, content: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size as usize);
    content.read_to_end(&mut bytes).map(|_| bytes)
}

/// The inner error is the file's fault, and the outer one is ours.
pub(super) fn read<T>(
    archive: &Archive,
    path: &str,
    entry: &Entry,
    consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
) -> Result<Result<T, FileError>> {
    if let Some((rule, why)) = entry.fault.clone() {
        return Ok(Err(FileError::new(path, rule, why)));
    }
    match archive.read(entry, consume) {
        Ok(read) => Ok(Ok(read)),
        Err(ReadError::Disk(error)) => Err(Error::staging_unreadable(error)),
        Err(why) => {
            let why = format!("it cannot be unpacked ({why}); make the archive again");
            Ok(Err(FileError::new(path, FileRule::BadEntry, why)))
        }
    }
}

pub(super) fn unlisted(error: ReadError, limits: Limits) -> Error {
    match error {
        ReadError::TooManyEntries => limits.too_many_files(),
        ReadError::Disk(error) => Error::staging_unreadable(error),
        ReadError::Damaged(why) => Error::NotAnArchive(why),
    }
}
