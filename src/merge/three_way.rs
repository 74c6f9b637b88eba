//! Merges two documents that both came from one base.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::change::{diff_at, keys_of_both};
use super::{Change, Json, Pointer};

/// A place that both sides changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    pub path: Pointer,
    pub base: Option<Json>,
    pub theirs: Option<Json>,
    pub yours: Option<Json>,
}

#[derive(Debug, Default)]
pub struct Merged {
    /// What to apply to theirs, to take in your changes that do not clash.
    pub changes: Vec<Change>,
    /// None lies inside another.
    pub clashes: Vec<Clash>,
}

impl Merged {
    /// Applies the merge to `theirs`, with yours winning every clash.
    pub fn overrule(self, theirs: &mut Value) -> serde_json::Result<()> {
        let won =
            |clash: Clash| Change { path: clash.path, before: clash.theirs, after: clash.yours };
        let changes: Vec<Change> =
            self.changes.into_iter().chain(self.clashes.into_iter().map(won)).collect();
        super::apply(theirs, &changes)
    }
}

/// Merges `yours` into `theirs`.
///
/// `named` are places that you set, removed or tested on purpose. They clash whenever theirs
/// changed there, even if yours only restates the base.
pub fn three_way(base: &Value, theirs: &Value, yours: &Value, named: &[Pointer]) -> Merged {
    let mut merged = Merged::default();
    merge_at(Pointer::root(), Some(base), Some(theirs), Some(yours), &mut merged);

    let mut clashing: HashSet<String> =
        merged.clashes.iter().map(|clash| clash.path.to_string()).collect();
    let mut compared = HashSet::new();
    for path in named
        .iter()
        .map(|path| path.outside_arrays(base))
        .filter(|path| compared.insert(path.clone()))
    {
        let (base, theirs) = (path.get(base), path.get(theirs));
        if base != theirs && clashing.insert(path.to_string()) {
            let yours = path.get(yours).map(Json::of);
            merged.clashes.push(Clash {
                path,
                base: base.map(Json::of),
                theirs: theirs.map(Json::of),
                yours,
            });
        }
    }
    merged.clashes.retain(|clash| !clash.path.ancestors().any(|outer| clashing.contains(outer)));
    merged
}

fn merge_at(
    path: Pointer,
    base: Option<&Value>,
    theirs: Option<&Value>,
    yours: Option<&Value>,
    merged: &mut Merged,
) {
    match (base, theirs, yours) {
        _ if yours == base => {}
        _ if theirs == base => diff_at(path, theirs, yours, &mut merged.changes),
        (
            None | Some(Value::Object(_)),
            Some(Value::Object(theirs)),
            Some(Value::Object(yours)),
        ) => {
            let empty = Map::new();
            let base = base.and_then(Value::as_object).unwrap_or(&empty);
            for key in keys_of_both(yours, base).filter(|key| yours.get(*key) != base.get(*key)) {
                merge_at(path.child(key), base.get(key), theirs.get(key), yours.get(key), merged);
            }
        }
        // Also when yours equals theirs: two writers that both turn 5 into 6 made two increments.
        _ => merged.clashes.push(Clash {
            path,
            base: base.map(Json::of),
            theirs: theirs.map(Json::of),
            yours: yours.map(Json::of),
        }),
    }
}
