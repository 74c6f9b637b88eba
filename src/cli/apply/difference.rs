//! How one version of a template differs from another.

use serde::Serialize;

use crate::client::Version;
use crate::merge::{self, Change, Json};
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
        let mut difference =
            Self { fields: merge::diff(&before.config, &after.config), ..Self::default() };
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

pub fn brief(value: &Json) -> String {
    const LONGEST: usize = 100;
    match value.as_str().chars().nth(LONGEST) {
        Some(_) => format!("{value:.LONGEST$}…"),
        None => value.to_string(),
    }
}
