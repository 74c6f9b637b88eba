//! What is locked, and by whom.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use uuid::Uuid;

use crate::model::TemplateId;

/// Several keys are always taken in this type's order, which rules out deadlock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LockKey {
    /// Held by an upload job, which takes the short lock later to commit.
    Upload(TemplateId),
    /// The short lock around a group of edits.
    Template(TemplateId),
}

impl LockKey {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Upload(_) => "upload",
            Self::Template(_) => "template",
        }
    }

    pub fn template(self) -> TemplateId {
        let (Self::Upload(template) | Self::Template(template)) = self;
        template
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let (kind, template) = text.strip_suffix('}')?.split_once(":{")?;
        let template = template.parse().ok()?;
        [Self::Upload(template), Self::Template(template)]
            .into_iter()
            .find(|key| key.kind() == kind)
    }
}

/// The braces are a hash tag, which keeps a lock and its waiters on one member of a cluster.
impl fmt::Display for LockKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{{{}}}", self.kind(), self.template())
    }
}

/// One request for a lock, as `MICROSECONDS UUID NODE`, and the value that the lock then holds.
///
/// Owners sort by when they asked. That is the order of waiters, and every member of a quorum
/// agrees on it. A node's clock affects only its place in line, never a lease.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Owner(pub Arc<str>);

impl Owner {
    pub fn generate(node: &str) -> Self {
        Self(format!("{:016} {} {node}", since_epoch().as_micros(), Uuid::new_v4()).into())
    }

    /// `None` for a value that Themekeep did not write.
    pub fn node_and_age(&self) -> Option<(&str, Duration)> {
        let mut fields = self.0.splitn(3, ' ');
        let asked = Duration::from_micros(fields.next()?.parse().ok()?);
        Some((fields.nth(1)?, since_epoch().saturating_sub(asked)))
    }
}

impl Borrow<str> for Owner {
    fn borrow(&self) -> &str {
        &self.0
    }
}

fn since_epoch() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}
