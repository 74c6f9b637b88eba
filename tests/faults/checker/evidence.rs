//! What the servers hold after a run.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::Deserialize;
use serde_json::Value;

use super::ledger::{Config, Mark, Millis, Revision};

/// Each path with its hash.
pub type Files = BTreeMap<String, String>;

/// `recent` holds the last marks, oldest first. The others are a number and a mark.
pub fn first_config() -> Config {
    let fields = [("recent", vec![0; 4]), ("counter", vec![0; 2]), ("level", vec![0; 2])];
    fields.map(|(name, value)| (name.to_owned(), value)).into()
}

#[derive(Default)]
pub struct Evidence {
    pub histories: Vec<History>,
    /// The mark of the stored schema's present version.
    pub schema: Mark,
}

#[derive(Default)]
pub struct History {
    /// Oldest first.
    pub entries: Vec<Entry>,
    pub head: Head,
    pub files: Files,
    pub jobs: Vec<Job>,
    pub releases: Vec<Release>,
}

impl History {
    pub fn files_at(&self, revision: Revision) -> &Files {
        static NONE: Files = Files::new();
        let until = self.entries.partition_point(|entry| entry.revision <= revision);
        self.entries[..until].iter().rev().find_map(|entry| entry.files.as_ref()).unwrap_or(&NONE)
    }

    pub fn at(&self, revision: Revision) -> Option<&Entry> {
        let index = self.entries.binary_search_by_key(&revision, |entry| entry.revision);
        index.ok().map(|index| &self.entries[index])
    }
}

#[derive(Debug, Default, PartialEq, Deserialize)]
pub struct Head {
    pub revision: Revision,
    pub config: Config,
    pub live_revision: Option<Revision>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Entry {
    pub revision: Revision,
    pub previous_revision: Option<Revision>,
    pub kind: String,
    pub changes: Vec<Change>,
    pub job: Option<String>,
    /// All of the template's files, if this revision changed any.
    #[serde(skip)]
    pub files: Option<Files>,
    /// The files that it added, and that do not read back with their hash.
    #[serde(skip)]
    pub broken: Vec<String>,
    /// The mark of an upload or a removal.
    #[serde(skip)]
    pub label: Option<Mark>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Change {
    pub path: String,
    pub before: Option<Vec<u64>>,
    pub after: Vec<u64>,
}

impl Entry {
    pub fn mark(&self) -> Option<Mark> {
        self.label.or_else(|| self.changes.first()?.after.last().copied())
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Job {
    pub id: String,
    pub state: String,
    pub attempt: u32,
    pub revision: Option<Revision>,
    pub error: Value,
}

impl Job {
    pub fn has_ended(&self) -> bool {
        !matches!(self.state.as_str(), "queued" | "running")
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "ListedRelease")]
pub struct Release {
    pub id: String,
    pub mark: Mark,
    pub revision: Revision,
    pub state: String,
    pub created_at: Millis,
    pub publish_at: Millis,
    pub ended_at: Option<Millis>,
}

#[derive(Deserialize)]
struct ListedRelease {
    id: String,
    note: String,
    revision: Revision,
    state: String,
    created_at: DateTime<Utc>,
    publish_at: DateTime<Utc>,
    ended_at: Option<DateTime<Utc>>,
}

impl From<ListedRelease> for Release {
    fn from(listed: ListedRelease) -> Self {
        Self {
            id: listed.id,
            mark: listed.note.parse().unwrap(),
            revision: listed.revision,
            state: listed.state,
            created_at: listed.created_at.timestamp_millis(),
            publish_at: listed.publish_at.timestamp_millis(),
            ended_at: listed.ended_at.map(|at| at.timestamp_millis()),
        }
    }
}

#[derive(Deserialize)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub next_cursor: Option<String>,
}

pub fn hash(bytes: &[u8]) -> String {
    hex::encode(<sha2::Sha256 as sha2::Digest>::digest(bytes))
}
