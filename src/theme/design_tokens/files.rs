//! Which files are tokens, and which of those are dark mode.

use serde_json::Value;

use crate::model::AssetPath;

const SUFFIX: &str = ".tokens.json";
const DARK_WORDS: [&str; 3] = ["dark", "darkmode", "darktheme"];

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

impl Source {
    /// Figma exports a file for each mode, and gives the mode's name to the file and inside it.
    pub(super) fn is_dark(&self) -> bool {
        let mode = self.document["$extensions"]["com.figma.modeName"].as_str().unwrap_or_default();
        let names = format!("{} {mode}", self.path).to_lowercase();
        let mut words = names.split(|c: char| !c.is_ascii_alphabetic());
        words.any(|word| DARK_WORDS.contains(&word))
    }
}
