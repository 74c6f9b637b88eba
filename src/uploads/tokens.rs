//! Reads a batch's Design Tokens files, together with the template's others, as they were and as
//! they will be. The commit checks that it finds the same files.

use std::collections::{BTreeMap, HashSet};
use std::mem::take;

use bytes::Bytes;
use futures_util::TryStreamExt;

use super::error::Result;
use crate::assets::blobs::Blobs;
use crate::editing::BatchNotes;
use crate::memory::{count_values, tree_cost, with_trees};
use crate::model::{Asset, AssetPath, FileError, FileRule, Sha256, Warning, json, theme_file};
use crate::theme::design_tokens::{self, Change, Fingerprint, Reading, Readings, Source, is_read};

/// Of all a template's tokens files together.
pub(super) const MOST_BYTES: u64 = 4 << 20;
const MOST_VALUES: usize = 200_000;
pub(super) const MOST_FILES: usize = 64;

pub(super) fn too_large(path: &AssetPath) -> FileError {
    let why = format!(
        "a template's tokens files are limited to {MOST_FILES}, with {} MiB and {MOST_VALUES} JSON values together; export only the colours",
        MOST_BYTES >> 20
    );
    FileError::new(path, FileRule::TooLarge, why)
}

/// What a batch does to the tokens files.
pub(super) struct TokenFiles {
    pub sent: Vec<(AssetPath, Bytes)>,
    pub removed: Vec<AssetPath>,
    pub has_theme_file: bool,
}

#[derive(Default)]
pub(super) struct Tokens {
    pub changes: Vec<Change>,
    pub read_beside: Option<Fingerprint>,
    pub warnings: Vec<Warning>,
    pub faults: Vec<FileError>,
}

impl Tokens {
    pub fn add_to(self, notes: &mut BatchNotes) {
        (notes.tokens, notes.tokens_read_beside) = (self.changes, self.read_beside);
        notes.warnings.splice(..0, self.warnings);
    }
}

#[derive(Clone)]
enum Content {
    Sent(Bytes),
    Stored(Asset, Blobs),
}

type Set = BTreeMap<AssetPath, Content>;

/// Those of a revision's files that are read.
pub(super) struct Stored {
    files: BTreeMap<AssetPath, (Asset, Blobs)>,
    fingerprint: Fingerprint,
}

impl Stored {
    pub fn none() -> Self {
        Self { files: BTreeMap::new(), fingerprint: Fingerprint::of([]) }
    }

    pub fn among(files: &[Asset], blobs: &Blobs) -> Self {
        let read = files.iter().filter(|file| is_read(file.path.as_str()) && !file.is_taken_down);
        let read = read.map(|file| (file.path.clone(), (file.clone(), blobs.clone())));
        Self { files: read.collect(), fingerprint: Fingerprint::of(files) }
    }
}

impl TokenFiles {
    pub fn is_empty(&self) -> bool {
        self.sent.is_empty() && self.removed.is_empty()
    }

    pub async fn read(self, base: Stored, head: Stored) -> Result<Tokens> {
        let stored = |(file, blobs): &(Asset, Blobs)| {
            (file.path.clone(), Content::Stored(file.clone(), blobs.clone()))
        };
        let at_head: Set = head.files.values().map(stored).collect();
        let (mut before, mut after) = (at_head.clone(), at_head.clone());
        let (mut meant, mut has_changed, mut is_rivalled) = (HashSet::new(), false, false);
        let sent = self.sent.into_iter().map(|(path, bytes)| (path, Some(bytes)));
        for (path, bytes) in sent.chain(self.removed.into_iter().map(|path| (path, None))) {
            let [at_base, now] =
                [&base, &head].map(|stored| stored.files.get(&path).map(|(it, _)| it.sha256));
            let is_changed = bytes.as_deref().map(Sha256::of) != at_base;
            if is_changed {
                has_changed = true;
                is_rivalled |= now != at_base;
                before.remove(&path);
                before.extend(base.files.get(&path).map(stored));
                after.remove(&path);
                after.extend(bytes.map(|bytes| (path.clone(), Content::Sent(bytes))));
            }
            if is_changed || (!self.has_theme_file && now == at_base) {
                meant.insert(path);
            }
        }
        let mut after = read_set(after).await?;
        // An export restates its files, even those that an older version stored unread.
        if meant.is_empty() && !after.faults.is_empty() {
            return Ok(Tokens::default());
        }
        let (faults, mut warnings) = (take(&mut after.faults), take(&mut after.warnings));
        warnings.retain(|warning| meant.contains(warning.path.as_str()));
        let before = if has_changed { read_set(before).await? } else { after.clone() };
        let read_beside = Some(head.fingerprint);
        let head = if is_rivalled { read_set(at_head).await? } else { before.clone() };
        let readings = Readings { before, head, after };
        let changes = design_tokens::changes(readings, |path| meant.contains(path));
        Ok(Tokens { changes, read_beside, warnings, faults })
    }
}

async fn read_set(set: Set) -> Result<Reading> {
    let (mut files, mut bytes, mut values) = (Vec::new(), 0, 0);
    for (path, content) in set {
        bytes += match &content {
            Content::Sent(sent) => sent.len() as u64,
            Content::Stored(file, _) => file.size,
        };
        if bytes > MOST_BYTES || files.len() == MOST_FILES {
            return Ok(Reading::failed(vec![too_large(&path)]));
        }
        let plain = theme_file::as_plain_json(&match content {
            Content::Sent(sent) => sent,
            Content::Stored(file, blobs) => {
                let chunks = blobs.read(file.blob(), Some(file.size)).await?;
                chunks.try_collect::<Vec<_>>().await?.concat().into()
            }
        });
        values += count_values(&plain);
        if values > MOST_VALUES {
            return Ok(Reading::failed(vec![too_large(&path)]));
        }
        files.push((path, plain));
    }
    // As much again for the table of tokens.
    let cost = files.iter().map(|(_, plain)| 2 * tree_cost(plain)).sum();
    Ok(with_trees(cost, move || parse_and_read(files)).await?)
}

/// A file that cannot be parsed would leave others' aliases leading nowhere, so it is named alone.
fn parse_and_read(files: Vec<(AssetPath, Vec<u8>)>) -> Reading {
    let (mut sources, mut faults) = (Vec::new(), Vec::new());
    for (path, plain) in files {
        match json::parse("it", &plain) {
            Ok(document) => sources.push(Source { path, document }),
            Err(problem) => faults.push(FileError::new(path, FileRule::BadJson, problem.detail)),
        }
    }
    if faults.is_empty() { design_tokens::read(&sources) } else { Reading::failed(faults) }
}
