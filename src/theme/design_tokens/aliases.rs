//! Follows `{a.b}` and `{"$ref": "#/a/b"}`. Nothing is copied, so no alias can grow a value.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::definitions::Definitions;
use super::error::{Flaw, MOST_STEPS};
use crate::merge::Pointer;

/// A token or a group, and the keys that lead into the token's value.
pub(super) struct Target {
    pub path: String,
    pub keys: Vec<String>,
}

impl Target {
    /// A `$ref` may name a file before its `#`. All files are one table, so that is not needed.
    pub fn of(value: &Value) -> Option<Self> {
        if let Some(text) = value.as_str() {
            let path = text.trim().strip_prefix('{')?.strip_suffix('}')?;
            return Some(Self { path: path.to_owned(), keys: Vec::new() });
        }
        let link = percent_decode_str(value["$ref"].as_str()?).decode_utf8_lossy();
        let pointer = Pointer::from_escaped(link.split_once('#').map_or(&*link, |(_, it)| it));
        let mut keys = pointer.keys().map(String::from);
        let names: Vec<String> = keys.by_ref().take_while(|key| key != "$value").collect();
        Some(Self { path: names.join("."), keys: keys.collect() })
    }
}

/// The way from one value to what it stands for.
pub(super) struct Trail<'d, 'a> {
    definitions: &'d Definitions<'a>,
    steps: Vec<&'d str>,
    /// Of the last token on the way that has one.
    pub kind: Option<&'a str>,
}

impl<'d, 'a> Trail<'d, 'a> {
    pub fn new(definitions: &'d Definitions<'a>) -> Self {
        Self { definitions, steps: Vec::new(), kind: None }
    }

    /// What is given is no alias, but may have some in it.
    pub fn follow(&mut self, value: &'a Value) -> Result<&'a Value, Flaw> {
        let Some(Target { path, keys }) = Target::of(value) else { return Ok(value) };
        let Some((known, token)) = self.definitions.tokens.get_key_value(&path) else {
            let is_group = self.definitions.inside(&path).next().is_some();
            return Err(if is_group { Flaw::Group(path) } else { Flaw::Missing(path) });
        };
        if self.steps.len() == MOST_STEPS {
            return Err(self.cycle().map_or(Flaw::LongChain, Flaw::Cycle));
        }
        self.steps.push(known);
        self.kind = token.kind.or(self.kind);
        let mut found = self.follow(token.value)?;
        for key in &keys {
            let item = key.parse().ok().and_then(|index: usize| found.get(index));
            let missing = || Flaw::Missing(format!("`{key}` in the value of {path}"));
            found = self.follow(found.get(key).or(item).ok_or_else(missing)?)?;
            // The token's type is not that of a part of it.
            self.kind = None;
        }
        Ok(found)
    }

    /// The files of the tokens on the way.
    pub fn files(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().map(|step| self.definitions.tokens[*step].file)
    }

    /// It is named from the same token wherever it was entered.
    fn cycle(&self) -> Option<String> {
        let (last, earlier) = self.steps.split_last()?;
        let mut cycle = earlier[earlier.iter().rposition(|step| step == last)?..].to_vec();
        let least = (0..cycle.len()).min_by_key(|index| cycle[*index])?;
        cycle.rotate_left(least);
        cycle.push(cycle[0]);
        Some(cycle.join(" → "))
    }
}
