//! Opens a staged batch and checks every file in it, before anything is stored. This blocks.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::File;
use std::sync::Arc;

use encoding_rs::Encoding;
use serde_json::Value;

use super::inspect::{Kind, inspect};
use super::layout::{self, Layout};
use super::limits::Limits;
use super::refusal;
use crate::assets::archive::{Archive, Entry, ReadError};
use crate::model::{
    AssetPath, Code, FileError, Problem, Progress, Result, Sha256, Skipped, collisions,
    is_theme_file, json,
};
use crate::theme::slots;

/// A batch whose names have been read.
pub struct Batch {
    archive: Arc<Archive>,
    layout: Layout<Entry>,
    limits: Limits,
}

/// What a batch is checked against.
pub struct Destination {
    /// The template's files, without those that the job removes.
    pub kept: HashSet<AssetPath>,
    pub removed: Vec<AssetPath>,
    pub binds_by_name: bool,
}

/// A batch in which every file is good.
pub struct Checked {
    pub archive: Arc<Archive>,
    /// From `theme.json`.
    pub config: Option<Value>,
    pub files: Vec<CheckedFile>,
}

pub struct CheckedFile {
    pub path: AssetPath,
    pub entry: Arc<Entry>,
    pub sha256: Sha256,
    pub kind: Kind,
    pub needs: Vec<AssetPath>,
}

impl Batch {
    /// Limits are checked here on declared sizes, which no file is allowed to outgrow later.
    pub fn open(file: File, encoding: &'static Encoding, limits: Limits) -> Result<Self> {
        let archive = Archive::new(file).map_err(disk_failure)?;
        let entries = archive.files(encoding, limits.entries()).map_err(|error| match error {
            ReadError::TooManyEntries => limits.too_many_files(),
            ReadError::Disk(error) => disk_failure(error),
            ReadError::Damaged(why) => Code::InvalidBatch.because(format!(
                "The batch is not a ZIP archive, or is cut short ({why}). Make it again, and upload that."
            )),
        })?;
        let layout = layout::arrange(entries.into_iter().map(|entry| (entry.name.clone(), entry)));
        let batch = Self { archive: Arc::new(archive), layout, limits };
        let assets = batch.layout.files.iter().filter(|(path, _)| !is_theme_file(path)).count();
        limits.check_batch(assets as u64, batch.totals().bytes_total)?;
        Ok(batch)
    }

    pub fn totals(&self) -> Progress {
        let sizes = self.layout.files.iter().map(|(_, entry)| entry.size());
        Progress {
            files_total: self.layout.files.len() as u64,
            bytes_total: sizes.fold(0, u64::saturating_add),
            ..Progress::default()
        }
    }

    pub fn skipped(&self) -> &[Skipped] {
        &self.layout.skipped
    }

    /// Fails naming every bad file. `after_each` can stop the work by failing.
    pub fn check(self, to: &Destination, after_each: impl Fn() -> Result<()>) -> Result<Checked> {
        let Layout { files, mut faults, .. } = self.layout;
        if files.is_empty() && faults.is_empty() && to.removed.is_empty() {
            return Err(Code::InvalidBatch
                .because("The batch has no files. Add some, or name files to `remove`."));
        }
        let sent: HashSet<AssetPath> = files.iter().map(|(path, _)| path.clone()).collect();
        // A garbled name could clash by accident.
        let paths = files.iter().filter(|(_, entry)| entry.fault.is_none()).map(|(path, _)| path);
        faults.extend(collisions(paths.clone(), to.kept.difference(&sent)));
        if to.binds_by_name && !sent.iter().any(is_theme_file) {
            faults.extend(slots::rivals(paths));
        }
        for path in to.removed.iter().filter(|path| sent.contains(*path)) {
            faults.push(fault(path, "it is both sent and named by `remove`; choose one"));
        }

        let exists = |path: &str| sent.contains(path) || to.kept.contains(path);
        let mut checked = Checked { archive: self.archive, config: None, files: Vec::new() };
        let mut is_too_large = false;
        for (path, entry) in files {
            let oversize = self.limits.oversize(&path, entry.size());
            is_too_large |= oversize.is_some();
            let found = match entry.fault.clone().or(oversize) {
                Some(message) => Some(message),
                None => match checked.take_in(&path, entry, exists) {
                    Ok(found) => found,
                    Err(ReadError::Disk(error)) => return Err(disk_failure(error)),
                    Err(why) => {
                        Some(format!("it cannot be unpacked ({why}); make the archive again"))
                    }
                },
            };
            faults.extend(found.map(|message| fault(&path, message)));
            after_each()?;
        }
        match faults.is_empty() {
            true => Ok(checked),
            false if is_too_large => Err(Problem { code: Code::TooLarge, ..refusal(faults) }),
            false => Err(refusal(faults)),
        }
    }
}

impl Checked {
    /// Reads one file. Returns what is wrong with its content, if anything is.
    fn take_in(
        &mut self,
        path: &AssetPath,
        entry: Entry,
        exists: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, ReadError> {
        if is_theme_file(path) {
            let mut bytes = Vec::new();
            self.archive.read(&entry, |content| content.read_to_end(&mut bytes))?;
            let config = json::parse("it", &bytes).map(|config| self.config = Some(config));
            return Ok(config.err().map(|problem| problem.detail));
        }
        let needs = RefCell::new(Vec::new());
        let exists = |image: &str| {
            needs.borrow_mut().extend(image.parse::<AssetPath>());
            exists(image)
        };
        let (sha256, verdict) = self.archive.read(&entry, |bytes| inspect(path, bytes, exists))?;
        let file = |kind| CheckedFile {
            path: path.clone(),
            entry: Arc::new(entry),
            sha256,
            kind,
            needs: needs.take(),
        };
        Ok(verdict.map(|kind| self.files.push(file(kind))).err())
    }
}

fn fault(path: &AssetPath, message: impl Into<String>) -> FileError {
    FileError { path: path.to_string(), message: message.into() }
}

pub(super) fn disk_failure(cause: impl std::fmt::Display) -> Problem {
    tracing::warn!(%cause, "cannot read a staged batch");
    Code::Unavailable.because("The staged batch could not be read; the server's log has the cause.")
}
