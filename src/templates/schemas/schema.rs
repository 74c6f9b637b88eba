//! One compiled JSON Schema. Checking a config takes bounded time and memory, whatever the two hold.

use std::collections::HashSet;

use jsonschema::{PatternOptions, ValidationError, Validator};
use serde_json::{Value, json};

use super::css_color::CssColor;
use super::explain::explain;
use super::meter::{self, Allowance};
use super::metered::{Metered, Seen, steps_to_read};
use super::survey::{Survey, tree_bytes};
use crate::merge::Change;
use crate::model::{Code, FieldError, Problem};
use crate::templates::rules::MAX_FIELD_ERRORS;
use crate::theme::{
    COLOR_KEYWORD, EXTENDS_KEYWORD, Layout, concerns_only_itself, customizable_errors, references,
};

/// A check may take this many steps, and as many again as it takes to read the config so often.
const BASE_STEPS: usize = 10_000_000;
const READINGS: usize = 200;
const MOST_STEPS: usize = 50_000_000;

/// A pattern of ten characters can compile to megabytes. The engine says only whether each fits in
/// a size, so these are tried in turn.
const PATTERN_BYTES: [usize; 4] = [8 << 10, 128 << 10, 1 << 20, LARGEST_PATTERN_BYTES];
const LARGEST_PATTERN_BYTES: usize = 10 << 20;
const ALL_PATTERNS_BYTES: usize = 32 << 20;
/// A pattern's fastest matcher is not used unless it may grow to about this.
const MATCHER_BYTES: usize = 256 << 10;
/// The estimate is a ceiling, and must not keep a schema out of the cache: each edit would compile it.
const HEAVIEST: usize = 12 << 20;

#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "This is not a usable JSON Schema at {path:?}: {reason}. A `$ref` may point only inside the schema, and its patterns may compile to 32 MiB in all."
)]
pub struct Unusable {
    path: String,
    reason: String,
}

impl From<Unusable> for Problem {
    fn from(error: Unusable) -> Self {
        Code::InvalidSchema.because(error.to_string())
    }
}

pub struct Schema {
    /// With `chat-room` in it, if it extends that.
    pub document: Value,
    /// Set if it is or extends `chat-room`.
    pub layout: Option<Layout>,
    /// About the memory that it takes.
    pub bytes: usize,
    /// Whether it is known to have no rule that ties an object's members together, as `oneOf`
    /// would, outside the sections that are about the theme.
    pub has_independent_fields: bool,
    validator: Validator<Metered>,
    allowance: Allowance,
}

impl Schema {
    /// A `$ref` may point only inside the document: nothing is fetched.
    pub fn compile(document: Value, layout: Option<Layout>) -> Result<Self, Unusable> {
        let build = |pattern, matcher| build(&document, layout.is_some(), pattern, matcher);
        let survey = Survey::of(&document);
        let patterns = survey.patterns.len();
        let room = ALL_PATTERNS_BYTES / patterns.max(1);
        let evenly = |bytes: usize| {
            let built = build(bytes.min(room), bytes.max(MATCHER_BYTES).min(room));
            built.map(|validator| (validator, bytes.min(room) * patterns))
        };
        let [smallest, larger @ ..] = PATTERN_BYTES;
        let built = larger
            .into_iter()
            .fold(evenly(smallest), |built, bytes| built.or_else(|_| evenly(bytes)));
        // One large pattern among many small ones needs more than an even part.
        let built = built.or_else(|error| match bytes_of_all(&survey.patterns) {
            Some(bytes) => {
                let built = build(LARGEST_PATTERN_BYTES, room.min(LARGEST_PATTERN_BYTES));
                built.map(|validator| (validator, bytes))
            }
            None => Err(error),
        });
        let (validator, pattern_bytes) = built.map_err(|error| Unusable {
            path: error.instance_path().as_str().to_owned(),
            reason: error.masked().to_string(),
        })?;
        let allowance = Allowance {
            steps: BASE_STEPS,
            subschemas: survey.subschemas,
            bytes_per_complaint: survey.copied_bytes,
            rereads_text: survey.rereads_text(),
        };
        let layout_bytes = layout.as_ref().map_or(0, |layout| layout.bytes);
        let bytes = (2 * tree_bytes(&document) + pattern_bytes + layout_bytes).min(HEAVIEST);
        Ok(Self { document, layout, bytes, validator, allowance, has_independent_fields: false })
    }

    pub fn with_independent_fields(self) -> Self {
        Self { has_independent_fields: true, ..self }
    }

    /// Whether it is or extends `chat-room`: its templates then have slots, references, units in
    /// their stylesheets, and texts to check.
    pub fn is_chat_room(&self) -> bool {
        self.layout.is_some()
    }

    /// Whether it extends `chat-room`, and so can change while it resolves older revisions.
    pub fn is_extension(&self) -> bool {
        self.is_chat_room() && self.document.get(EXTENDS_KEYWORD).is_some()
    }

    /// Makes the colours of `config` what apps get. It changes nothing unless [`Self::is_chat_room`].
    pub fn resolve_colors(&self, config: &mut Value) {
        if let Some(layout) = &self.layout {
            references::resolve(layout, config);
        }
    }

    /// Empty only if `config` is valid. One that is too costly to check is not.
    pub fn errors(&self, config: &Value) -> Vec<FieldError> {
        let errors = self.errors_of_form(config);
        if errors.is_empty() { self.errors_of_references(config) } else { errors }
    }

    /// Those that [`Self::errors`] gives only once the config has the schema's form.
    pub fn errors_of_references(&self, config: &Value) -> Vec<FieldError> {
        let Some(layout) = &self.layout else { return Vec::new() };
        let mut errors = references::errors(layout, config);
        errors.extend(customizable_errors(layout, config));
        errors.truncate(MAX_FIELD_ERRORS);
        errors
    }

    /// Whether a valid config is sure to be so after `changes`. `new_values` has only what they set.
    pub fn stays_valid(&self, changes: &[Change], new_values: &Value) -> bool {
        let is_local = |layout| changes.iter().all(|change| concerns_only_itself(layout, change));
        self.has_independent_fields
            && self.layout.as_ref().is_none_or(is_local)
            && self.errors_of_form(new_values).is_empty()
    }

    fn errors_of_form(&self, config: &Value) -> Vec<FieldError> {
        let steps = (self.allowance.steps + READINGS * steps_to_read(config)).min(MOST_STEPS);
        let (allowance, config) = (Allowance { steps, ..self.allowance }, Seen::root(config));
        // A config that has begun to look empty must never pass.
        let is_valid = || self.validator.is_valid(config) && !meter::has_enough_complaints();
        let whole = match meter::within(allowance, is_valid) {
            Ok(true) => return Vec::new(),
            Ok(false) => "does not fit the schema, in too many ways to list",
            Err(meter::Exhausted) => {
                let message = "is over the limit on the work of one check; shorten long texts, or have an admin simplify the schema";
                return vec![FieldError::new("", message)];
            }
        };
        let complain = || self.validator.iter_errors(config).collect::<Vec<_>>();
        let errors =
            explain(&self.document, &meter::within(allowance, complain).unwrap_or_default());
        if errors.is_empty() { vec![FieldError::new("", whole)] } else { errors }
    }
}

fn build(
    document: &Value,
    is_chat_room: bool,
    bytes_per_pattern: usize,
    bytes_per_matcher: usize,
) -> Result<Validator<Metered>, ValidationError<'static>> {
    let engine = PatternOptions::fancy_regex().size_limit(bytes_per_pattern);
    let engine = engine.dfa_size_limit(bytes_per_matcher);
    let options = jsonschema::options_for::<Metered>().offline().with_pattern_options(engine);
    let options = options.with_keyword(COLOR_KEYWORD, move |_, setting, _| {
        Ok(Box::new(CssColor { is_asked: *setting == true, is_chat_room }))
    });
    options.build(document)
}

/// Measures each pattern alone, to the next power of two. `None` as soon as they are too large.
fn bytes_of_all(patterns: &HashSet<&str>) -> Option<usize> {
    patterns.iter().try_fold(0, |total, pattern| {
        let alone = json!({"pattern": pattern});
        let mut sizes = (10..=LARGEST_PATTERN_BYTES.ilog2()).map(|power| 1 << power);
        let bytes = sizes.find(|bytes| build(&alone, false, *bytes, 0).is_ok());
        Some(total + bytes.unwrap_or(LARGEST_PATTERN_BYTES)).filter(|it| *it <= ALL_PATTERNS_BYTES)
    })
}
