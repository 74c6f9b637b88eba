//! Builds JSON trees that keep every key, and no spare room.
//!
//! serde_json leaves room for four items in each array and three members in each object, so a
//! text of tiny containers parses to 140 times its size. These trees stay within 40 times.

use std::fmt;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::map::Entry;
use serde_json::{Map, Value};

/// serde_json gives keys that start with this a meaning of its own, and could not read them back.
pub(super) const RESERVED_KEY: &str = "$serde_json::private";

/// Refuses a repeated key, of which serde_json would keep only the last.
pub fn parse(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text).map(|Tree(value)| value)
}

/// `Value::clone` would leave the spare room again.
pub fn copy(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(copy).collect(),
        Value::Object(members) => {
            let mut object = Map::with_capacity(members.len());
            for (key, member) in members {
                object.insert(key.clone(), copy(member));
            }
            object.into()
        }
        scalar => scalar.clone(),
    }
}

struct Tree(Value);

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TreeVisitor).map(Self)
    }
}

struct TreeVisitor;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        })*
    };
}

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut array = Vec::new();
        while let Some(Tree(item)) = items.next_element()? {
            // The allocator does not shrink a small block by half or less.
            if array.len() < 4 {
                array.reserve_exact(1);
            }
            array.push(item);
        }
        array.shrink_to_fit();
        Ok(array.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = members.next_key::<String>()? {
            if key.starts_with(RESERVED_KEY) {
                return Err(de::Error::custom(format!("the key {key:?} is reserved")));
            }
            if object.is_empty() {
                object = Map::with_capacity(1);
            }
            match object.entry(key) {
                Entry::Vacant(place) => place.insert(members.next_value::<Tree>()?.0),
                Entry::Occupied(first) => {
                    let key = first.key();
                    return Err(de::Error::custom(format!("the key {key:?} is given twice")));
                }
            };
        }
        Ok(object.into())
    }
}
