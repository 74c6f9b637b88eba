//! Which files are tokens, and which of those are dark mode.

use std::collections::BTreeMap;
use std::mem::replace;

use serde_json::Value;

use crate::model::{Asset, AssetPath, Sha256};

const SUFFIX: &str = ".tokens.json";
const DARK_WORDS: [&[u8]; 3] = [b"dark", b"darkmode", b"darktheme"];

pub struct Source {
    pub path: AssetPath,
    pub document: Value,
}

pub fn is_tokens_name(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(SUFFIX)
}

/// Whether the file at this path of a template sets its `tokens`.
pub fn is_read(path: &str) -> bool {
    !path.contains('/') && is_tokens_name(path)
}

/// Which tokens files a template has.
#[derive(Debug, PartialEq)]
pub struct Fingerprint(BTreeMap<AssetPath, Sha256>);

impl Fingerprint {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a Asset>) -> Self {
        let read = files.into_iter().filter(|file| is_read(file.path.as_str()));
        Self(read.map(|file| (file.path.clone(), file.sha256)).collect())
    }
}

impl Source {
    /// Figma exports a file for each mode, and gives the mode's name to the file and inside it.
    pub(super) fn is_dark(&self) -> bool {
        let mode = self.document["$extensions"]["com.figma.modeName"].as_str().unwrap_or_default();
        let names = format!("{} {mode}", self.path);
        let runs = names.as_bytes().split(|byte| !byte.is_ascii_alphabetic());
        runs.flat_map(words).any(|word| DARK_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word)))
    }
}

/// Of a run of letters, as in `brandDark` or `UIDark`.
fn words(run: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts_word = |at: &usize| {
        let is_lower = |at: usize| run.get(at).is_some_and(u8::is_ascii_lowercase);
        !is_lower(*at) && (is_lower(at - 1) || is_lower(at + 1))
    };
    let ends = (1..run.len()).filter(starts_word).chain([run.len()]).collect::<Vec<_>>();
    ends.into_iter().scan(0, |start, end| Some(&run[replace(start, end)..end]))
}
