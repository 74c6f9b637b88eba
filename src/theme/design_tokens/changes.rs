//! A batch sets a token only where its files now give something else than they did. So a file that
//! is sent again, or changed in one place, reverts no edit of its other tokens.

use std::collections::HashMap;

use serde_json::Value;

use super::read::{Reading, Token};
use crate::merge::Pointer;
use crate::model::AssetPath;

/// What the files gave a token before a batch, and give it now. It may be the same.
#[derive(Debug)]
pub struct Change {
    pub field: Pointer,
    pub before: Option<String>,
    pub after: Option<String>,
    pub file: AssetPath,
    /// Somebody means this file to be read: it has changed, or was sent without a `theme.json`.
    pub is_meant: bool,
}

/// Those that the files no longer have come first, since they may make way for others.
pub fn changes(
    before: Reading,
    after: Reading,
    is_meant: impl Fn(&AssetPath) -> bool,
) -> Vec<Change> {
    let mut before: HashMap<Pointer, Token> =
        before.tokens.into_iter().map(|token| (token.field.clone(), token)).collect();
    let change = |Token { field, color, file }| {
        let before = before.remove(&field).map(|token| token.color);
        let is_meant = is_meant(&file) || before.as_ref() != Some(&color);
        Change { field, before, after: Some(color), file, is_meant }
    };
    let kept: Vec<Change> = after.tokens.into_iter().map(change).collect();
    let gone = before.into_values().map(|Token { field, color, file }| Change {
        field,
        before: Some(color),
        after: None,
        file,
        is_meant: true,
    });
    gone.chain(kept).collect()
}

#[derive(Clone, Copy)]
pub struct Configs<'a> {
    /// What the batch was made from.
    pub base: &'a Value,
    /// Its `theme.json`.
    pub stated: Option<&'a Value>,
    pub current: &'a Value,
}

/// What to set, or remove, in the batch's `theme.json` or else its base. That is then merged.
pub fn settings(changes: &[Change], configs: Configs<'_>) -> Vec<(Pointer, Option<Value>)> {
    let Configs { base, stated, current } = configs;
    let setting = |Change { field, before, after, is_meant, .. }: &Change| {
        let [at_base, own, now] =
            [base, stated.unwrap_or(base), current].map(|it| field.get(it)?.as_str());
        let (before, after) = (before.as_deref(), after.as_deref());
        let wanted = match after {
            // Whoever has edited the token in `theme.json` chooses there.
            _ if own.is_some() && own != at_base => own,
            Some(_) if after != before || (at_base.is_none() && *is_meant) => after,
            None if at_base == before => None,
            _ => at_base,
        };
        // What is already as the batch wants it is no change, and so no conflict.
        let wanted =
            if wanted == now && own.is_none_or(|_| own == at_base) { at_base } else { wanted };
        (wanted != own).then(|| (field.clone(), wanted.map(Value::from)))
    };
    changes.iter().filter_map(setting).collect()
}

/// A token takes the place of no group, and a group that of no token.
pub fn lay_over(config: &mut Value, settings: Vec<(Pointer, Option<Value>)>) {
    for (field, color) in settings {
        let is_taken = field.get(config).is_some_and(Value::is_object)
            || field
                .ancestors()
                .any(|outer| config.pointer(outer).is_some_and(|it| !it.is_object()));
        match color {
            _ if is_taken => {}
            Some(color) => field.set(config, color),
            None => remove(config, &field),
        }
    }
}

/// With the groups that this leaves empty.
fn remove(config: &mut Value, field: &Pointer) {
    if let Some((outer, name)) = field.split_last()
        && let Some(Value::Object(group)) = config.pointer_mut(outer.as_str())
        && group.shift_remove(&name).is_some()
        && group.is_empty()
    {
        remove(config, &outer);
    }
}
