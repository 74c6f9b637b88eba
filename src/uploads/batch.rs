//! Opens a staged batch and checks every file in it, before anything is stored. This blocks.

use std::collections::{HashMap, HashSet};
use std::mem::take;
use std::sync::Arc;

use bytes::Bytes;
use encoding_rs::{Encoding, UTF_8};

use super::error::{Error, Result};
use super::faults::Faults;
use super::inspect::{Kind, MOST_IMAGES, image_count, inspect, too_many_images};
use super::layout::{self, Layout};
use super::limits::Limits;
use crate::assets::archive::{Archive, Entry, ReadError};
use crate::model::{
    Asset, AssetPath, FileError, FileRule, JobRequest, Progress, Sha256, Skipped, THEME_FILE,
    collisions, is_theme_file,
};
use crate::theme::slots;

/// A batch whose names have been read.
pub(super) struct Batch {
    archive: Arc<Archive>,
    files: Vec<(AssetPath, Entry)>,
    faults: Faults,
    limits: Limits,
}

/// What a batch is checked against.
pub(super) struct Destination {
    pub files: Vec<Asset>,
    pub binds_by_name: bool,
}

pub(super) struct CheckedFile {
    pub path: AssetPath,
    pub entry: Arc<Entry>,
    pub sha256: Sha256,
    pub kind: Kind,
    pub needs: Vec<AssetPath>,
}

impl Batch {
    /// Limits are checked here on declared sizes, which no file is allowed to outgrow later.
    pub fn open(
        archive: Arc<Archive>,
        request: &JobRequest,
        limits: Limits,
    ) -> Result<(Self, Vec<Skipped>)> {
        let encoding = Encoding::for_label(request.encoding.as_bytes()).unwrap_or(UTF_8);
        let mut named = Vec::new();
        let add = |mut entry: Entry| named.push((take(&mut entry.name), entry));
        archive
            .each_file(encoding, limits.entries(), add)
            .map_err(|error| unlisted(error, limits))?;
        let Layout { files, skipped, faults } = layout::arrange(named, request.exact_paths);
        let assets = files.iter().filter(|(path, _)| !is_theme_file(path)).count();
        let batch = Self { archive, files, faults, limits };
        limits.check_batch(assets as u64, batch.totals().bytes_total)?;
        Ok((batch, skipped))
    }

    pub fn totals(&self) -> Progress {
        let sizes = self.files.iter().map(|(_, entry)| entry.size());
        Progress {
            files_total: self.files.len() as u64,
            bytes_total: sizes.fold(0, u64::saturating_add),
            ..Progress::default()
        }
    }

    /// The bytes of `theme.json`. If it is there but cannot be had, [`Self::check`] says why.
    pub fn theme_file(&mut self) -> Result<Option<(AssetPath, Bytes)>> {
        let Some((path, entry)) = self.files.iter().find(|(path, _)| is_theme_file(path)) else {
            return Ok(None);
        };
        let read = self.read(path, entry, |content| {
            let mut bytes = Vec::with_capacity(entry.size() as usize);
            content.read_to_end(&mut bytes).map(|_| bytes)
        })?;
        Ok(read
            .map_err(|fault| self.faults.add(fault))
            .ok()
            .map(|bytes| (path.clone(), bytes.into())))
    }

    pub fn add_fault(&mut self, fault: FileError) {
        self.faults.add(fault);
    }

    /// Returns every file but `theme.json`, or fails naming the bad ones. `after_each` can stop
    /// the work by failing.
    pub fn check(
        mut self,
        request: &JobRequest,
        to: Destination,
        after_each: impl Fn() -> Result<()>,
    ) -> Result<Vec<CheckedFile>> {
        if self.files.is_empty() && self.faults.is_empty() && request.remove.is_empty() {
            return Err(Error::Empty);
        }
        let sent: HashSet<AssetPath> = self.files.iter().map(|(path, _)| path.clone()).collect();
        let stays =
            |file: &Asset| !sent.contains(&file.path) && !request.remove.contains(&file.path);
        let kept = to.files.into_iter().filter(stays);
        let kept: HashMap<AssetPath, usize> =
            kept.map(|file| (file.path, images_in(&file.needs))).collect();

        // A garbled name could clash by accident.
        let paths =
            self.files.iter().filter(|(_, entry)| entry.fault.is_none()).map(|(path, _)| path);
        self.faults.extend(collisions(paths.clone(), kept.keys()));
        if to.binds_by_name && !sent.iter().any(is_theme_file) {
            self.faults.extend(slots::rivals(paths));
        }
        for path in request.remove.iter().filter(|path| sent.contains(*path)) {
            let why = "it is both sent and named by `remove`; choose one";
            self.faults.add(FileError::new(path, FileRule::PathClash, why));
        }

        let find =
            |path: &str| sent.get(path).or_else(|| Some(kept.get_key_value(path)?.0)).cloned();
        let (mut checked, mut images) = (Vec::new(), kept.values().sum());
        for (path, entry) in take(&mut self.files) {
            if !is_theme_file(&path) {
                match self.inspect(path, entry, find, &mut images)? {
                    Ok(file) => checked.push(file),
                    Err(fault) => self.faults.add(fault),
                }
            }
            after_each()?;
        }
        if self.faults.is_empty() { Ok(checked) } else { Err(self.faults.into()) }
    }

    /// `images` counts what the template's animations will name together.
    fn inspect(
        &self,
        path: AssetPath,
        entry: Entry,
        find: impl Fn(&str) -> Option<AssetPath>,
        images: &mut usize,
    ) -> Result<Result<CheckedFile, FileError>> {
        let mut needs = Vec::new();
        let exists = |image: &str| find(image).map(|found| needs.push(found)).is_some();
        let inspected = self.read(&path, &entry, |content| inspect(&path, content, exists))?;
        Ok(inspected.and_then(|(sha256, verdict)| {
            let kind = verdict?;
            if !needs.is_empty() && *images + images_in(&needs) > MOST_IMAGES {
                return Err(too_many_images(&path));
            }
            *images += images_in(&needs);
            Ok(CheckedFile { path, entry: Arc::new(entry), sha256, kind, needs })
        }))
    }

    /// The inner error is the file's fault, and the outer one is ours.
    fn read<T>(
        &self,
        path: &AssetPath,
        entry: &Entry,
        consume: impl FnOnce(&mut dyn std::io::Read) -> std::io::Result<T>,
    ) -> Result<Result<T, FileError>> {
        let oversize = || Some((FileRule::TooLarge, self.limits.oversize(path, entry.size())?));
        if let Some((rule, why)) = entry.fault.clone().or_else(oversize) {
            return Ok(Err(FileError::new(path, rule, why)));
        }
        match self.archive.read(entry, consume) {
            Ok(read) => Ok(Ok(read)),
            Err(ReadError::Disk(error)) => Err(Error::staging_unreadable(error)),
            Err(why) => {
                let why = format!("it cannot be unpacked ({why}); make the archive again");
                Ok(Err(FileError::new(path, FileRule::BadEntry, why)))
            }
        }
    }
}

/// About the most memory that checking `archive` takes, found without keeping any of its names.
pub(super) fn memory_to_check(archive: &Archive, limits: Limits) -> Result<u64> {
    const PER_FILE: u64 = 600;
    const COPIES_OF_A_NAME: u64 = 4;
    let (mut files, mut for_one_file) = (0, 0);
    let weigh = |entry: Entry| {
        let most = limits.most_bytes_for(&entry.name);
        let is_read_whole = entry.name.to_ascii_lowercase().ends_with(THEME_FILE);
        let whole = if is_read_whole { entry.size().min(most) } else { 0 };
        files += 1;
        for_one_file = (entry.memory_to_read().min(most) + whole).max(for_one_file);
    };
    let listed = archive.each_file(UTF_8, limits.entries(), weigh);
    let directory = listed.map_err(|error| unlisted(error, limits))?;
    Ok(files * PER_FILE + directory * COPIES_OF_A_NAME + for_one_file)
}

fn unlisted(error: ReadError, limits: Limits) -> Error {
    match error {
        ReadError::TooManyEntries => limits.too_many_files(),
        ReadError::Disk(error) => Error::staging_unreadable(error),
        ReadError::Damaged(why) => Error::NotAnArchive(why),
    }
}

fn images_in(needs: &[AssetPath]) -> usize {
    needs.iter().map(|path| image_count(path.as_str())).sum()
}
