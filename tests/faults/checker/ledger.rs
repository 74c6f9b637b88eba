//! What the clients asked for, and what they were told.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use bytes::Bytes;
use serde::Deserialize;

/// Refusals that any fault excuses. Nothing was written.
pub const PASSING: [&str; 4] = ["unavailable", "overloaded", "template_busy", "request_timeout"];

/// A number that only one write carries, by which it is found afterwards.
pub type Mark = u64;
pub type Revision = u64;
/// An index into the run's templates.
pub type Template = usize;
/// Since 1970. The database is on the same machine, so its times compare with the clients'.
pub type Millis = i64;
/// Every field that the clients write is at the top level, and is a list that ends in a mark.
pub type Config = BTreeMap<String, Vec<u64>>;

pub fn now() -> Millis {
    chrono::Utc::now().timestamp_millis()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub from: Millis,
    pub to: Millis,
}

impl Span {
    pub fn since(from: Millis) -> Self {
        Self { from, to: now() }
    }

    pub fn covers(self, time: Millis) -> bool {
        (self.from..=self.to).contains(&time)
    }
}

#[derive(Default)]
pub struct Ledger {
    pub writes: Vec<Write>,
    pub reads: Vec<Read>,
    pub repeats: Vec<Repeat>,
    pub holds: Vec<Hold>,
    /// From each copy of the database, to when that copy replaced it.
    pub taken_back: Vec<Span>,
    /// Answers that no fault excuses, such as a 500.
    pub surprises: Vec<String>,
}

impl Ledger {
    /// Whether a request in `span` may have reached a database that was then thrown away.
    pub fn may_be_taken_back(&self, span: Span) -> bool {
        self.taken_back.iter().any(|lost| span.from <= lost.to && lost.from <= span.to)
    }

    /// The outcome that the servers can still be held to.
    pub fn binding<'a>(&self, write: &'a Write) -> &'a Outcome {
        match write.kind {
            // A job that failed in the lost time is queued again in the copy.
            Kind::Upload(_) if self.may_be_taken_back(write.span) => &Outcome::Unknown,
            _ => self.kept(&write.outcome, write.span),
        }
    }

    /// An answer binds nobody if it may have come from a database that was thrown away.
    pub fn kept<'a>(&self, outcome: &'a Outcome, span: Span) -> &'a Outcome {
        match outcome {
            Outcome::Answered(_) if self.may_be_taken_back(span) => &Outcome::Unknown,
            outcome => outcome,
        }
    }

    /// When `write` took effect, if it did. `None` if it was refused.
    pub fn window(&self, write: &Write) -> Option<Span> {
        match self.binding(write) {
            Outcome::Answered(_) => Some(write.span),
            Outcome::Unknown => Some(Span { to: Millis::MAX, ..write.span }),
            Outcome::Refused(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Write {
    pub mark: Mark,
    pub kind: Kind,
    /// Each with the revision that the write names, if it names one.
    pub templates: Vec<(Template, Option<Revision>)>,
    /// From its first attempt to its last answer.
    pub span: Span,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Edit,
    /// Each path with the hash that it is to have, or none if it is to go.
    Upload(BTreeMap<String, Option<String>>),
    Removal(String),
    Publish(Publish),
    /// Of the release with this mark.
    Cancel(Mark),
    Withdraw(Mark),
    Schema {
        replaces: Mark,
        ceiling: u64,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Publish {
    pub publish_at: Option<Millis>,
    /// Left out, null, or a revision.
    pub replaces: Option<Option<Revision>>,
    pub pending: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// With the revision of each template, if the answer has any.
    Answered(Vec<Revision>),
    /// With the error's code.
    Refused(String),
    Unknown,
}

/// The members of an answer that say what was written, or why nothing was.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Answer {
    pub id: Option<String>,
    pub revision: Option<Revision>,
    #[serde(default)]
    pub items: Vec<Answer>,
    pub code: Option<String>,
    /// All of it.
    #[serde(skip)]
    pub body: Bytes,
}

/// A write that had succeeded, sent again with its key.
#[derive(Debug, Default)]
pub struct Repeat {
    pub mark: Mark,
    /// Of the first sending.
    pub span: Span,
    pub first: Answer,
    pub again: Answer,
}

#[derive(Debug)]
pub struct Read {
    pub template: Template,
    pub revision: Revision,
    pub config: Digest,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digest(u64);

impl Digest {
    pub fn of(config: &Config) -> Self {
        let mut hasher = DefaultHasher::new();
        config.hash(&mut hasher);
        Self(hasher.finish())
    }
}

pub struct Hold {
    pub template: Template,
    /// The template's revision, read after the hold was granted.
    pub from: Revision,
    /// The writes that were sent with its token.
    pub marks: Vec<Mark>,
}
