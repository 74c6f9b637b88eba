//! Reads a theme's folder by the same rules as the server reads a batch.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use sha2::Digest;
use walkdir::{DirEntry, WalkDir};

use super::records::Version;
use crate::model::{AssetPath, Sha256, THEME_FILE, is_theme_file, json};
use crate::uploads::layout::reason_to_skip;

pub struct Folder {
    pub root: PathBuf,
    /// `None` if there is no `theme.json`.
    pub config: Option<Value>,
    pub theme: Option<LocalFile>,
    pub files: BTreeMap<AssetPath, LocalFile>,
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

    /// A missing `theme.json` counts as unchanged from `base`.
    pub fn version(&self, base: &Version) -> Version {
        Version {
            config: self.config.as_ref().unwrap_or(&base.config).clone(),
            files: self.files.iter().map(|(path, file)| (path.clone(), file.sha256)).collect(),
        }
    }

    fn read(root: PathBuf) -> Result<Self> {
        let mut folder = Self { root, config: None, theme: None, files: BTreeMap::new() };
        let is_kept =
            |entry: &DirEntry| reason_to_skip(&entry.file_name().to_string_lossy()).is_none();
        let entries = WalkDir::new(&folder.root).min_depth(1).sort_by_file_name().into_iter();
        let mut faults = Vec::new();
        for entry in entries.filter_entry(is_kept) {
            let entry = entry?;
            if !entry.file_type().is_dir()
                && let Err(fault) = folder.add(&entry)
            {
                faults.push(format!("\n  {}: {fault:#}", entry.path().display()));
            }
        }
        ensure!(faults.is_empty(), "the folder has files that cannot be used:{}", faults.concat());
        Ok(folder)
    }

    fn add(&mut self, entry: &DirEntry) -> Result<()> {
        ensure!(entry.file_type().is_file(), "it is a link or a device; put the file itself here");
        let name = entry.path().strip_prefix(&self.root)?.to_str();
        let name = name.context("the name is not UTF-8; rename the file")?;
        let path: AssetPath = name.parse().map_err(|why: &str| anyhow!(why))?;
        let location = entry.path().to_owned();
        let earlier = if is_theme_file(&path) {
            let bytes = std::fs::read(&location)?;
            self.config = Some(json::parse(THEME_FILE, &bytes)?);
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
