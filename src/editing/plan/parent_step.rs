//! What the planner is told of a parent, for the first edit of a group.

use std::sync::Arc;

use crate::editing::Error;
use crate::memory::tree_cost;
use crate::merge::Own;
use crate::model::Config;
use crate::store::ParentFence;
use crate::templates::ParentState;

pub enum ParentStep {
    /// Whatever the edit changes in a variant becomes its own.
    None,
    Refuse(Error),
    Update {
        from: Arc<ParentState>,
        to: Arc<ParentState>,
    },
    /// `seen` was own at the edit's base.
    Reset {
        parent: Arc<ParentState>,
        seen: Own,
    },
    /// An undo or a restore, which also takes ownership back.
    GoBack {
        parent: Arc<ParentState>,
        from: Own,
        to: Own,
    },
    Adopt(Arc<ParentState>),
    Detach,
}

impl ParentStep {
    /// What the variant follows afterwards.
    fn parent(&self) -> Option<&ParentState> {
        match self {
            Self::Update { to: parent, .. }
            | Self::Reset { parent, .. }
            | Self::GoBack { parent, .. }
            | Self::Adopt(parent) => Some(parent),
            Self::None | Self::Refuse(_) | Self::Detach => None,
        }
    }

    pub fn fence(&self) -> Option<ParentFence> {
        self.parent().map(|parent| parent.fence)
    }

    /// Whether the planner needs the list of the variant's files.
    pub fn compares_files(&self) -> bool {
        match self {
            Self::Update { from, to } => from.assets_revision != to.assets_revision,
            _ => self.parent().is_some(),
        }
    }

    /// Of the trees that it adds to those of a merge into `config`.
    pub fn tree_cost(&self, config: &Config) -> usize {
        let cost = |config: &Config| tree_cost(config.as_str());
        let earlier = if let Self::Update { from, .. } = self { cost(&from.config) } else { 0 };
        self.parent().map_or(0, |parent| earlier + 2 * (cost(&parent.config) + cost(config)))
    }
}
