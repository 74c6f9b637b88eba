//! What a job says of its files' effect on the config. It is read from the merged result, so it
//! claims no binding that the merge left out.

use std::collections::HashSet;

use serde_json::Value;

use super::token_report;
use crate::editing::{BatchNotes, ConfigEdit, Edit};
use crate::model::{AssetPath, Bound, Density, Named, Skipped, Warning, WarningRule};
use crate::theme::slots::{self, Binding, Slot};

/// `config` is the template's after `edit`, whose `skipped` files were left out.
pub fn report(edit: &Edit, config: &Value, skipped: &[Skipped]) -> (Vec<Bound>, Vec<Warning>) {
    let BatchNotes { bindable, warnings, unless_named, tokens, .. } = &edit.batch;
    let family = |path: &str| Density::of(path).family();
    let named = Named::by(config);
    let families: HashSet<String> = named.files.iter().map(|path| family(path.as_str())).collect();
    let is_unused = |path: &str| {
        !families.contains(&family(path)) && !path.parse().is_ok_and(|path| named.covers(&path))
    };
    let left_out: HashSet<&str> = skipped.iter().map(|file| file.path.as_str()).collect();
    let landed = bindable.iter().filter(|path| !left_out.contains(path.as_str()));

    let (mut bound, of_tokens) = token_report::report(tokens, config);
    let mut warnings = [warnings.as_slice(), &of_tokens].concat();
    warnings.extend(unless_named.iter().filter(|warning| is_unused(&warning.path)).cloned());
    if let ConfigEdit::BindFiles = edit.config {
        let sent: HashSet<&AssetPath> = bindable.iter().collect();
        for binding in slots::bindings(landed, config) {
            match outcome(binding, config, &sent) {
                Ok(binding) if bound.len() < Skipped::MOST_LISTED => bound.push(binding),
                Err(warning) if warnings.len() < Skipped::MOST_LISTED => warnings.push(warning),
                _ => {}
            }
        }
    } else {
        let unused = landed.filter(|path| is_unused(path.as_str()));
        warnings.extend(unused.filter_map(would_have_bound).take(Skipped::MOST_LISTED));
    }
    warnings.truncate(Skipped::MOST_LISTED);
    (bound, warnings)
}

fn outcome(
    Binding { path, field, other_density }: Binding<'_>,
    config: &Value,
    sent: &HashSet<&AssetPath>,
) -> Result<Bound, Warning> {
    let (rule, why) = match other_density {
        Some(named) if sent.contains(&named) => return Ok(Bound { path: named, field }),
        Some(named) => (
            WarningRule::OtherDensity,
            format!("it is kept as another density of {named}, which {field} still names"),
        ),
        None if field.get(config).and_then(Value::as_str) == Some(&path.reference()) => {
            return Ok(Bound { path: path.clone(), field });
        }
        None => (
            WarningRule::FieldChanged,
            format!(
                "it is not bound, since somebody changed {field} after your base; upload it on a newer base to undo that"
            ),
        ),
    };
    Err(Warning::new(path, rule, why))
}

fn would_have_bound(path: &AssetPath) -> Option<Warning> {
    let (field, reference) = (Slot::named_by(path.as_str())?.field(), path.reference());
    let why = format!(
        "nothing is bound by name beside a theme.json; to use this file, set {field} to \"{reference}\" there"
    );
    Some(Warning::new(path, WarningRule::BesideTheme, why))
}
