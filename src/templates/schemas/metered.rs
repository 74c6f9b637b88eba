//! A config as the validator sees it: every look at it is paid for on the meter.
//!
//! Once there are enough complaints, objects and arrays look empty, so the validator soon returns
//! with what it has found. [`is_genuine`] tells those complaints from the ones that this causes.

use std::borrow::Cow;

use jsonschema::json::{Array, Json, Node, NodeIdentity, Object, SerdeJson, cmp, unique};
use jsonschema::{JsonType, ValidationError};
use serde_json::{Map, Number, Value};

use super::meter::{
    has_enough_complaints, spend, spend_on_complaint, spend_on_text, spend_to_enter,
};

/// The validator keeps a result under each identity that it asks for, so this bounds memory too.
const STEPS_PER_IDENTITY: usize = 32;
const BYTES_PER_COMPLAINT: usize = 512;
const BYTES_PER_STEP_OF_PATH: usize = 48;

pub(super) struct Metered;

/// A value, an object or an array.
#[derive(Clone, Copy)]
pub(super) struct Seen<T> {
    it: T,
    /// What a complaint takes to say where this is.
    path_bytes: usize,
}

impl<T> Seen<T> {
    pub fn root(it: T) -> Self {
        Self { it, path_bytes: 0 }
    }

    #[inline]
    fn look<U>(&self, at: impl FnOnce(&T) -> Option<U>) -> Option<Seen<U>> {
        spend_to_enter(1);
        at(&self.it).map(|it| Seen { it, path_bytes: self.path_bytes })
    }

    #[inline]
    fn child<'a>(&self, key: &str, it: &'a Value) -> Seen<&'a Value> {
        Seen { it, path_bytes: self.path_bytes + key.len() + BYTES_PER_STEP_OF_PATH }
    }
}

pub(super) fn is_genuine(complaint: &ValidationError<'_>) -> bool {
    **complaint.instance() != Value::Bool(false)
}

/// The steps that it takes to read all of `value` once.
pub(super) fn steps_to_read(value: &Value) -> usize {
    1 + match value {
        Value::Object(members) => members.values().map(steps_to_read).sum(),
        Value::Array(items) => items.iter().map(steps_to_read).sum(),
        Value::String(text) => text.len() / 16,
        _ => 0,
    }
}

impl Json for Metered {
    type Node<'a> = Seen<&'a Value>;
    type PreparedKey = String;
    type StringBuffer = ();

    const KEYS_PER_LOOKUP: usize = SerdeJson::KEYS_PER_LOOKUP;
    const ACYCLIC: bool = true;

    fn prepare_key(key: &str) -> String {
        key.to_owned()
    }

    fn with_string_node<T>(buffer: &mut (), text: &str, f: impl FnOnce(Seen<&Value>) -> T) -> T {
        SerdeJson::with_string_node(buffer, text, |it| f(Seen { it, path_bytes: text.len() }))
    }
}

impl<'a> Node<'a, Metered> for Seen<&'a Value> {
    type Object = Seen<&'a Map<String, Value>>;
    type Array = Seen<&'a [Value]>;
    type Number = &'a Number;

    fn as_object(&self) -> Option<Self::Object> {
        self.look(|it| Value::as_object(it))
    }

    fn as_array(&self) -> Option<Self::Array> {
        self.look(|it| Value::as_array(it).map(Vec::as_slice))
    }

    fn as_string(&self) -> Option<Cow<'a, str>> {
        spend(1);
        self.it.as_str().inspect(|text| spend_on_text(text)).map(Cow::Borrowed)
    }

    fn as_number(&self) -> Option<&'a Number> {
        spend(1);
        Value::as_number(self.it)
    }

    fn as_boolean(&self) -> Option<bool> {
        spend(1);
        self.it.as_bool()
    }

    fn is_null(&self) -> bool {
        self.json_type() == JsonType::Null
    }

    fn json_type(&self) -> JsonType {
        spend(1);
        Node::<SerdeJson>::json_type(&self.it)
    }

    fn string_length(&self) -> Option<u64> {
        spend(1 + self.it.as_str().map_or(0, |text| text.len() / 64));
        Node::<SerdeJson>::string_length(&self.it)
    }

    fn equals_value(&self, expected: &Value) -> bool {
        spend(steps_to_read(expected));
        cmp::equal(self.it, expected)
    }

    /// Only complaints ask for this. They would each copy the value, which no message shows.
    fn to_value(&self) -> Cow<'a, Value> {
        let is_genuine = !has_enough_complaints();
        let keys = Value::as_object(self.it).into_iter().flat_map(Map::keys);
        let listed_keys: usize = keys.map(|key| key.len() + size_of::<String>()).sum();
        spend_on_complaint(BYTES_PER_COMPLAINT + self.path_bytes + listed_keys);
        Cow::Owned(Value::Bool(is_genuine))
    }

    fn identity(&self) -> Option<NodeIdentity> {
        spend_to_enter(STEPS_PER_IDENTITY);
        Node::<SerdeJson>::identity(&self.it)
    }
}

impl<'a> Object<'a, Metered> for Seen<&'a Map<String, Value>> {
    type Node = Seen<&'a Value>;
    type MemberName = &'a str;
    type MembersIter = Seen<serde_json::map::Iter<'a>>;

    fn len(&self) -> usize {
        Map::len(self.it)
    }

    fn get(&self, key: &String) -> Option<Self::Node> {
        spend(1);
        let member = Object::<SerdeJson>::get(&self.it, key).filter(|_| !has_enough_complaints());
        member.map(|member| self.child(key, member))
    }

    fn members(&self) -> Self::MembersIter {
        Seen { it: self.it.iter(), path_bytes: self.path_bytes }
    }
}

impl<'a> Iterator for Seen<serde_json::map::Iter<'a>> {
    type Item = (&'a str, Seen<&'a Value>);

    fn next(&mut self) -> Option<Self::Item> {
        let (key, member) = self.it.next().filter(|_| !has_enough_complaints())?;
        spend_on_text(key);
        Some((key, self.child(key, member)))
    }
}

impl<'a> Array<'a, Metered> for Seen<&'a [Value]> {
    type Node = Seen<&'a Value>;
    type ElementsIter = Seen<std::slice::Iter<'a, Value>>;

    fn len(&self) -> usize {
        <[Value]>::len(self.it)
    }

    fn elements(&self) -> Self::ElementsIter {
        Seen { it: self.it.iter(), path_bytes: self.path_bytes }
    }

    fn is_unique(&self) -> bool {
        spend(self.it.iter().map(steps_to_read).sum());
        unique::is_unique(self.it)
    }
}

impl<'a> Iterator for Seen<std::slice::Iter<'a, Value>> {
    type Item = Seen<&'a Value>;

    fn next(&mut self) -> Option<Self::Item> {
        spend(1);
        let item = self.it.next().filter(|_| !has_enough_complaints())?;
        Some(self.child("", item))
    }
}
