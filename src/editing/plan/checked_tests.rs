//! Small changes to a checked theme, against the same changes with every check.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::tests::{facts, head, pending, planned};
use super::{Checked, Facts, Head, Verdict};
use crate::merge::tests::seeded;
use crate::merge::{Patch, Pointer};
use crate::model::Config;
use crate::templates::schemas::Schema;
use crate::theme::{CHAT_ROOM, CHAT_ROOM_SCHEMA};

fn chat_room() -> Facts {
    Facts { schema: Schema::built_in(CHAT_ROOM).unwrap().unwrap(), ..facts() }
}

/// The config's next text, or the refusal.
fn edit(head: &mut Head, facts: &Facts, patch: &Patch) -> Result<String, String> {
    let mut plan = planned(head, facts, &[pending(head, head.revision(), patch)]);
    head.advance(plan.head, plan.checked, plan.changes);
    match plan.verdicts.remove(0) {
        Verdict::Done(edited) => Ok(edited.config.as_str().to_owned()),
        other => Err(format!("{other:?}")),
    }
}

#[test]
fn a_small_change_is_judged_as_if_the_whole_theme_were_checked() {
    let paths = vec![
        "/header/background",
        "/header/text",
        "/background/color",
        "/background/blur",
        "/dark/header/background",
        "/tokens/a",
        "/tokens",
        "/customizable",
        "/extensions/a",
        "/unknown",
    ];
    let values = json!([
        "#000", "red", "#FFFFFF80", "auto", "{header.text}", "{tokens.a}", "no colour", 5, 500, null,
        ["/nothing"], {"a": "teal"}
    ]);
    let patch =
        (prop::sample::select(paths), prop::sample::select(values.as_array().unwrap().clone()));
    let facts = chat_room();
    proptest!(seeded(150), |(patches in prop::collection::vec(patch, 20))| {
        let mut quick = head(&json!({
            "header": {"background": "#111", "text": "auto"},
            "background": {"color": "{header.text}"},
        }));
        for (path, value) in patches {
            let mut patch = json!({});
            Pointer::from_escaped(path).set(&mut patch, value);
            let (patch, mut thorough) = (Patch::Merge(patch), Head::new(quick.stored.clone()));
            prop_assert_eq!(edit(&mut quick, &facts, &patch), edit(&mut thorough, &facts, &patch));
        }
    });
}

#[test]
fn a_small_change_parses_nothing_else_and_keeps_to_the_limits() {
    let (mut facts, mut head) = (chat_room(), head(&json!({})));
    let text = |accent: &str, more: &str| {
        let unparsable = r#""tokens":{"twice":1,"twice":2}"#;
        format!(r#"{{{unparsable},"colors":{{"accent":"{accent}"}},"extensions":{{{more}}}}}"#)
    };
    (head.stored.config, head.checked) =
        (Config::from_stored(text("red", "")), Some(Checked::new(0)));
    let steps = json!([{"op": "replace", "path": "/colors/accent", "value": "teal"}]);
    assert_eq!(edit(&mut head, &facts, &Patch::steps(steps).unwrap()), Ok(text("teal", "")));
    let add = |key: &str| Patch::Merge(json!({"extensions": {key: 1}}));
    assert_eq!(edit(&mut head, &facts, &add("a")), Ok(text("teal", r#""a":1"#)));

    let mut head = super::tests::head(&json!({}));
    facts.limits.config.bytes = 30;
    let accepted = ["a", "b", "c"].map(|key| edit(&mut head, &facts, &add(key)).is_ok());
    assert_eq!(accepted, [true, true, false]);
}

#[test]
fn no_rule_of_chat_room_ties_two_fields_together() {
    fn check(schema: &Value) {
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            match keyword.as_str() {
                "properties" | "$defs" => value.as_object().unwrap().values().for_each(check),
                "additionalProperties" => check(value),
                "enum" => assert!(value.as_array().unwrap().iter().all(Value::is_string)),
                // About one name, text, number or array, which is changed as a whole.
                "propertyNames" | "pattern" | "format" | "minimum" | "maximum" | "items"
                | "minItems" | "maxItems" | "uniqueItems" => {}
                "$schema" | "$ref" | "type" | "title" | "description" => {}
                other => assert!(other.starts_with("x-"), "{other}"),
            }
        }
    }
    let mut schema: Value = serde_json::from_str(CHAT_ROOM_SCHEMA).unwrap();
    schema["properties"]["listing"].take();
    check(&schema);
}
