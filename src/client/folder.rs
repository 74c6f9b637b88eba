//! Reads a theme's folder by the same rules as the server reads a batch.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use sha2::Digest;
use walkdir::{DirEntry, WalkDir};

use super::records::Version;
use crate::assets::skip::{self, IGNORE_FILE, Rules, Skip};
use crate::model::{
    AssetPath, RECORDS_FOLDER, Sha256, Skipped, THEME_FILE, is_theme_file, json, theme_file,
};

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

#[derive(Clone)]
pub struct LocalFile {
    /// As the file system spells it, which may not be NFC.
    pub location: PathBuf,
    pub sha256: Sha256,
    pub size: u64,
}

impl Folder {
    /// Fails naming every file that could not be part of a template.
    pub async fn scan(root: &Path) -> Result<Self> {
        let root = root.to_owned();
        tokio::task::spawn_blocking(move || Self::read(root)).await?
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

    fn read(root: PathBuf) -> Result<Self> {
        let mut entries = WalkDir::new(&root).sort_by_file_name().into_iter();
        let (mut folder, mut faults) = (Self { root, ..Self::default() }, Vec::new());
        while let Some(entry) = entries.next().transpose()? {
            let name =
                skip::normalised(&entry.path().strip_prefix(&folder.root)?.to_string_lossy());
            // The root may be a link, which the walk follows.
            let is_folder = entry.file_type().is_dir() || entry.depth() == 0;
            let link = (!entry.file_type().is_file()).then_some(Skip::LINK);
            let skip = match is_folder {
                true => folder.rules.of_folder(&name),
                false => folder.rules.of_file(&name).or(link),
            };
            let added = match skip {
                Some(Skip { reason, .. }) if name.eq_ignore_ascii_case(THEME_FILE) => {
                    Err(anyhow!("the config cannot be skipped, but it is {reason}"))
                }
                Some(skip) => {
                    if is_folder {
                        entries.skip_current_dir();
                    }
                    folder.skipped.insert(name, skip);
                    Ok(())
                }
                None if is_folder => {
                    folder.add_ignore_file(entry.path(), &name).context(IGNORE_FILE)
                }
                None => folder.add(&entry),
            };
            if let Err(fault) = added {
                faults.push(format!("\n  {}: {fault:#}", entry.path().display()));
            }
        }
        ensure!(faults.is_empty(), "the folder has files that cannot be used:{}", faults.concat());
        Ok(folder)
    }

    fn add_ignore_file(&mut self, location: &Path, name: &str) -> Result<()> {
        let content = match std::fs::read(location.join(IGNORE_FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            content => content?,
        };
        self.rules.add(&format!("{name}/{IGNORE_FILE}"), &content).map_err(|why| anyhow!(why))
    }

    fn add(&mut self, entry: &DirEntry) -> Result<()> {
        let name = entry.path().strip_prefix(&self.root)?.to_str();
        let name = name.context("the name is not UTF-8; rename the file")?;
        let path: AssetPath = name.parse().map_err(|why: &str| anyhow!(why))?;
        let location = entry.path().to_owned();
        let earlier = if is_theme_file(&path) {
            let bytes = std::fs::read(&location)?;
            self.config = Some(json::parse(THEME_FILE, &theme_file::as_plain_json(&bytes))?);
            let (sha256, size) = (Sha256::of(&bytes), bytes.len() as u64);
            self.theme.replace(LocalFile { location, sha256, size })
        } else {
            let (sha256, size) = (hash_file(&location)?, entry.metadata()?.len());
            self.files.insert(path, LocalFile { location, sha256, size })
        };
        if let Some(earlier) = earlier {
            bail!("it has the same name as {}; keep one", earlier.location.display());
        }
        Ok(())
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
