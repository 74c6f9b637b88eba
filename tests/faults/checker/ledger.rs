//! What the clients were told, and what the servers hold afterwards.

use serde::Deserialize;
use serde_json::Value;

/// A number that only one write carries, by which it is found in the history.
pub type Mark = u64;
pub type Revision = u64;
/// An index into the run's templates.
pub type Template = usize;

#[derive(Default)]
pub struct Ledger {
    pub writes: Vec<Write>,
    pub holds: Vec<Hold>,
    /// Answers that no fault excuses, such as a 500.
    pub surprises: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Write {
    pub mark: Mark,
    pub kind: Kind,
    pub templates: Vec<Template>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Edit,
    Upload,
    /// An answered edit, sent again with its key.
    Repeat,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// With the revision of each template.
    Answered(Vec<Revision>),
    Refused,
    Unknown,
}

pub struct Hold {
    pub template: Template,
    /// The template's revision, read after the hold was granted.
    pub from: Revision,
    /// The writes that were sent with its token.
    pub marks: Vec<Mark>,
}

pub struct History {
    /// Oldest first.
    pub entries: Vec<Entry>,
    pub revision: Revision,
    pub config: Value,
    pub jobs: Vec<Job>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Entry {
    pub revision: Revision,
    pub changes: Vec<Change>,
    pub job: Option<String>,
    /// For an upload: the mark that its files spell, if they are all whole.
    #[serde(skip)]
    pub uploaded: Option<Mark>,
}

/// Every field that the clients write is at the top level, and is a list that ends in a mark.
#[derive(Clone, Debug, Deserialize)]
pub struct Change {
    pub path: String,
    pub before: Option<Vec<u64>>,
    pub after: Vec<u64>,
}

impl Entry {
    pub fn mark(&self) -> Option<Mark> {
        self.uploaded.or_else(|| self.changes.first()?.after.last().copied())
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
