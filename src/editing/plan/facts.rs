//! What the planner is given besides the head, and what it may ask for.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::ParentStep;
use crate::editing::{Edit, Error};
use crate::memory::tree_cost;
use crate::model::{AssetPath, Era, Sha256, Slug, Stamp, Timestamp};
use crate::store::{AssetSpan, JobFence, SchemaFence};
use crate::templates::schemas::Schema;
use crate::templates::{Limits, TemplateState};

/// All read after the head was.
pub struct Facts {
    pub schema: Arc<Schema>,
    pub schema_fence: Option<SchemaFence>,
    pub limits: Limits,
    pub now: Timestamp,
    /// For the group's revisions.
    pub stamp: Stamp,
    pub taken_keys: HashSet<Sha256>,
    pub taken_slugs: Vec<Slug>,
    /// The recent files at each path that has been looked up, and at those that bear on the edits'
    /// files. Looking up a folder adds one of its files.
    pub files: HashMap<AssetPath, Vec<AssetSpan>>,
    pub ended_attempts: Vec<JobFence>,
    pub parent: ParentStep,
}

impl Facts {
    /// `spans` are all that the look-up of `paths` found.
    pub fn add_files(&mut self, paths: impl IntoIterator<Item = AssetPath>, spans: Vec<AssetSpan>) {
        self.files.extend(paths.into_iter().map(|path| (path, Vec::new())));
        for span in spans {
            self.files.entry(span.asset.path.clone()).or_default().push(span);
        }
    }
}

/// An edit, with as much of history as it has turned out to need.
#[derive(Clone)]
pub struct Pending {
    pub edit: Arc<Edit>,
    pub past: Option<Arc<Past>>,
}

/// The template at an edit's base, and at what it has seen since.
pub struct Past {
    pub base: TemplateState,
    pub seen: Option<TemplateState>,
    /// Once this is over, those revisions may be gone.
    pub era: Era,
}

impl Past {
    pub fn configs(&self) -> impl Iterator<Item = &str> {
        [&self.base].into_iter().chain(&self.seen).map(|state| state.config.as_str())
    }
}

impl Pending {
    pub fn new(edit: Edit) -> Self {
        Self { edit: Arc::new(edit), past: None }
    }

    /// Of the trees that planning it adds to the head's. With no past, its base may be made from the head.
    pub fn tree_cost(&self, of_head: usize) -> usize {
        let of_past = self.past.as_ref().map(|past| past.configs().map(tree_cost).sum());
        of_past.unwrap_or(of_head) + tree_cost(self.edit.config.text())
    }
}

/// Why an edit was not accepted.
pub enum Stop {
    Refused(Error),
    NeedsPast,
    NeedsFiles(Vec<AssetPath>),
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}
