//! What a job says of its tokens files. It is read from the merged result.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::merge::Pointer;
use crate::model::{AssetPath, Bound, Warning, WarningRule};
use crate::theme::design_tokens::Change;

/// A file is bound to each section in which it has set a token.
pub fn report(changes: &[Change], config: &Value) -> (Vec<Bound>, Vec<Warning>) {
    let (mut bound, mut unset) = (Vec::new(), BTreeMap::<&AssetPath, Vec<&Pointer>>::new());
    for Change { field, after, file, .. } in changes.iter().filter(|change| change.is_meant) {
        if field.get(config).and_then(Value::as_str) != after.as_deref() {
            unset.entry(file).or_default().push(field);
        } else if after.is_some() {
            let section =
                if field.as_str().starts_with("/dark/") { "/dark/tokens" } else { "/tokens" };
            let binding = Bound { path: file.clone(), field: Pointer::from_escaped(section) };
            if !bound.contains(&binding) {
                bound.push(binding);
            }
        }
    }
    let warning = |(file, fields): (&AssetPath, Vec<&Pointer>)| {
        let (count, first) = (fields.len(), fields[0]);
        let why = format!(
            "the config keeps its own value for {count} of its tokens, such as {first}, since somebody has edited them there; to take the file's, remove them from the config and upload it again"
        );
        Warning::new(file, WarningRule::TokensEdited, why)
    };
    (bound, unset.into_iter().map(warning).collect())
}
