//! Reads a theme's folder by the same rules as the server reads a batch.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;
use sha2::Digest;
use walkdir::{DirEntry, WalkDir};

use super::records::Version;
use crate::assets::skip::{self, IGNORE_FILE, Rules, Skip};
use crate::model::{
    AssetPath, Code, FileError, FileRule, RECORDS_FOLDER, Sha256, Skipped, THEME_FILE,
    is_theme_file, json, theme_file,
};
use crate::uploads::LocalFile;

#[derive(Default)]
pub struct Folder {
    pub root: PathBuf,
    /// `None` if there is no `theme.json`.
    pub config: Option<Value>,
    pub theme: Option<LocalFile>,
    pub files: BTreeMap<AssetPath, LocalFile>,
    /// A folder stands for all that is in it.
    skipped: BTreeMap<String, Skip>,
    rules: Rules,
}

impl Folder {
    /// Fails naming every file that could not be part of a template.
    pub async fn scan(root: &Path) -> Result<Self> {
        let (folder, faults) = Self::survey(root).await?;
        if faults.is_empty() {
            return Ok(folder);
        }
        let detail = format!("{} has files that cannot be used.", root.display());
        Err(Code::InvalidBatch.because(detail).with(|details| details.files = faults).into())
    }

    /// All that can be read of the folder, and what is wrong with the rest.
    pub(super) async fn survey(root: &Path) -> Result<(Self, Vec<FileError>)> {
        let root = root.to_owned();
        tokio::task::spawn_blocking(move || Self::read(root)).await?
    }

    /// Every file, with `theme.json`.
    pub(super) fn batch(&self) -> Vec<(AssetPath, LocalFile)> {
        let theme = self.theme.iter().filter_map(|file| {
            Some((file.location.file_name()?.to_str()?.parse().ok()?, file.clone()))
        });
        self.files.clone().into_iter().chain(theme).collect()
    }

    /// A missing `theme.json`, and every skipped path, counts as unchanged from `base`.
    pub fn version(&self, base: &Version) -> Version {
        let mut config = self.config.as_ref().unwrap_or(&base.config).clone();
        theme_file::drop_schema_key(&mut config, &base.config);
        let found = self.files.iter().map(|(path, file)| (path, &file.sha256));
        let unseen = base.files.iter().filter(|(path, _)| self.skips(path).is_some());
        let taken_down = base.files.iter().filter(|(path, _)| base.taken_down.contains(*path));
        // A later entry for a path wins.
        let files = taken_down.chain(found).chain(unseen);
        Version::new(config, files.map(|(path, sha256)| (path.clone(), *sha256)).collect())
    }

    /// Such a path is never sent, removed, written or deleted, whichever side has a file there.
    pub fn skips(&self, path: &AssetPath) -> Option<Skip> {
        let path = path.as_str();
        let mut above = path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]);
        self.rules.of_file(path).or_else(|| above.find_map(|path| self.skipped.get(path).copied()))
    }

    pub fn skipped(&self) -> Vec<Skipped> {
        let worth_saying = self.skipped.iter().filter(|(path, _)| *path != RECORDS_FOLDER);
        worth_saying.map(|(path, skip)| skip.listed(path)).collect()
    }

    fn read(root: PathBuf) -> Result<(Self, Vec<FileError>)> {
        let mut entries = WalkDir::new(&root).sort_by_file_name().into_iter();
        let (mut folder, mut faults) = (Self { root, ..Self::default() }, Vec::new());
        while let Some(entry) = entries.next().transpose()? {
            let relative = entry.path().strip_prefix(&folder.root)?;
            let name = skip::normalised(&relative.to_string_lossy());
            // The root may be a link, which the walk follows.
            let is_folder = entry.file_type().is_dir() || entry.depth() == 0;
            let link = (!entry.file_type().is_file()).then_some(Skip::LINK);
            let skip = match is_folder {
                true => folder.rules.of_folder(&name),
                false => folder.rules.of_file(&name).or(link),
            };
            let added = match skip {
                Some(Skip { reason, .. }) if name.eq_ignore_ascii_case(THEME_FILE) => {
                    let why = format!("the config cannot be skipped, but it is {reason}");
                    Err(FileError::new(name, FileRule::BadEntry, why))
                }
                Some(skip) => {
                    if is_folder {
                        entries.skip_current_dir();
                    }
                    folder.skipped.insert(name, skip);
                    Ok(())
                }
                None if is_folder => folder.add_ignore_file(entry.path(), &name),
                None => folder.add(&entry, relative),
            };
            faults.extend(added.err());
        }
        Ok((folder, faults))
    }

    fn add_ignore_file(&mut self, location: &Path, folder: &str) -> Result<(), FileError> {
        let name = skip::normalised(&format!("{folder}/{IGNORE_FILE}"));
        let added = match std::fs::read(location.join(IGNORE_FILE)) {
            Ok(content) => self.rules.add(&name, &content),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(error) => Err(format!("it cannot be read: {error}")),
        };
        added.map_err(|why| FileError::new(name, FileRule::BadIgnoreFile, why))
    }

    fn add(&mut self, entry: &DirEntry, name: &Path) -> Result<(), FileError> {
        let fault = |rule, why: &str| FileError::new(name.display(), rule, why);
        let unreadable = |cause: io::Error| FileError::unreadable(name.display(), &cause);
        let text = name.to_str().ok_or("the name is not UTF-8; rename the file");
        let path: AssetPath =
            text.and_then(str::parse).map_err(|why| fault(FileRule::BadPath, why))?;
        let (location, mut malformed) = (entry.path().to_owned(), None);
        let earlier = if is_theme_file(&path) {
            let bytes = std::fs::read(&location).map_err(unreadable)?;
            let config = json::parse("it", &theme_file::as_plain_json(&bytes));
            self.config = config.map_err(|problem| malformed = Some(problem.detail)).ok();
            let (sha256, size) = (Sha256::of(&bytes), bytes.len() as u64);
            self.theme.replace(LocalFile { location, sha256, size })
        } else {
            let size = location.metadata().map_err(unreadable)?.len();
            let sha256 = hash_file(&location).map_err(unreadable)?;
            self.files.insert(path, LocalFile { location, sha256, size })
        };
        if let Some(earlier) = earlier {
            let why = format!("it has the same name as {}; keep one", earlier.location.display());
            return Err(fault(FileRule::PathClash, &why));
        }
        malformed.map_or(Ok(()), |why| Err(fault(FileRule::BadJson, &why)))
    }
}

pub(super) fn hash_file(location: &Path) -> io::Result<Sha256> {
    let mut file = BufReader::with_capacity(64 << 10, std::fs::File::open(location)?);
    let mut hasher = sha2::Sha256::new();
    while let chunk @ [_, ..] = file.fill_buf()? {
        hasher.update(chunk);
        let count = chunk.len();
        file.consume(count);
    }
    Ok(hasher.into())
}
