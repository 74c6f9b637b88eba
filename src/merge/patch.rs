//! The two kinds of patch behind one interface.

use json_patch::PatchOperation;
use serde_json::Value;

use super::json_patch::source;
use super::{Bounds, Change, PatchError, Pointer, diff, merge_patch};

#[derive(Clone, Debug)]
pub enum Patch {
    /// RFC 7396.
    Merge(Value),
    /// RFC 6902.
    Steps(Vec<PatchOperation>),
}

impl Patch {
    /// Reads an RFC 6902 patch. Its values are moved, since serde would copy them twice.
    pub fn steps(mut list: Value) -> Result<Self, serde_path_to_error::Error<serde_json::Error>> {
        let sent = list.as_array_mut().into_iter().flatten();
        let values: Vec<_> = sent.map(|step| step.get_mut("value").map(Value::take)).collect();
        let mut steps: Vec<PatchOperation> = serde_path_to_error::deserialize(list)?;
        for (step, value) in steps.iter_mut().zip(values) {
            let place = match step {
                PatchOperation::Add(step) => &mut step.value,
                PatchOperation::Replace(step) => &mut step.value,
                PatchOperation::Test(step) => &mut step.value,
                _ => continue,
            };
            *place = value.unwrap_or_default();
        }
        Ok(Self::Steps(steps))
    }

    /// What the patch would change in `document`.
    pub fn changes(self, document: &Value, bounds: Bounds) -> Result<Vec<Change>, PatchError> {
        match self {
            Self::Merge(patch) if !patch.is_object() => Ok(diff(document, &patch)),
            Self::Merge(patch) => {
                let mut changes = Vec::new();
                merge_patch::changes_at(Pointer::root(), Some(document), &patch, &mut changes);
                Ok(changes)
            }
            Self::Steps(steps) => {
                Ok(diff(document, &super::json_patch::apply(document, steps, bounds)?))
            }
        }
    }

    /// The places that the patch sets, removes or tests.
    pub fn named(&self) -> Vec<Pointer> {
        self.places(|leaf| !leaf.is_object(), |step| matches!(step, PatchOperation::Move(_)))
    }

    /// Every place that the outcome depends on. If nothing that overlaps these has changed since
    /// the base, applying the patch to the current document gives what a three-way merge would.
    pub fn footprint(&self) -> Vec<Pointer> {
        self.places(|_| true, |_| true)
    }

    fn places(
        &self,
        leaf_counts: fn(&Value) -> bool,
        source_counts: fn(&PatchOperation) -> bool,
    ) -> Vec<Pointer> {
        let mut places = Vec::new();
        match self {
            Self::Merge(patch) => merge_patch::leaves(Pointer::root(), patch, &mut |path, leaf| {
                places.extend(leaf_counts(leaf).then_some(path));
            }),
            Self::Steps(steps) => {
                for step in steps {
                    let paths = [Some(step.path()), source(step).filter(|_| source_counts(step))];
                    places.extend(
                        paths
                            .into_iter()
                            .flatten()
                            .map(|path| Pointer::from_escaped(path.as_str())),
                    );
                }
            }
        }
        places
    }
}
