//! Opens a staged batch and checks every file in it, before anything is stored. This blocks.

use std::collections::{HashMap, HashSet};
use std::mem::take;
use std::sync::Arc;

use bytes::Bytes;

use super::decoding::Decoding;
use super::error::{Error, Result};
use super::faults::Faults;
use super::inspect::{Kind, MOST_IMAGES, image_count, inspect, too_many_images};
use super::limits::Limits;
use super::listing::{self, Listing, unlisted};
use super::warnings::{self, Sent, Setting};
use crate::assets::archive::{Archive, Entry, NameEncoding};
use crate::assets::pixels;
use crate::editing::BatchNotes;
use crate::model::{
    Asset, AssetPath, ExportRecord, FileError, FileRule, JobRequest, Progress, Sha256, Skipped,
    THEME_FILE, collisions, is_theme_file, theme_file,
};
use crate::theme::slots;

/// A batch whose names have been read.
pub(super) struct Batch {
    archive: Arc<Archive>,
    files: Vec<(AssetPath, Entry)>,
    faults: Faults,
    limits: Limits,
    pub record: Option<ExportRecord>,
}

/// What a batch is checked against.
pub(super) struct Destination {
    pub files: Vec<Asset>,
    pub has_slots: bool,
}

pub(super) struct CheckedFile {
    pub path: AssetPath,
    pub entry: Arc<Entry>,
    pub sha256: Sha256,
    pub kind: Kind,
    pub needs: Vec<AssetPath>,
}

impl Batch {
    pub fn open(
        archive: Arc<Archive>,
        request: &JobRequest,
        existing: &[Asset],
        limits: Limits,
    ) -> Result<(Self, Vec<Skipped>)> {
        let Listing { files, skipped, faults, record } =
            listing::list(&archive, request, existing, limits)?;
        Ok((Self { archive, files, faults, limits, record }, skipped))
    }

    /// By declared sizes, which no file is allowed to outgrow later.
    pub fn check_limits(&self, exported_files: usize) -> Result<()> {
        let assets = self.files.iter().filter(|(path, _)| !is_theme_file(path)).count();
        self.limits.check_batch(assets, exported_files, self.totals().bytes_total)
    }

    pub fn totals(&self) -> Progress {
        let sizes = self.files.iter().map(|(_, entry)| entry.size());
        Progress {
            files_total: self.files.len() as u64,
            bytes_total: sizes.fold(0, u64::saturating_add),
            ..Progress::default()
        }
    }

    /// `theme.json`, as plain JSON. If it is there but cannot be had, [`Self::check`] says why.
    pub fn theme_file(&mut self) -> Result<Option<(AssetPath, Bytes)>> {
        let Some((path, entry)) = self.files.iter().find(|(path, _)| is_theme_file(path)) else {
            return Ok(None);
        };
        let read = self.read(path, entry, |content| listing::read_whole(entry, content))?;
        Ok(read
            .map_err(|fault| self.faults.add(fault))
            .ok()
            .map(|bytes| (path.clone(), theme_file::as_plain_json(&bytes).into())))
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
        decoding: Decoding,
        after_each: impl Fn() -> Result<()>,
    ) -> Result<(Vec<CheckedFile>, BatchNotes)> {
        if self.files.is_empty() && self.faults.is_empty() && request.remove.is_empty() {
            return Err(Error::Empty);
        }
        let sent: HashSet<AssetPath> = self.files.iter().map(|(path, _)| path.clone()).collect();
        let (mut kept, mut replaced) = (HashMap::new(), HashMap::new());
        for Asset { path, sha256, needs, .. } in to.files {
            if sent.contains(&path) {
                replaced.insert(path, sha256);
            } else if !request.remove.contains(&path) {
                kept.insert(path, images_in(&needs));
            }
        }

        // A garbled name could clash by accident.
        let paths =
            self.files.iter().filter(|(_, entry)| entry.fault.is_none()).map(|(path, _)| path);
        self.faults.extend(collisions(paths, kept.keys()));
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
                    // What the template has already stays legal, and costs no decoding.
                    Ok(file)
                        if pixels::is_checked(file.kind.content_type)
                            && replaced.get(&file.path) != Some(&file.sha256) =>
                    {
                        self.faults.extend(decoding.fault(
                            &self.archive,
                            &file.entry,
                            &file.path,
                        )?);
                        checked.push(file);
                    }
                    Ok(file) => checked.push(file),
                    Err(fault) => self.faults.add(fault),
                }
            }
            after_each()?;
        }

        let has_theme_file = sent.iter().any(is_theme_file);
        let setting =
            Setting { has_theme_file, has_slots: to.has_slots, exact_paths: request.exact_paths };
        let notes = notes_on(&checked, &replaced, setting);
        if !has_theme_file {
            self.faults.extend(slots::rivals(notes.bindable.iter()));
        }
        if self.faults.is_empty() { Ok((checked, notes)) } else { Err(self.faults.into()) }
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
        match self.limits.oversize(path, entry.size()) {
            Some(why) => Ok(Err(FileError::new(path, FileRule::TooLarge, why))),
            None => listing::read(&self.archive, path.as_str(), entry, consume),
        }
    }
}

/// `replaced` has what the template holds at the paths of `files`.
fn notes_on(
    files: &[CheckedFile],
    replaced: &HashMap<AssetPath, Sha256>,
    setting: Setting,
) -> BatchNotes {
    // A Lottie's images are in use, wherever they lie.
    let needed: HashSet<&AssetPath> = files.iter().flat_map(|file| &file.needs).collect();
    let sent = files.iter().map(|CheckedFile { path, sha256, kind, .. }| Sent {
        path,
        medium: kind.medium,
        is_new: !replaced.contains_key(path),
        differs: replaced.get(path) != Some(sha256),
        is_needed: needed.contains(path),
    });
    warnings::notes(&Vec::from_iter(sent), setting)
}

/// About the most memory that checking `archive` takes, found without keeping any of its names.
pub(super) fn memory_to_check(archive: &Archive, limits: Limits) -> Result<u64> {
    const PER_FILE: u64 = 600;
    const COPIES_OF_A_NAME: u64 = 4;
    const COPIES_OF_THE_CONFIG: u64 = 2;
    let (mut files, mut for_one_file) = (0, 0);
    let weigh = |entry: Entry| {
        let most = limits.most_bytes_for(&entry.name);
        let is_read_whole = entry.name.to_ascii_lowercase().ends_with(THEME_FILE);
        let whole = if is_read_whole { COPIES_OF_THE_CONFIG * entry.size().min(most) } else { 0 };
        files += 1;
        for_one_file = (entry.memory_to_read().min(most) + whole).max(for_one_file);
    };
    let listed = archive.each_file(NameEncoding::default(), limits.entries(), weigh);
    let directory = listed.map_err(|error| unlisted(error, limits))?;
    Ok(files * PER_FILE + directory * COPIES_OF_A_NAME + for_one_file)
}

fn images_in(needs: &[AssetPath]) -> usize {
    needs.iter().map(|path| image_count(path.as_str())).sum()
}
