//! Makes small changes to a config that has passed every check, in time that depends on them and
//! not on it. This only ever accepts: what is in doubt goes through `validation`.

use serde_json::{Map, Value};

use super::{Facts, Proposal};
use crate::merge::{self, Outline, Pointer};
use crate::model::{Config, references};

/// Each place costs a look at its siblings, and each change a move of the text after it.
const MOST_PLACES: usize = 16;

/// What is known of a config that this node has written and found valid.
#[derive(Clone)]
pub struct Checked {
    outline: Outline,
    /// At least what its paths add up to.
    path_bytes: usize,
}

impl Checked {
    pub fn new(path_bytes: usize) -> Self {
        Self { outline: Outline::default(), path_bytes }
    }

    /// As much of `config` as a patch with this footprint can tell apart from the whole.
    pub fn excerpt(&mut self, config: &Config, footprint: &[Pointer]) -> Option<Value> {
        (footprint.len() <= MOST_PLACES)
            .then(|| self.outline.excerpt(config.as_str(), footprint))?
    }

    /// What `proposal` makes of `config`, if that is sure to be valid.
    pub fn change(
        checked: &mut Option<Self>,
        config: &Config,
        Proposal { changes, files, .. }: &Proposal,
        Facts { schema, limits, .. }: &Facts,
    ) -> Option<Config> {
        let known_bytes = checked.as_ref()?.path_bytes;
        if changes.len() > MOST_PLACES || !files.is_empty() {
            return None;
        }
        let mut new_values = Value::Object(Map::new());
        merge::apply(&mut new_values, changes).ok()?;
        let path_bytes = known_bytes + limits.check_shape(&new_values).ok()?;
        if path_bytes > limits.config.path_bytes()
            || !references(&Pointer::root(), &new_values).is_empty()
            || !schema.stays_valid(changes, &new_values)
        {
            return None;
        }
        let mut outline = checked.take()?.outline;
        let added = changes
            .iter()
            .flat_map(|it| Some(it.path.as_str().len() + it.after.as_ref()?.as_str().len()));
        let mut text = String::with_capacity(config.as_str().len() + added.sum::<usize>());
        text.push_str(config.as_str());
        changes.iter().try_for_each(|change| outline.splice(&mut text, change))?;
        let config = limits.within_size(Config::from_stored(text)).ok()?;
        *checked = Some(Self { outline, path_bytes });
        Some(config)
    }

    pub fn bytes(&self) -> usize {
        self.outline.bytes()
    }
}
