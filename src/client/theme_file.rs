//! Changes the values in a saved `theme.json`, and leaves its comments, line ends, indentation and
//! encoding as they are.

use std::collections::HashMap;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Map, Value};

/// `saved` holds `old`. A key of the file that neither config has, as `$schema`, stays.
pub fn rewritten(saved: &[u8], old: &Value, new: &Value) -> Result<Vec<u8>> {
    let (text, ..) = UTF_8.decode(saved);
    let root = CstRootNode::parse(&text, &ParseOptions::default())?;
    if !edit(&root.value().context("it is empty")?, old, new) {
        root.set_value(input(new));
    }
    let text = root.to_string();
    let Some((encoding, mark)) = Encoding::for_bom(saved) else { return Ok(text.into()) };
    let mut bytes = saved[..mark].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.bytes());
    }
    Ok(bytes)
}

/// False if `node` must be replaced as a whole.
fn edit(node: &CstNode, old: &Value, new: &Value) -> bool {
    match (old, new, node.as_object(), node.as_array()) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new), Some(object), _) => {
            edit_members(&object, old, new)
        }
        (Value::Array(old), Value::Array(new), _, Some(array)) => {
            // Items that stay at the end keep their comments when others come or go before them.
            let is_same = |(old, new): &(&Value, &Value)| old == new;
            let tail = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
            let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
            for (index, (item, old)) in array.elements().into_iter().zip(old).enumerate() {
                match new.get(index) {
                    Some(new) if edit(&item, old, new) => {}
                    Some(new) => replace(item, input(new)),
                    None => item.remove(),
                }
            }
            for (index, item) in new.iter().enumerate().skip(old.len()) {
                array.insert(index, input(item));
            }
        }
        _ => return false,
    }
    true
}

fn edit_members(object: &CstObject, old: &Map<String, Value>, new: &Map<String, Value>) {
    let named = object.properties().into_iter().filter_map(|it| Some((it.decoded_name()?, it)));
    let mut saved: HashMap<String, _> = named.collect();
    for (key, value) in new {
        let Some(member) = saved.remove(key) else {
            object.append(key, input(value));
            continue;
        };
        let before = member.value().zip(old.get(key));
        if !before.is_some_and(|(node, old)| edit(&node, old, value)) {
            member.set_value(input(value));
        }
    }
    old.keys().filter_map(|key| saved.remove(key)).for_each(|member| member.remove());
}

fn replace(item: CstNode, value: CstInputValue) {
    use jsonc_parser::cst::{CstContainerNode as Container, CstLeafNode as Leaf};
    match item {
        CstNode::Container(Container::Object(node)) => node.replace_with(value),
        CstNode::Container(Container::Array(node)) => node.replace_with(value),
        CstNode::Leaf(Leaf::StringLit(node)) => node.replace_with(value),
        CstNode::Leaf(Leaf::NumberLit(node)) => node.replace_with(value),
        CstNode::Leaf(Leaf::BooleanLit(node)) => node.replace_with(value),
        CstNode::Leaf(Leaf::NullKeyword(node)) => node.replace_with(value),
        // JSON has no other values.
        _ => None,
    };
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(members) => {
            CstInputValue::Object(members.iter().map(|(k, v)| (k.clone(), input(v))).collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::model::{json, theme_file::as_plain_json};

    fn read(saved: &[u8]) -> Value {
        json::parse("It", &as_plain_json(saved)).unwrap()
    }

    #[test]
    fn only_what_changed_is_rewritten_in_any_encoding() {
        let before = "\u{feff}// 夜\r\n{\r\n\t\"a\": 1.50, // brand\r\n\t\"gone\": 1,\r\n\t\"stops\": [\r\n\t\t1,\r\n\t\t2, // last\r\n\t],\r\n\t\"b\": \"x\", /* why */\r\n}\r\n";
        let after = "\u{feff}// 夜\r\n{\r\n\t\"a\": 1.50, // brand\r\n\t\"stops\": [\r\n\t\t2, // last\r\n\t],\r\n\t\"b\": \"y\", /* why */\r\n\t\"c\": true,\r\n}\r\n";
        let new = json!({"a": 1.5, "stops": [2], "b": "y", "c": true});
        let savers: [fn(&str) -> Vec<u8>; 3] = [
            |text| text.into(),
            |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for save in savers {
            let written = rewritten(&save(before), &read(&save(before)), &new).unwrap();
            assert_eq!(UTF_8.decode(&written).0, after[3..]);
            assert_eq!(written, save(after));
        }
    }

    fn values() -> impl Strategy<Value = Value> {
        let text = || "[a\"\\\\\n夜]{0,2}";
        let scalars = prop::sample::select(vec![json!(null), json!(true), json!(-1), json!(1e300)]);
        prop_oneof![scalars, text().prop_map(Value::from)].prop_recursive(3, 24, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((text(), inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_file_then_holds_the_new_config(old in values(), new in values()) {
            let (old, new) = (json!({"a": old}), json!({"a": new}));
            for saved in [old.to_string(), format!("{old:#}").replace('\n', " // note\n")] {
                prop_assert_eq!(&read(&rewritten(saved.as_bytes(), &old, &new).unwrap()), &new);
            }
        }
    }
}
