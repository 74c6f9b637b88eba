//! One compiled JSON Schema, and its complaints put so that an operator can act on them.

use jsonschema::error::ValidationErrorKind;
use jsonschema::{ValidationError, Validator};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::merge::Pointer;
use crate::model::{Code, FieldError, Result};
use crate::templates::rules::MAX_FIELD_ERRORS;

pub struct Schema {
    pub document: Value,
    validator: Validator,
}

impl Schema {
    /// A `$ref` may point only inside the document: nothing is fetched.
    pub fn compile(document: Value) -> Result<Self> {
        let validator = jsonschema::options().offline().build(&document).map_err(|error| {
            Code::InvalidSchema.because(format!(
                "This is not a usable JSON Schema at {:?}: {}. A `$ref` may point only inside the schema.",
                error.instance_path().as_str(),
                error.masked()
            ))
        })?;
        Ok(Self { document, validator })
    }

    pub fn errors(&self, config: &Value) -> Vec<FieldError> {
        if self.validator.is_valid(config) {
            return Vec::new();
        }
        let errors = self.validator.iter_errors(config);
        errors.flat_map(|error| self.explain(&error)).take(MAX_FIELD_ERRORS).collect()
    }

    fn explain(&self, error: &ValidationError<'_>) -> Vec<FieldError> {
        let at = Pointer::from_escaped(error.instance_path().as_str());
        let rule = self.subschema_of(error);
        if let ValidationErrorKind::AdditionalProperties { unexpected } = error.kind() {
            let unknown = |key: &String| FieldError {
                path: at.child(key).into(),
                message: unknown_key(key, rule),
            };
            return unexpected.iter().take(MAX_FIELD_ERRORS).map(unknown).collect();
        }
        let message = match (error.kind(), rule.and_then(|rule| rule["description"].as_str())) {
            // A description says more to an operator than a regular expression does.
            (ValidationErrorKind::Pattern { .. }, Some(description)) => {
                format!("the value has the wrong form ({})", description.trim_end_matches('.'))
            }
            _ => error.masked_with("the value").to_string(),
        };
        vec![FieldError { path: at.into(), message }]
    }

    /// The schema object whose keyword failed.
    fn subschema_of(&self, error: &ValidationError<'_>) -> Option<&Value> {
        let (parent, _keyword) = error.schema_path().as_str().rsplit_once('/')?;
        self.document.pointer(&percent_decode_str(parent).decode_utf8_lossy())
    }
}

fn unknown_key(key: &str, rule: Option<&Value>) -> String {
    let key: String = key.chars().take(100).collect();
    let known = rule
        .and_then(|rule| rule["properties"].as_object())
        .into_iter()
        .flat_map(|known| known.keys());
    match known.min_by_key(|known| strsim::damerau_levenshtein(known, &key)) {
        Some(nearest) => format!("{key:?} is not a known key; the nearest is {nearest:?}"),
        None => format!("{key:?} is not a known key"),
    }
}
