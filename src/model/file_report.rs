//! What is said about a file of a batch: refused, left out, bound, or warned of.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::AssetPath;
use crate::merge::Pointer;

/// A file in a batch, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub struct FileError {
    pub path: String,
    pub message: String,
    /// Absent from the jobs that 0.1.0 ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rule: Option<FileRule>,
    /// The path that it clashes with, or the first image that it lacks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub other: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FileRule {
    BadPath,
    PathClash,
    NameEncoding,
    BadEntry,
    NotAnImage,
    DamagedImage,
    TooManyPixels,
    BadJson,
    BadToken,
    BadIgnoreFile,
    MissingImage,
    SlotClash,
    TooLarge,
    TakenDown,
}

impl FileError {
    pub fn new(path: impl Display, rule: FileRule, message: impl Into<String>) -> Self {
        Self { path: shortened(path), message: message.into(), rule: Some(rule), other: None }
    }

    /// For a file on the sender's own disk.
    pub fn unreadable(path: impl Display, cause: &std::io::Error) -> Self {
        Self::new(path, FileRule::BadEntry, format!("it cannot be read: {cause}"))
    }

    pub fn against(self, other: impl Display) -> Self {
        Self { other: Some(shortened(other)), ..self }
    }
}

/// A file that was left out of a batch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
    /// Absent from the jobs that 0.1.0 ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rule: Option<SkipRule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SkipRule {
    SystemFile,
    Ignored,
    Link,
    Shadowed,
    Outdated,
    NotThere,
}

impl Skipped {
    /// Finder adds a file to skip for every real one, and a job is polled often.
    pub const MOST_LISTED: usize = 1000;

    pub fn new(path: impl Display, rule: SkipRule, reason: &str) -> Self {
        Self { path: shortened(path), reason: reason.to_owned(), rule: Some(rule) }
    }
}

/// A file that a field of the config names, because of the file's own name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Bound {
    pub path: AssetPath,
    /// A JSON Pointer.
    #[schema(value_type = String)]
    pub field: Pointer,
}

/// A file that was taken, but may not do what its sender expects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Warning {
    pub path: String,
    pub message: String,
    pub rule: WarningRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WarningRule {
    WindowsName,
    TelegramTheme,
    NestedTheme,
    MisnamedTheme,
    InnerArchive,
    NotShown,
    NotAnAnimation,
    TooDeep,
    StrayDensity,
    NothingBound,
    OtherDensity,
    FieldChanged,
    BesideTheme,
    OlderExport,
    OtherTokens,
    UnreadTokens,
    TokensEdited,
    TokensKept,
    LfsPointer,
}

impl Warning {
    pub fn new(path: impl Display, rule: WarningRule, message: impl Into<String>) -> Self {
        Self { path: shortened(path), message: message.into(), rule }
    }
}

/// A name in an archive can have 64 KiB. No valid path is as long as what this leaves.
fn shortened(path: impl Display) -> String {
    const MOST_BYTES: usize = 1100;
    let path = path.to_string();
    match path.len() > MOST_BYTES {
        true => format!("{}…", &path[..path.floor_char_boundary(MOST_BYTES)]),
        false => path,
    }
}
