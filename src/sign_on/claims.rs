//! Reads a name and groups from what the provider says of a person.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Claims by name, since the settings choose which ones count.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub(super) struct Claims(Map<String, Value>);

impl openidconnect::AdditionalClaims for Claims {}

impl Claims {
    /// Standard claims and others alike.
    pub fn of(verified: &impl Serialize) -> Self {
        serde_json::to_value(verified).and_then(serde_json::from_value).unwrap_or_default()
    }

    /// Adds the claims that are missing here.
    pub fn fill_from(&mut self, other: Self) {
        for (name, value) in other.0 {
            if self.get(&name).is_none() {
                self.0.insert(name, value);
            }
        }
    }

    /// A name may have dots of its own, as a URL has. Failing that, they lead into objects.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let nested = || {
            let (first, rest) = name.split_once('.')?;
            rest.split('.').try_fold(self.0.get(first)?, Value::get)
        };
        self.0.get(name).or_else(nested).filter(|value| !value.is_null())
    }

    /// A string is one group, whatever is in it.
    pub fn groups(&self, claim: &str) -> Vec<&str> {
        match self.get(claim) {
            Some(Value::Array(groups)) => groups.iter().filter_map(Value::as_str).collect(),
            other => other.and_then(Value::as_str).into_iter().collect(),
        }
    }

    pub fn name(&self, claim: &str) -> &str {
        let text = |claim| self.get(claim)?.as_str().filter(|text| !text.trim().is_empty());
        [claim, "email", "name", "sub"].into_iter().find_map(text).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn groups_are_found_in_each_shape_that_providers_give_them() {
        let claims = Claims::of(&json!({
            "list": ["a", 7, "b"],
            "one": "CN=Design, OU=Groups",
            "https://example.com/groups": ["c"],
            "realm_access": {"roles": ["d"]},
            "object": {"a": true},
        }));
        for (claim, groups) in [
            ("list", &["a", "b"][..]),
            ("one", &["CN=Design, OU=Groups"]),
            ("https://example.com/groups", &["c"]),
            ("realm_access.roles", &["d"]),
            ("object", &[]),
            ("missing", &[]),
        ] {
            assert_eq!(claims.groups(claim), groups, "{claim}");
        }
    }
}
