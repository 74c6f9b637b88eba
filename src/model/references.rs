//! The `asset:PATH` and `asset:FOLDER/` strings in a config.
//!
//! Version 0.1.0 ignored a last slash, so `asset:a.png/` names that file if there is one.

use std::collections::{BTreeSet, HashSet};
use std::ops::Bound;

use serde_json::Value;

use super::AssetPath;
use crate::merge::Pointer;

pub struct Reference {
    pub at: Pointer,
    /// Why it can name no file, if it cannot.
    pub path: Result<AssetPath, &'static str>,
    pub is_folder: bool,
}

impl Reference {
    /// Whether it names one of `files`, or a folder with one of them in it.
    pub fn is_met_by(&self, files: &BTreeSet<&str>) -> bool {
        let Ok(path) = &self.path else { return false };
        let has_files_in = |folder: String| {
            let from = (Bound::Included(folder.as_str()), Bound::Unbounded);
            files.range::<str, _>(from).next().is_some_and(|file| file.starts_with(&folder))
        };
        files.contains(path.as_str()) || self.is_folder && has_files_in(format!("{path}/"))
    }
}

fn is_folder(reference: &str) -> bool {
    reference.ends_with(['/', '\\'])
}

/// Every reference in `value`, which lies at `at` in its config.
pub fn references(at: &Pointer, value: &Value) -> Vec<Reference> {
    let mut found = Vec::new();
    collect(&|| at.clone(), value, &mut found);
    found
}

/// `at` is called only for the few values that are references.
fn collect(at: &dyn Fn() -> Pointer, value: &Value, found: &mut Vec<Reference>) {
    match value {
        Value::String(text) => {
            let reference = |path| Reference { at: at(), path, is_folder: is_folder(text) };
            found.extend(AssetPath::from_reference(text).map(reference))
        }
        Value::Object(members) => {
            members.iter().for_each(|(key, member)| collect(&|| at().child(key), member, found));
        }
        Value::Array(items) => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| collect(&|| at().child(&index.to_string()), item, found));
        }
        _ => {}
    }
}

/// What a config names. The places can take far more memory, and are left out.
#[derive(Default)]
pub struct Named {
    /// The paths that it spells out, without what is in its folders.
    pub files: HashSet<AssetPath>,
    pub folders: BTreeSet<AssetPath>,
}

impl Named {
    pub fn by(config: &Value) -> Self {
        let (mut named, mut unread) = (Self::default(), vec![config]);
        while let Some(value) = unread.pop() {
            match value {
                Value::String(text) => {
                    let Some(Ok(path)) = AssetPath::from_reference(text) else { continue };
                    named.folders.extend(is_folder(text).then(|| path.clone()));
                    named.files.insert(path);
                }
                Value::Object(members) => unread.extend(members.values()),
                Value::Array(items) => unread.extend(items),
                _ => {}
            }
        }
        named
    }

    pub fn covers(&self, file: &AssetPath) -> bool {
        self.files.contains(file) || file.folders().any(|folder| self.folders.contains(folder))
    }
}

/// Takes the references that none of `files` meets out of their objects and arrays.
pub fn remove_unmet_references(value: &mut Value, files: &BTreeSet<&str>) {
    let stays = |member: &mut Value| {
        remove_unmet_references(member, files);
        !member.is_string()
            || references(&Pointer::root(), member).iter().all(|it| it.is_met_by(files))
    };
    match value {
        Value::Object(members) => members.retain(|_, member| stays(member)),
        Value::Array(items) => items.retain_mut(stays),
        _ => {}
    }
}

pub fn replace_references(value: &mut Value, replacement: &impl Fn(&AssetPath) -> Option<String>) {
    match value {
        Value::String(text) => {
            if let Some(new) =
                AssetPath::from_reference(text).and_then(|path| replacement(&path.ok()?))
            {
                *text = new;
            }
        }
        Value::Object(members) => {
            members.values_mut().for_each(|member| replace_references(member, replacement))
        }
        Value::Array(items) => {
            items.iter_mut().for_each(|item| replace_references(item, replacement))
        }
        _ => {}
    }
}
