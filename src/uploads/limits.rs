//! How large a batch may be.

use bytesize::ByteSize;

use super::error::{Error, Result};
use crate::model::{AssetPath, THEME_FILE, is_theme_file};
use crate::settings::Settings;

/// An archive also lists folders, and Finder adds a metadata file for each entry.
const ENTRIES_PER_FILE: usize = 4;
/// For removals, and for files that are skipped.
const SPARE_NAMES: usize = 1000;
/// Two headers, each with the longest path, and room for extra fields.
const OVERHEAD_PER_FILE: u64 = 4096;
/// A saved `theme.json` may be indented, or UTF-16. The config in it is measured at the commit.
const THEME_FILE_SLACK: u64 = 8;
/// A path and its hash take about 100 bytes, and a folder can grow past one batch.
const RECORD_BYTES_PER_FILE: u64 = 512;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    file: ByteSize,
    config: ByteSize,
    batch: ByteSize,
    files: usize,
}

impl Limits {
    pub fn new(settings: &Settings) -> Self {
        Self {
            file: settings.max_file_size,
            config: settings.max_config_size,
            batch: settings.max_batch_size,
            files: settings.max_batch_files,
        }
    }

    /// The most entries of any kind in one archive or form.
    pub fn entries(self) -> usize {
        self.files.saturating_add(16).saturating_mul(ENTRIES_PER_FILE)
    }

    /// For a file whose place is not known yet, and which may turn out to be the config.
    pub fn most_bytes_for(self, name: &str) -> u64 {
        let may_be_config = name.to_ascii_lowercase().ends_with(THEME_FILE);
        self.file.as_u64().max(if may_be_config { self.theme_file() } else { 0 })
    }

    /// A template grows past the limit over several batches, so an export has room for the
    /// `exported` files that it came with.
    pub fn check_batch(self, files: usize, exported: usize, bytes: u64) -> Result<()> {
        if files.saturating_sub(exported) > self.files {
            return Err(self.too_many_files());
        }
        if bytes > self.batch.as_u64() { Err(self.too_many_bytes()) } else { Ok(()) }
    }

    /// A form has room for the longest name on every file, or for many more short ones.
    pub fn check_form(self, parts: usize, name_bytes: usize) -> Result<()> {
        let most = self.files.saturating_add(SPARE_NAMES).saturating_mul(AssetPath::MAX_BYTES);
        if parts > self.entries() {
            return Err(self.too_many_files());
        }
        if name_bytes > most { Err(Error::TooManyNames(ByteSize(most as u64))) } else { Ok(()) }
    }

    /// Refuses a request body that no batch within the limits would need.
    pub fn check_body(self, bytes: u64) -> Result<()> {
        let overhead = OVERHEAD_PER_FILE.saturating_mul(self.files as u64);
        let content = bytes.saturating_sub(overhead);
        if content > self.batch.as_u64() { Err(self.too_many_bytes()) } else { Ok(()) }
    }

    /// What to say of a file that is too large.
    pub fn oversize(self, path: &AssetPath, size: u64) -> Option<String> {
        match is_theme_file(path) {
            true => (size > self.theme_file()).then(|| self.config_too_large()),
            false => (size > self.file.as_u64()).then(|| self.file_too_large()),
        }
    }

    pub fn file_too_large(self) -> String {
        format!("it is over the limit of {} (`max_file_size`); make it smaller", self.file)
    }

    pub fn config_too_large(self) -> String {
        format!("it is over the limit of {} (`max_config_size`); shorten it", self.config)
    }

    pub fn too_many_files(self) -> Error {
        Error::TooManyFiles(self.files)
    }

    fn too_many_bytes(self) -> Error {
        Error::TooManyBytes(self.batch)
    }

    /// The most bytes of an apply's record, which has a config and a list of files.
    pub fn apply_record(self) -> u64 {
        let files = RECORD_BYTES_PER_FILE.saturating_mul(self.files as u64);
        self.config.as_u64().saturating_add(files)
    }

    fn theme_file(self) -> u64 {
        self.config.as_u64().saturating_mul(THEME_FILE_SLACK)
    }
}
