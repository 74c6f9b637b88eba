//! What a job says of its tokens files.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::merge::Pointer;
use crate::model::{Bound, Warning, WarningRule};
use crate::theme::design_tokens::Change;

/// Read from the merged `config`. A file is bound to each section in which it has set a token.
pub fn report(changes: &[Change], config: &Value) -> (Vec<Bound>, Vec<Warning>) {
    let (mut bound, mut unset) = (Vec::new(), Vec::new());
    for change @ Change { field, after, file, .. } in
        changes.iter().filter(|change| change.is_meant)
    {
        if field.get(config).and_then(Value::as_str) != after.as_deref() {
            unset.push(change);
        } else if after.is_some() {
            let section =
                if field.as_str().starts_with("/dark/") { "/dark/tokens" } else { "/tokens" };
            let binding = Bound { path: file.clone(), field: Pointer::from_escaped(section) };
            if !bound.contains(&binding) {
                bound.push(binding);
            }
        }
    }
    let why = |count, first: &Pointer| {
        format!(
            "the config keeps its own value for {count} of its tokens, such as {first}, since somebody has edited them there; to take the file's, remove them from the config and upload it again"
        )
    };
    (bound, by_file(unset, WarningRule::TokensEdited, why))
}

pub fn left_out(changes: Vec<&Change>) -> Vec<Warning> {
    by_file(changes, WarningRule::TokensKept, |count, first| {
        format!(
            "theme.json leaves out {count} of its tokens, such as {first}, but they stay since this file has them; to remove them, remove them from this file"
        )
    })
}

/// `why` is given the number of a file's tokens, and the first.
fn by_file(
    changes: Vec<&Change>,
    rule: WarningRule,
    why: impl Fn(usize, &Pointer) -> String,
) -> Vec<Warning> {
    let mut files = BTreeMap::new();
    for Change { file, field, .. } in changes {
        files.entry(file).or_insert((0, field)).0 += 1;
    }
    let warning = |(file, (count, first))| Warning::new(file, rule, why(count, first));
    files.into_iter().map(warning).collect()
}
