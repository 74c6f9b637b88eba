//! How one version of a template differs from another.

use serde::Serialize;
use serde_json::Value;

use crate::client::Version;
use crate::merge::{self, Change, Json, Pointer};
use crate::model::AssetPath;

#[derive(Debug, Default, Serialize)]
pub struct Difference {
    pub fields: Vec<Change>,
    pub added: Vec<AssetPath>,
    pub changed: Vec<AssetPath>,
    pub removed: Vec<AssetPath>,
}

impl Difference {
    pub fn between(before: &Version, after: &Version) -> Self {
        Self { fields: merge::diff(&before.config, &after.config), ..Self::of_files(before, after) }
    }

    fn of_files(before: &Version, after: &Version) -> Self {
        let mut difference = Self::default();
        for (path, sha256) in &after.files {
            match before.files.get(path) {
                None => difference.added.push(path.clone()),
                Some(earlier) if earlier != sha256 => difference.changed.push(path.clone()),
                Some(_) => {}
            }
        }
        let gone = before.files.keys().filter(|path| !after.files.contains_key(*path));
        Self { removed: gone.cloned().collect(), ..difference }
    }

    /// Leaves out each value and file that `after` has as `known` has it.
    pub fn between_apart_from(before: &Version, after: &Version, known: &Version) -> Self {
        let mut difference = Self::of_files(before, after);
        let configs = [before, after, known].map(|version| Some(&version.config));
        unknown_changes(Pointer::root(), configs, &mut difference.fields);
        for paths in [&mut difference.added, &mut difference.changed, &mut difference.removed] {
            paths.retain(|path| after.files.get(path) != known.files.get(path));
        }
        difference
    }

    pub fn to_send(&self) -> impl Iterator<Item = &AssetPath> {
        self.added.iter().chain(&self.changed)
    }

    pub fn count(&self) -> usize {
        self.fields.len() + self.added.len() + self.changed.len() + self.removed.len()
    }

    /// Each with its verb.
    pub fn lines(&self) -> impl Iterator<Item = (&'static str, String)> {
        let fields =
            self.fields.iter().map(|Change { path, before, after }| match (before, after) {
                (Some(before), Some(after)) => {
                    ("edit", format!("{path} from {} to {}", brief(before), brief(after)))
                }
                (None, Some(after)) => ("set", format!("{path} to {}", brief(after))),
                (_, None) => ("unset", path.to_string()),
            });
        let files = [("add", &self.added), ("replace", &self.changed), ("remove", &self.removed)];
        let files = files
            .into_iter()
            .flat_map(|(verb, paths)| paths.iter().map(move |path| (verb, path.to_string())));
        fields.chain(files)
    }
}

/// By single values, since a section may be partly as it was, and partly as is known.
fn unknown_changes(path: Pointer, sides: [Option<&Value>; 3], changes: &mut Vec<Change>) {
    let [before, after, known] = sides;
    match after {
        _ if after == before || after == known => {}
        Some(Value::Object(members)) => {
            let earlier = before.and_then(Value::as_object).into_iter().flat_map(|it| it.keys());
            for key in members.keys().chain(earlier.filter(|key| !members.contains_key(*key))) {
                unknown_changes(path.child(key), sides.map(|side| side?.get(key)), changes);
            }
        }
        _ => {
            changes.push(Change { path, before: before.map(Json::of), after: after.map(Json::of) })
        }
    }
}

pub fn brief(value: &Json) -> String {
    const LONGEST: usize = 100;
    match value.as_str().chars().nth(LONGEST) {
        Some(_) => format!("{value:.LONGEST$}…"),
        None => value.to_string(),
    }
}
