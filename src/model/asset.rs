//! A template's files: their paths, and the content that they point at.

use std::borrow::Borrow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::Digest;
use unicode_normalization::UnicodeNormalization;
use utoipa::ToSchema;
use uuid::Uuid;

/// A config string that starts with this names one of the template's files.
pub const ASSET_PREFIX: &str = "asset:";

/// A file's place in a template: relative, NFC, with forward slashes, and safe to join to a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String)]
pub struct AssetPath(Arc<str>);

impl AssetPath {
    pub const MAX_BYTES: usize = 1024;
    /// The longest name that common file systems can store, so that every template can be pulled.
    pub const MAX_SEGMENT_BYTES: usize = 255;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or(&self.0)
    }

    /// The folders that it is in, outermost first.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.0.match_indices('/').map(|(end, _)| &self.0[..end])
    }

    /// The config string that names this file.
    pub fn reference(&self) -> String {
        format!("{ASSET_PREFIX}{self}")
    }

    /// The file that a config string names, if the string starts with `asset:`.
    pub fn from_reference(text: &str) -> Option<Result<Self, &'static str>> {
        text.strip_prefix(ASSET_PREFIX).map(str::parse)
    }

    /// For a path that was checked before it was stored.
    pub fn from_stored(path: String) -> Self {
        Self(path.into())
    }
}

impl FromStr for AssetPath {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.replace('\\', "/");
        let text = if text.is_ascii() { text } else { text.nfc().collect() };
        let has_drive =
            matches!(text.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
        if text.starts_with('/') || has_drive {
            return Err("the path is absolute; make it relative to the theme's folder");
        }
        if text.chars().any(char::is_control) {
            return Err("the path has a control character; rename the file");
        }
        let segments: Vec<&str> =
            text.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if segments.contains(&"..") {
            return Err("the path has `..` in it; keep files inside the theme's folder");
        }
        if segments.iter().any(|part| part.len() > Self::MAX_SEGMENT_BYTES) {
            return Err("a name in the path is over the limit of 255 bytes; shorten it");
        }
        match segments.join("/") {
            path if path.is_empty() => Err("the path is empty; give the file a name"),
            path if path.len() > Self::MAX_BYTES => {
                Err("the path is over the limit of 1,024 bytes; shorten it")
            }
            path => Ok(Self(path.into())),
        }
    }
}

impl TryFrom<String> for AssetPath {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl Borrow<str> for AssetPath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A SHA-256 digest, in hex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(into = "String", try_from = "String")]
#[schema(value_type = String, pattern = "^[0-9a-f]{64}$")]
pub struct Sha256(pub [u8; 32]);

impl Sha256 {
    pub fn of(bytes: &[u8]) -> Self {
        Self(sha2::Sha256::digest(bytes).into())
    }

    /// Lengths are hashed too, so that no two lists of parts give the same input.
    pub fn of_parts(parts: &[&[u8]]) -> Self {
        let mut hasher = sha2::Sha256::new();
        for part in parts {
            hasher.update((part.len() as u64).to_be_bytes());
            hasher.update(part);
        }
        hasher.into()
    }

    /// An HMAC.
    pub fn keyed(key: &[u8; 32], message: &[u8]) -> Self {
        let mut block = [0; 64];
        block[..32].copy_from_slice(key);
        let mac = Hmac::<sha2::Sha256>::new(&block.into()).chain_update(message);
        Self(mac.finalize().into_bytes().into())
    }

    pub fn first_half(self) -> u128 {
        u128::from_be_bytes(self.0.as_chunks().0[0])
    }
}

impl From<sha2::Sha256> for Sha256 {
    fn from(hasher: sha2::Sha256) -> Self {
        Self(hasher.finalize().into())
    }
}

impl FromStr for Sha256 {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

impl TryFrom<String> for Sha256 {
    type Error = hex::FromHexError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Sha256> for String {
    fn from(digest: Sha256) -> Self {
        hex::encode(digest.0)
    }
}

impl fmt::Display for Sha256 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = [0; 64];
        hex::encode_to_slice(self.0, &mut digits).or(Err(fmt::Error))?;
        f.write_str(str::from_utf8(&digits).or(Err(fmt::Error))?)
    }
}

impl fmt::Debug for Sha256 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Names one object in the store.
///
/// Bytes that were collected and then arrive again get a new generation, and so a new object.
/// A collector that is late with its delete can therefore never remove them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlobKey {
    pub sha256: Sha256,
    pub generation: Uuid,
}

/// One file of a template.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Asset {
    pub path: AssetPath,
    pub sha256: Sha256,
    #[serde(skip)]
    pub generation: Uuid,
    /// In bytes.
    pub size: u64,
    /// Decided by the content, not the name.
    pub content_type: String,
    /// In pixels, for images and Lottie animations.
    #[schema(required)]
    pub width: Option<u32>,
    #[schema(required)]
    pub height: Option<u32>,
    /// The images that a Lottie animation names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<AssetPath>,
    /// Its bytes are erased, and themes are served without it.
    #[serde(default)]
    #[schema(required)]
    pub is_taken_down: bool,
}

impl Asset {
    pub fn blob(&self) -> BlobKey {
        BlobKey { sha256: self.sha256, generation: self.generation }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_normalised_and_keep_their_case() {
        for (sent, kept) in [
            ("Icons\\Send.PNG", "Icons/Send.PNG"),
            ("./icons//cafe\u{301}.png", "icons/café.png"),
            ("10.30\u{202f}AM.png", "10.30\u{202f}AM.png"),
        ] {
            assert_eq!(sent.parse::<AssetPath>().unwrap().as_str(), kept);
        }
    }

    #[test]
    fn paths_that_leave_the_folder_are_refused() {
        for sent in
            ["../a", "a/../../b", "/etc/a", "\\a", "C:\\a", "", ".", "a\0b", &"a".repeat(256)]
        {
            assert!(sent.parse::<AssetPath>().is_err(), "{sent:?}");
        }
    }
}
