//! Puts the validator's complaints so that an operator can act on them.
//!
//! "Fits none of the alternatives" helps nobody, so a complaint about `oneOf` or `anyOf` gives way
//! to those about the alternative that was meant.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Kind;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::metered::is_genuine;
use crate::merge::{Json, Pointer};
use crate::model::FieldError;
use crate::templates::rules::MAX_FIELD_ERRORS;

const MESSAGE_CHARS: usize = 500;
const KEY_CHARS: usize = 100;
/// Each complaint repeats its path, and one key may be most of a config.
const ALL_PATHS_BYTES: usize = 64 << 10;

type Complaint<'a> = &'a ValidationError<'a>;

enum Finding<'a> {
    Plain(Complaint<'a>),
    /// Each alternative wants another value at one place.
    NoSuchKind(Vec<Complaint<'a>>),
}

pub(super) fn explain(document: &Value, complaints: &[ValidationError<'_>]) -> Vec<FieldError> {
    let errors = complaints.iter().flat_map(findings).flat_map(|found| found.worded(document));
    let mut path_bytes = 0;
    let has_room = |error: &FieldError| {
        let before = path_bytes;
        path_bytes += error.path.len();
        before < ALL_PATHS_BYTES
    };
    errors.take(MAX_FIELD_ERRORS).take_while(has_room).collect()
}

fn findings(complaint: Complaint<'_>) -> Vec<Finding<'_>> {
    let inside = match complaint.kind() {
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } => {
            in_meant_alternative(depth(complaint), context)
        }
        _ => None,
    };
    inside.unwrap_or_else(|| {
        Vec::from_iter(is_genuine(complaint).then_some(Finding::Plain(complaint)))
    })
}

/// `None` if no alternative stands out.
fn in_meant_alternative<'a>(
    level: usize,
    alternatives: &'a [Vec<ValidationError<'static>>],
) -> Option<Vec<Finding<'a>>> {
    let is_other_type =
        |it: Complaint<'_>| depth(it) == level && matches!(it.kind(), Kind::Type { .. });
    let mut candidates: Vec<Vec<Finding<'a>>> = (alternatives.iter())
        .filter(|complaints| !complaints.iter().any(is_other_type))
        .map(|complaints| complaints.iter().flat_map(findings).collect::<Vec<_>>())
        .filter(|found| !found.is_empty())
        .collect();
    let reach = |found: &[Finding<'_>]| found.iter().map(|it| depth(it.first())).max();
    let was_cut_short = !alternatives.iter().flatten().all(is_genuine);

    if let Some(tag) = tag_of(level, &candidates) {
        let is_at_tag = |it: &Finding<'_>| it.path() == tag && !wanted(it.first()).is_empty();
        if candidates.iter().any(|found| !found.iter().any(is_at_tag)) {
            candidates.retain(|found| !found.iter().any(is_at_tag));
        } else if was_cut_short {
            // The alternative that was meant may not have been tried. Another may share its children.
            let mut deepest = candidates.into_iter().min_by_key(|found| Reverse(reach(found)))?;
            let level = reach(&deepest)?;
            deepest.retain(|it| depth(it.first()) == level && !is_at_tag(it));
            return Some(deepest).filter(|found| !found.is_empty());
        } else {
            let at_tag = candidates.iter().flatten().filter(|it| is_at_tag(it));
            return Some(vec![Finding::NoSuchKind(at_tag.flat_map(Finding::all).collect())]);
        }
    }
    let is_only_one = candidates.len() == 1 && !was_cut_short;
    let best = candidates.into_iter().min_by_key(|found| (Reverse(reach(found)), found.len()))?;
    (is_only_one || reach(&best)? > level).then_some(best)
}

/// The path of the value, or of its member, that most alternatives want something else at.
fn tag_of<'a>(level: usize, alternatives: &[Vec<Finding<'a>>]) -> Option<&'a str> {
    let mut votes = BTreeMap::<&str, usize>::new();
    for found in alternatives.iter().flatten().filter(|it| depth(it.first()) <= level + 1) {
        match wanted(found.first()).len() {
            0 => {}
            // One fixed value is more likely a tag than a list of them is.
            choices => *votes.entry(found.path()).or_default() += if choices == 1 { 2 } else { 1 },
        }
    }
    votes.into_iter().max_by_key(|(_, votes)| *votes).map(|(path, _)| path)
}

fn wanted(complaint: Complaint<'_>) -> &[Value] {
    match complaint.kind() {
        Kind::Constant { expected_value } => std::slice::from_ref(expected_value),
        Kind::Enum { options } => options.as_array().map_or(&[], Vec::as_slice),
        _ => &[],
    }
}

fn depth(complaint: Complaint<'_>) -> usize {
    complaint.instance_path().as_str().matches('/').count()
}

impl<'a> Finding<'a> {
    fn all(&self) -> Vec<Complaint<'a>> {
        match self {
            Self::Plain(complaint) => vec![complaint],
            Self::NoSuchKind(complaints) => complaints.clone(),
        }
    }

    fn first(&self) -> Complaint<'a> {
        match self {
            Self::Plain(complaint) => complaint,
            Self::NoSuchKind(complaints) => complaints[0],
        }
    }

    fn path(&self) -> &'a str {
        self.first().instance_path().as_str()
    }

    fn worded(self, document: &Value) -> Vec<FieldError> {
        let Self::NoSuchKind(complaints) = &self else { return worded(self.first(), document) };
        let choices = complaints.iter().flat_map(|complaint| wanted(complaint));
        let choices: Vec<String> = choices.take(MAX_FIELD_ERRORS).map(Value::to_string).collect();
        let message = format!("the value is not one of {}", choices.join(", "));
        vec![FieldError::new(self.path(), cut(&message, MESSAGE_CHARS)).by_rule("enum", None)]
    }
}

fn worded(complaint: Complaint<'_>, document: &Value) -> Vec<FieldError> {
    let (at, kind) = (Pointer::from_escaped(complaint.instance_path().as_str()), complaint.kind());
    let rule = subschema_of(complaint, document).unwrap_or(&Value::Null);
    let message = match (kind, rule["description"].as_str()) {
        (Kind::AdditionalProperties { unexpected }, _)
        | (Kind::UnevaluatedProperties { unexpected }, _) => {
            let most = MAX_FIELD_ERRORS.min(1 + ALL_PATHS_BYTES / (1 + at.as_str().len()));
            let unknown = |key: &String| unknown_key(&at, key, kind.keyword(), rule);
            return unexpected.iter().take(most).map(unknown).collect();
        }
        // A description says more to an operator than a regular expression does.
        (Kind::Pattern { .. }, Some(description)) => {
            format!("the value has the wrong form ({})", description.trim_end_matches('.'))
        }
        (Kind::PropertyNames { error }, _)
            if let Some(form) =
                subschema_of(error, document).and_then(|it| it["description"].as_str()) =>
        {
            format!("a key has the wrong form ({})", form.trim_end_matches('.'))
        }
        _ => complaint.masked_with("the value").to_string(),
    };
    let limit = match kind {
        Kind::Required { property } => Some(property),
        _ => rule.get(kind.keyword()).filter(|limit| limit.is_number()),
    };
    let error = FieldError::new(at, cut(&message, MESSAGE_CHARS));
    vec![error.by_rule(kind.keyword(), limit.map(Json::of))]
}

/// The schema object whose keyword failed.
fn subschema_of<'a>(complaint: Complaint<'_>, document: &'a Value) -> Option<&'a Value> {
    let (parent, _keyword) = complaint.schema_path().as_str().rsplit_once('/')?;
    document.pointer(&percent_decode_str(parent).decode_utf8_lossy())
}

fn unknown_key(at: &Pointer, whole_key: &str, keyword: &str, rule: &Value) -> FieldError {
    const KEYS_COMPARED: usize = 1000;
    let key = cut(whole_key, KEY_CHARS);
    let known = rule["properties"].as_object().into_iter().flat_map(|known| known.keys());
    let nearest = (known.take(KEYS_COMPARED).map(|known| cut(known, KEY_CHARS)))
        .min_by_key(|known| strsim::osa_distance(known, key));
    let message = match nearest {
        Some(nearest) => format!("{key:?} is not a known key; the nearest is {nearest:?}"),
        None => format!("{key:?} is not a known key"),
    };
    FieldError::new(at.child(whole_key), message).by_rule(keyword, nearest.map(Json::string))
}

fn cut(text: &str, chars: usize) -> &str {
    text.char_indices().nth(chars).map_or(text, |(end, _)| &text[..end])
}
