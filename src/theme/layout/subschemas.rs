//! All the parts of a JSON Schema that may apply to one value, and what they say together.

use std::collections::{BTreeSet, HashSet};
use std::ptr;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::node::{Fill, Kind};
use crate::merge::Pointer;

pub const COLOR_KEYWORD: &str = "x-css-color";
const FILLS_KEYWORD: &str = "x-text-on";
const ICON_KEYWORD: &str = "x-icon";
const MOST_FILLS: usize = 8;
/// Of a `$ref` or a fill. Each is read again for every field that shares it.
const LONGEST_PATH: usize = 256;

#[derive(Clone, Debug, thiserror::Error)]
pub enum BadLayout {
    #[error(
        "the reference {0} cannot be followed; write it as a short `$ref` to a part of the schema, such as \"#/$defs/seat\""
    )]
    Reference(Value),
    #[error(
        "{0:?} may be a colour or another text, so a value such as \"red\" has two meanings; give each its own key"
    )]
    Ambiguous(String),
    #[error(
        "`x-text-on` of {0:?} must stand on a colour, and list up to 8 fills, each a key beside it or a JSON Pointer, as in [\"background\", \"/colors/surface\"]"
    )]
    Fills(String),
    #[error("it has too many fields and alternatives to tell where its colours are; simplify it")]
    TooIntricate,
}

pub(super) struct Subschemas<'a>(Vec<&'a Value>);

impl<'a> Subschemas<'a> {
    /// `unread`, with all that they refer to and all their alternatives.
    pub fn of(mut unread: Vec<&'a Value>, document: &'a Value) -> Result<Self, BadLayout> {
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        unread.reverse();
        while let Some(schema) = unread.pop() {
            if !seen.insert(ptr::from_ref(schema)) {
                continue;
            }
            all.push(schema);
            for reference in each(schema, ["$ref", "$dynamicRef"]) {
                let pointer = path(reference).and_then(|text| text.strip_prefix('#'));
                let pointer = pointer.map(|text| percent_decode_str(text).decode_utf8_lossy());
                let target = pointer.and_then(|pointer| document.pointer(&pointer));
                unread.push(target.ok_or_else(|| BadLayout::Reference(reference.clone()))?);
            }
            unread.extend(each(schema, ["allOf", "anyOf", "oneOf"]).flat_map(items));
            unread.extend(each(schema, ["then", "else"]));
            unread.extend(values(&schema["dependentSchemas"]));
        }
        Ok(Self(all))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `name` is for errors.
    pub fn kind(&self, name: &str, document: &Value) -> Result<Kind, BadLayout> {
        let is_color = |schema: &Value| schema[COLOR_KEYWORD] == true;
        let is_other_text = |schema: &Value| {
            let narrowing = [COLOR_KEYWORD, "$ref", "allOf", "anyOf", "oneOf", "enum", "const"];
            schema["type"] == "string" && each(schema, narrowing).next().is_none()
        };
        let fills = self.0.iter().find_map(|schema| schema.get(FILLS_KEYWORD));
        let bad_fills = || BadLayout::Fills(name.to_owned());
        match self.any(is_color) {
            true if self.any(is_other_text) => Err(BadLayout::Ambiguous(name.to_owned())),
            true => {
                let fills = fills.map(|fills| read_fills(fills).ok_or_else(bad_fills));
                let is_icon = self.any(|schema| schema[ICON_KEYWORD] == true);
                Ok(Kind::Color { fills: fills.transpose()?, is_icon })
            }
            false if fills.is_some() => Err(bad_fills()),
            false if self.any(|it| ptr::eq(it, &document["$defs"]["asset"])) => Ok(Kind::File),
            false => Ok(Kind::Other),
        }
    }

    pub fn keys(&self) -> BTreeSet<&'a str> {
        let properties = self.0.iter().filter_map(|&schema| schema["properties"].as_object());
        properties.flat_map(|members| members.keys().map(String::as_str)).collect()
    }

    pub fn of_member(&self, key: &str) -> Vec<&'a Value> {
        let of = |&schema: &&'a Value| {
            schema["properties"].get(key).or_else(|| schema.get("additionalProperties"))
        };
        self.0.iter().filter_map(of).collect()
    }

    /// For a key that is not among [`Self::keys`]. `None` if there can be no such key. Patterns are
    /// not matched: each counts for all such keys.
    pub fn of_others(&self) -> Option<Vec<&'a Value>> {
        let of = |&schema: &&'a Value| {
            let rest = each(schema, ["additionalProperties", "unevaluatedProperties"]);
            rest.chain(values(&schema["patternProperties"]))
        };
        let (closed, open): (Vec<_>, Vec<_>) =
            self.0.iter().flat_map(of).partition(|schema| **schema == false);
        let is_object = |kind: &Value| kind == "object" || items(kind).any(|it| it == "object");
        let is_typed = self.any(|it| each(it, ["type", "enum", "const"]).next().is_some());
        let may_be_object = !is_typed || self.any(|schema| is_object(&schema["type"]));
        (may_be_object && (closed.is_empty() || !open.is_empty())).then_some(open)
    }

    pub fn of_items(&self) -> Vec<&'a Value> {
        let of = |&schema: &&'a Value| {
            let any = each(schema, ["items", "contains", "unevaluatedItems"]);
            any.chain(items(&schema["prefixItems"]))
        };
        self.0.iter().flat_map(of).collect()
    }

    fn any(&self, test: impl Fn(&Value) -> bool) -> bool {
        self.0.iter().any(|schema| test(schema))
    }
}

fn read_fills(list: &Value) -> Option<Vec<Fill>> {
    let fill = |text: &str| match text.starts_with('/') {
        true => Fill::Path(Pointer::from_escaped(text).keys().map(String::from).collect()),
        false => Fill::Sibling(text.to_owned()),
    };
    let list = list.as_array().filter(|list| list.len() <= MOST_FILLS)?;
    list.iter().map(|text| path(text).map(fill)).collect()
}

fn path(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| text.len() <= LONGEST_PATH)
}

fn each<'a, const N: usize>(
    schema: &'a Value,
    keywords: [&'static str; N],
) -> impl Iterator<Item = &'a Value> {
    keywords.into_iter().filter_map(|keyword| schema.get(keyword))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn values(object: &Value) -> impl Iterator<Item = &Value> {
    object.as_object().into_iter().flat_map(|members| members.values())
}
