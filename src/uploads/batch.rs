//! Opens a staged batch and checks every file in it, before anything is stored. This blocks.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use bytes::Bytes;
use tokio::task::spawn_blocking;

use super::decoding::Decoding;
use super::error::{Error, Result};
use super::faults::Faults;
use super::inspector::{CheckedFile, Inspector, images_in, read_within};
use super::limits::Limits;
use super::listing::{self, Listing};
use super::source::Source;
use super::tokens::{self, TokenFiles};
use super::warnings::{self, Sent, Setting};
use crate::assets::archive::Archive;
use crate::editing::BatchNotes;
use crate::model::{
    Asset, AssetPath, Config, ExportRecord, FileError, FileRule, JobRequest, Progress, Sha256,
    Skipped, collisions, is_theme_file, theme_file,
};
use crate::store::Surroundings;
use crate::templates::rules::{self, Unreadable};
use crate::theme::{design_tokens, slots};

/// A batch whose names have been read.
pub(super) struct Batch<S: Source = Archive> {
    source: Arc<S>,
    files: Vec<(AssetPath, S::Entry)>,
    faults: Faults,
    limits: Limits,
    pub record: Option<ExportRecord>,
}

/// What a batch is checked against.
pub(super) struct Destination {
    pub files: Vec<Asset>,
    /// Otherwise `files` has only the batch's [`Surroundings`].
    pub has_all_files: bool,
    pub has_slots: bool,
    /// Contents that are known to be whole at these paths, besides `files`.
    pub undecoded: BTreeMap<AssetPath, Sha256>,
}

pub(super) struct CheckedBatch<S: Source> {
    /// All that could be identified, but for `theme.json`.
    pub files: Vec<CheckedFile<S>>,
    pub notes: BatchNotes,
    pub faults: Faults,
}

impl Batch {
    pub fn open(
        archive: Arc<Archive>,
        request: &JobRequest,
        existing: Option<&[Asset]>,
        limits: Limits,
    ) -> Result<(Self, Vec<Skipped>)> {
        let Listing { files, skipped, faults, record } =
            listing::list(&archive, request, existing, limits)?;
        Ok((Self { source: archive, files, faults, limits, record }, skipped))
    }
}

impl<S: Source> Batch<S> {
    pub fn new(
        source: Arc<S>,
        files: Vec<(AssetPath, S::Entry)>,
        faults: Faults,
        limits: Limits,
    ) -> Self {
        Self { source, files, faults, limits, record: None }
    }

    /// By declared sizes, which no file is allowed to outgrow later.
    pub fn check_limits(&self, exported_files: usize) -> Result<()> {
        let assets = self.files.iter().filter(|(path, _)| !is_theme_file(path)).count();
        self.limits.check_batch(assets, exported_files, self.totals().bytes_total)
    }

    pub fn surroundings(&self, request: &JobRequest) -> Option<Surroundings> {
        let sent = self.files.iter().map(|(path, _)| (path, false));
        Surroundings::of(sent.chain(request.remove.iter().map(|path| (path, true))))
    }

    pub fn totals(&self) -> Progress {
        let sizes = self.files.iter().map(|(_, entry)| S::size(entry));
        Progress {
            files_total: self.files.len() as u64,
            bytes_total: sizes.fold(0, u64::saturating_add),
            ..Progress::default()
        }
    }

    /// A `theme.json` that cannot be read is one more of the batch's faults. This does not block.
    pub async fn read_config(mut self, limits: rules::Limits) -> Result<(Self, Option<Config>)> {
        let (file, mut batch) = spawn_blocking(move || (self.theme_file(), self)).await?;
        let Some((path, bytes)) = file? else { return Ok((batch, None)) };
        let (rule, why) = match limits.read("it", bytes).await {
            Ok(config) => return Ok((batch, Some(config))),
            Err(Unreadable::Crowded(crowded)) => return Err(crowded.into()),
            Err(Unreadable::TooLarge(_)) => (FileRule::TooLarge, batch.limits.config_too_large()),
            Err(Unreadable::Malformed(problem)) => (FileRule::BadJson, problem.detail),
        };
        batch.add_fault(FileError::new(path, rule, why));
        Ok((batch, None))
    }

    /// `theme.json`, as plain JSON.
    fn theme_file(&mut self) -> Result<Option<(AssetPath, Bytes)>> {
        let Some((path, entry)) = self.files.iter().find(|(path, _)| is_theme_file(path)) else {
            return Ok(None);
        };
        Ok(self
            .read_whole(path, entry)?
            .map_err(|fault| self.faults.add(fault))
            .ok()
            .map(|bytes| (path.clone(), theme_file::as_plain_json(&bytes).into())))
    }

    /// `None` if one of them cannot be had, which is then one of the batch's faults.
    pub fn token_files(&mut self, request: &JobRequest) -> Result<Option<TokenFiles>> {
        let is_read = |path: &AssetPath| design_tokens::is_read(path.as_str());
        let (mut sent, mut bytes) = (Vec::new(), 0u64);
        for (path, entry) in self.files.iter().filter(|(path, _)| is_read(path)) {
            bytes = bytes.saturating_add(S::size(entry));
            let read = match bytes > tokens::MOST_BYTES || sent.len() == tokens::MOST_FILES {
                true => Err(tokens::too_large(path)),
                false => self.read_whole(path, entry)?,
            };
            let Ok(content) = read.map_err(|fault| self.faults.add(fault)) else { return Ok(None) };
            sent.push((path.clone(), content.into()));
        }
        let removed = request.remove.iter().filter(|path| is_read(path)).cloned().collect();
        let has_theme_file = self.files.iter().any(|(path, _)| is_theme_file(path));
        Ok(Some(TokenFiles { sent, removed, has_theme_file }))
    }

    fn read_whole(&self, path: &AssetPath, entry: &S::Entry) -> Result<Result<Vec<u8>, FileError>> {
        read_within(self.limits, &*self.source, path, entry, |content| {
            listing::read_whole(S::size(entry), content)
        })
    }

    pub fn add_fault(&mut self, fault: FileError) {
        self.faults.add(fault);
    }

    /// `after_each` can stop the work by failing.
    pub fn check(
        mut self,
        request: &JobRequest,
        to: Destination,
        decoding: Decoding,
        after_each: impl Fn() -> Result<()>,
    ) -> Result<CheckedBatch<S>> {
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
            self.files.iter().filter(|(_, entry)| !S::is_faulty(entry)).map(|(path, _)| path);
        self.faults.extend(collisions(paths, kept.keys()));
        for path in request.remove.iter().filter(|path| sent.contains(*path)) {
            let why = "it is both sent and named by `remove`; choose one";
            self.faults.add(FileError::new(path, FileRule::PathClash, why));
        }

        let names_images = Cell::new(false);
        let find = |path: &str| {
            names_images.set(true);
            sent.get(path).or_else(|| Some(kept.get_key_value(path)?.0)).cloned()
        };
        let (source, images) = (&*self.source, kept.values().sum());
        let mut inspector = Inspector { source, limits: self.limits, decoding, images };
        let mut checked = Vec::new();
        for (path, entry) in self.files {
            if !is_theme_file(&path) {
                let stored = replaced.get(&path).or(to.undecoded.get(&path)).copied();
                checked.extend(inspector.check((path, entry), stored, find, &mut self.faults)?);
            }
            // They may lie anywhere, and count against a limit for the whole template.
            if names_images.get() && !to.has_all_files {
                return Err(Error::NeedsAllFiles);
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
        Ok(CheckedBatch { files: checked, notes, faults: self.faults })
    }
}

/// `replaced` has what the template holds at the paths of `files`.
fn notes_on<S: Source>(
    files: &[CheckedFile<S>],
    replaced: &HashMap<AssetPath, Sha256>,
    setting: Setting,
) -> BatchNotes {
    // A Lottie's images are in use, wherever they lie.
    let needed: HashSet<&AssetPath> = files.iter().flat_map(|file| &file.needs).collect();
    let sent = files.iter().map(|CheckedFile { path, sha256, kind, .. }| Sent {
        path,
        medium: kind.medium,
        is_lfs_pointer: kind.is_lfs_pointer(),
        is_new: !replaced.contains_key(path),
        differs: replaced.get(path) != Some(sha256),
        is_needed: needed.contains(path),
    });
    warnings::notes(&Vec::from_iter(sent), setting)
}
