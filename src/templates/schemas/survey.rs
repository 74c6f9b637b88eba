//! What in a schema can be costly, found before it is compiled.

use std::collections::HashSet;

use serde_json::Value;

use super::metered::steps_to_read;

const BYTES_PER_VALUE: usize = 144;

/// It errs on the costly side: a property called `not` counts as the keyword would.
#[derive(Default)]
pub(super) struct Survey<'a> {
    pub subschemas: usize,
    pub patterns: HashSet<&'a str>,
    /// The most that a complaint copies: a `not`, a pattern or the name of a required key.
    pub copied_bytes: usize,
}

/// About what `value` takes in memory.
pub(super) fn tree_bytes(value: &Value) -> usize {
    steps_to_read(value) * BYTES_PER_VALUE
}

impl<'a> Survey<'a> {
    pub fn of(document: &'a Value) -> Self {
        let mut survey = Self::default();
        survey.visit("", document);
        survey
    }

    fn visit(&mut self, keyword: &str, value: &'a Value) {
        self.subschemas += usize::from(value.is_object());
        match (keyword, value) {
            ("pattern", Value::String(pattern)) => self.patterns.extend([pattern.as_str()]),
            ("patternProperties", Value::Object(by_pattern)) => {
                self.patterns.extend(by_pattern.keys().map(String::as_str));
            }
            ("not", _) => self.copied_bytes = self.copied_bytes.max(tree_bytes(value)),
            _ => {}
        }
        match value {
            Value::Object(members) => members.iter().for_each(|(key, it)| self.visit(key, it)),
            Value::Array(items) => items.iter().for_each(|item| self.visit("", item)),
            Value::String(text) => self.copied_bytes = self.copied_bytes.max(text.len()),
            _ => {}
        }
    }

    /// Looking around and referring back need an engine that tries each start in turn.
    pub fn rereads_text(&self) -> bool {
        let backtracks = ["(?=", "(?!", "(?<=", "(?<!", r"\1", r"\k<"];
        let mut unanchored = self.patterns.iter().filter(|pattern| !pattern.starts_with('^'));
        unanchored.any(|pattern| backtracks.iter().any(|syntax| pattern.contains(syntax)))
    }
}
