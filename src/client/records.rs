//! What a folder remembers: the revision that it was last brought up to.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::model::{AssetPath, ExportRecord, RECORDS_FOLDER, Revision, Sha256, TemplateId, json};

/// A template's config and files at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Version {
    pub config: Value,
    pub files: BTreeMap<AssetPath, Sha256>,
    /// Those of `files` that cannot be downloaded, and so are not missed in a folder.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub taken_down: BTreeSet<AssetPath>,
}

impl Version {
    /// The base of a folder that shares no revision with the server.
    pub fn empty() -> Self {
        Self::new(json!({}), BTreeMap::new())
    }

    pub fn new(config: Value, files: BTreeMap<AssetPath, Sha256>) -> Self {
        Self { config, files, taken_down: BTreeSet::new() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Records {
    pub template: TemplateId,
    pub revision: Revision,
    /// The template at `revision`. Whatever differs in the folder is a local change.
    pub base: Version,
    /// The skipped paths that changed on the server, each with what it held before. Should one stop
    /// being skipped, the folder's old file must not pass for a change to the new one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub behind: BTreeMap<AssetPath, Option<Sha256>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pending: Option<PendingPush>,
}

/// A push whose outcome never arrived. Pushing the same again finds its job and makes no other.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PendingPush {
    pub key: Uuid,
    pub request: Sha256,
}

impl Records {
    pub fn load(root: &Path) -> Result<Option<Self>> {
        let file = location(root);
        match std::fs::read(&file) {
            Ok(bytes) => json::parse_as("It", &bytes).map(Some).with_context(|| {
                format!("{} is damaged; delete it and pull again", file.display())
            }),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", file.display())),
        }
    }

    /// Also as an export has it, so that the folder reverts nothing if it is uploaded as a batch.
    pub fn save(&self, root: &Path) -> Result<()> {
        write_whole(root, &location(root), &indented(self)?)?;
        let origin = ExportRecord { template: self.template, revision: self.revision };
        write_whole(root, &root.join(ExportRecord::PATH), &indented(&origin)?)
    }

    /// What the folder was last brought up to, path by path.
    pub fn synced(&self) -> Version {
        let mut synced = self.base.clone();
        for (path, before) in &self.behind {
            match before {
                Some(sha256) => synced.files.insert(path.clone(), *sha256),
                None => synced.files.remove(path),
            };
        }
        synced
    }
}

fn location(root: &Path) -> PathBuf {
    root.join(RECORDS_FOLDER).join("base.json")
}

pub(super) fn indented(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok((serde_json::to_string_pretty(value)? + "\n").into())
}

/// Replaces `target` in one step, so that an interruption leaves the old file or the new.
pub(super) fn write_whole(root: &Path, target: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let scratch = scratch(root)?;
        let draft = scratch.path().join("draft");
        let mut file = std::fs::File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(std::fs::rename(draft, target)?)
    };
    write().with_context(|| format!("cannot write {}", target.display()))
}

/// A temporary folder from which files can be renamed into `root`, and which is never pushed.
pub(super) fn scratch(root: &Path) -> Result<tempfile::TempDir> {
    let folder = root.join(RECORDS_FOLDER);
    std::fs::create_dir_all(&folder)
        .and_then(|()| tempfile::tempdir_in(&folder))
        .with_context(|| format!("cannot write in {}", root.display()))
}
