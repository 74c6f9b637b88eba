//! RFC 6901 JSON Pointers that step through objects only, since an array is a single value.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pointer(String);

impl Pointer {
    pub fn root() -> Self {
        Self::default()
    }

    /// `text` must already be escaped, as in `/icons/a~1b`.
    pub fn from_escaped(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn child(&self, key: &str) -> Self {
        let mut text = String::with_capacity(self.0.len() + key.len() + 1);
        text.push_str(&self.0);
        text.push('/');
        if key.contains(['~', '/']) {
            text.push_str(&key.replace('~', "~0").replace('/', "~1"));
        } else {
            text.push_str(key);
        }
        Self(text)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = Cow<'_, str>> {
        let steps = self.0.strip_prefix('/').into_iter().flat_map(|rest| rest.split('/'));
        steps.map(|step| match step.contains('~') {
            true => step.replace("~1", "/").replace("~0", "~").into(),
            false => step.into(),
        })
    }

    /// The text of every place that contains this one and is not it, from the root down.
    pub fn ancestors(&self) -> impl Iterator<Item = &str> {
        self.0.match_indices('/').map(|(end, _)| &self.0[..end])
    }

    /// Whether it is the place `outer`, or lies inside it.
    pub fn is_within(&self, outer: &str) -> bool {
        self.0.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    pub fn get<'a>(&self, document: &'a Value) -> Option<&'a Value> {
        self.keys().try_fold(document, |value, key| value.as_object()?.get(key.as_ref()))
    }

    /// This place, or the array in `document` that it lies in.
    pub fn outside_arrays(&self, document: &Value) -> Self {
        let mut outside = Self::root();
        let mut value = Some(document);
        for key in self.keys() {
            if value.is_some_and(Value::is_array) {
                break;
            }
            value = value.and_then(|value| value.get(key.as_ref()));
            outside = outside.child(&key);
        }
        outside
    }

    /// The parent and the key. The root has neither.
    pub fn split_last(&self) -> Option<(Self, String)> {
        let (parent, _) = self.0.rsplit_once('/')?;
        Some((Self::from_escaped(parent), self.keys().next_back()?.into_owned()))
    }

    /// Sets the value here, making objects on the way. A key keeps its place.
    pub fn set(&self, document: &mut Value, value: Value) {
        let mut place = document;
        for key in self.keys() {
            if !place.is_object() {
                *place = Value::Object(serde_json::Map::new());
            }
            place = &mut place[key.as_ref()];
        }
        *place = value;
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<Pointer> for String {
    fn from(pointer: Pointer) -> Self {
        pointer.0
    }
}
