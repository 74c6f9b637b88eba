//! What a variant has made its own, and the config that it has beside its parent's.
//!
//! Ownership is recorded, and not worked out from values, so it outlasts a parent that passes
//! through the same value.

use std::collections::BTreeSet;
use std::ops::Bound;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::change::keys_of_both;
use super::{Change, Pointer, diff, merge_patch, tree};

/// Fields' JSON Pointers, none inside another, and files' paths, which never start with a slash.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Own(BTreeSet<String>);

impl Own {
    pub fn is_field(path: &str) -> bool {
        path.is_empty() || path.starts_with('/')
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// As JSON, but for escapes.
    pub fn bytes(&self) -> usize {
        self.paths().map(|path| path.len() + 3).sum()
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.paths().filter(|path| !Self::is_field(path))
    }

    /// Whether it has that very path.
    pub fn lists(&self, path: &str) -> bool {
        self.0.contains(path)
    }

    /// Whether it is own, or is a field of a section that is.
    pub fn covers(&self, path: &str) -> bool {
        let mut sections = path.match_indices('/').map(|(end, _)| &path[..end]);
        self.0.contains(path) || Self::is_field(path) && sections.any(|it| self.0.contains(it))
    }

    /// What is own at `path`, or in that section or folder.
    pub fn within(&self, path: &str) -> impl Iterator<Item = &String> {
        let start = format!("{path}/");
        let later = self.0.range::<str, _>((Bound::Included(start.as_str()), Bound::Unbounded));
        self.0.get(path).into_iter().chain(later.take_while(move |it| it.starts_with(&start)))
    }

    pub fn add(&mut self, path: &str) {
        if !self.covers(path) {
            if Self::is_field(path) {
                self.release(path);
            }
            self.0.insert(path.to_owned());
        }
    }

    /// Only that very path.
    pub fn remove(&mut self, path: &str) {
        self.0.remove(path);
    }

    /// Gives up, and returns, all that is [`Self::within`] `path`.
    pub fn release(&mut self, path: &str) -> Vec<String> {
        let released: Vec<String> = self.within(path).cloned().collect();
        released.iter().for_each(|path| self.remove(path));
        released
    }

    /// Of a new section only the fields become own, so that those which the parent adds arrive.
    pub fn note(&mut self, changes: &[Change]) -> serde_json::Result<()> {
        for Change { path, before, after } in changes {
            match (before, after) {
                (None, Some(added)) => {
                    let mut add = |field: Pointer, _: &Value| self.add(field.as_str());
                    merge_patch::leaves(path.clone(), &added.parse()?, &mut add);
                }
                _ => self.add(path.as_str()),
            }
        }
        Ok(())
    }

    /// Replaces an own section around `field` by its members, so that `field` can be released
    /// alone. Fails with the place where `mine` has another value instead of that section.
    pub fn split(&mut self, field: &Pointer, mine: &Value, parents: &Value) -> Result<(), Pointer> {
        for section in field.ancestors().map(Pointer::from_escaped) {
            if !self.0.contains(section.as_str()) {
                continue;
            }
            if section.get(mine).is_some_and(|value| !value.is_object()) {
                return Err(section);
            }
            self.remove(section.as_str());
            let sides = [mine, parents].into_iter().filter_map(|it| section.get(it)?.as_object());
            self.0.extend(sides.flat_map(Map::keys).map(|key| String::from(section.child(key))));
        }
        Ok(())
    }

    /// The changes that give `mine` the parent's value wherever it is not own.
    pub fn follow(&self, mine: &Value, parents: &Value) -> Vec<Change> {
        diff(mine, &self.follow_at(&Pointer::root(), Some(mine), Some(parents)).unwrap_or_default())
    }

    fn follow_at(
        &self,
        path: &Pointer,
        mine: Option<&Value>,
        parents: Option<&Value>,
    ) -> Option<Value> {
        match self.within(path.as_str()).next() {
            None => return parents.map(tree::copy),
            Some(own) if own == path.as_str() => return mine.map(tree::copy),
            Some(_) => {}
        }
        let sections = [mine, parents].map(|side| side.and_then(Value::as_object));
        let empty = Map::new();
        let [my, their] = sections.map(|section| section.unwrap_or(&empty));
        let member = |key: &String| {
            Some((key.clone(), self.follow_at(&path.child(key), my.get(key), their.get(key))?))
        };
        let members: Map<String, Value> = keys_of_both(my, their).filter_map(member).collect();
        // A section that the parent no longer has stays only for what the variant did in it.
        let stays = sections[1].is_some() || !members.is_empty() || sections[0] == Some(&empty);
        if stays { Some(members.into()) } else { parents.map(tree::copy) }
    }

    /// The own fields that the parent changed, or put another value in place of the section of.
    pub fn shields(&self, before: &Value, after: &Value) -> Vec<String> {
        let fields = self.paths().filter(|path| Self::is_field(path)).map(Pointer::from_escaped);
        fields.filter(|it| reach(it, before) != reach(it, after)).map(String::from).collect()
    }
}

/// The value at `path`, or the one that is in the way, and how deep it lies.
fn reach<'a>(path: &Pointer, document: &'a Value) -> Option<(usize, &'a Value)> {
    path.keys().try_fold((0, document), |(depth, value), key| match value {
        Value::Object(members) => Some((depth + 1, members.get(key.as_ref())?)),
        _ => Some((depth, value)),
    })
}
