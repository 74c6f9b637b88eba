//! What a batch's files do to a config. A token that nobody has edited follows them. An edited one
//! is set only where the batch changes it, so a file that is sent again reverts no edit.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::changes::Change;
use crate::merge::Pointer;

#[derive(Clone, Copy)]
pub struct Configs<'a> {
    /// What the batch was made from.
    pub base: &'a Value,
    /// Its `theme.json`.
    pub stated: Option<&'a Value>,
    pub current: &'a Value,
}

/// A token to set, or to remove.
pub type Setting<'a> = (&'a Pointer, Option<String>);

#[derive(Default)]
pub struct Settings<'a> {
    /// For the batch's `theme.json` or else its base. That is then merged.
    pub to_merge: Vec<Setting<'a>>,
    /// For the merge's result. Only files have moved these since the base, which is no conflict.
    pub unedited: Vec<Setting<'a>>,
    /// Those that `theme.json` leaves out, and that stay since the files have them.
    pub left_out: Vec<&'a Change>,
}

pub fn settings<'a>(changes: &'a [Change], configs: Configs<'_>) -> Settings<'a> {
    let Configs { base, stated, current } = configs;
    let mut settings = Settings::default();
    for change @ Change { field, is_gone, is_changed, is_meant, .. } in changes {
        let [at_base, own, now] =
            [base, stated.unwrap_or(base), current].map(|it| field.get(it)?.as_str());
        let [before, head, after] =
            [&change.before, &change.head, &change.after].map(Option::as_deref);
        // Whoever has edited the token in `theme.json` chooses there.
        if own.is_some() && own != at_base {
            continue;
        }
        if own.is_none() && at_base.and(now).and(after).is_some() {
            settings.left_out.push(change);
        }
        let wanted = match after {
            // What is already as the batch wants it is no change, and so no conflict.
            _ if now == after => at_base,
            _ if now == head => {
                settings.unedited.push((field, change.after.clone()));
                at_base
            }
            None if own.is_none() => None,
            _ if *is_gone && at_base != before => at_base,
            _ if *is_changed => after,
            Some(_) if at_base.or(now).is_none() && *is_meant => after,
            _ => at_base,
        };
        if wanted != own {
            settings.to_merge.push((field, wanted.map(String::from)));
        }
    }
    settings
}

/// A token takes the place of no group, and a group that of no token, unless that is removed.
pub fn lay_over(config: &mut Value, settings: &[Setting<'_>]) {
    let is_token = |field: &&Pointer| field.get(config).is_some_and(Value::is_string);
    let gone = settings.iter().filter(|(_, color)| color.is_none()).map(|(field, _)| *field);
    let gone = gone.filter(is_token).cloned().collect();
    remove(config, gone);
    for (field, color) in settings {
        let is_taken = field.get(config).is_some_and(Value::is_object)
            || field
                .ancestors()
                .any(|outer| config.pointer(outer).is_some_and(|it| !it.is_object()));
        if let Some(color) = color.as_ref().filter(|_| !is_taken) {
            field.set(config, color.as_str().into());
        }
    }
}

/// With the groups that this leaves empty. Removing keys one by one would shift the rest each time.
fn remove(config: &mut Value, mut fields: Vec<Pointer>) {
    while !fields.is_empty() {
        let mut by_group: HashMap<Pointer, HashSet<String>> = HashMap::new();
        for (group, name) in fields.drain(..).filter_map(|field| field.split_last()) {
            by_group.entry(group).or_default().insert(name);
        }
        for (group, names) in by_group {
            if let Some(Value::Object(members)) = config.pointer_mut(group.as_str()) {
                members.retain(|name, _| !names.contains(name));
                fields.extend(members.is_empty().then_some(group));
            }
        }
    }
}
