use serde_json::{Map, Value, json};

use super::{BadLayout, Layout};
use crate::theme::{compose, customizable_errors, fields, references};

fn with_section(section: Value, definitions: Value) -> Result<Layout, BadLayout> {
    let own =
        json!({"x-extends": "chat-room", "properties": {"own": section}, "$defs": definitions});
    Layout::of(&compose(&own).unwrap().unwrap())
}

#[test]
fn colours_are_found_however_a_schema_leads_to_them() {
    let color = json!({"$ref": "#/$defs/color"});
    let tree = json!({"a tree": {"properties": {"a": color, "b": {"$ref": "#/$defs/a%20tree"}}}});
    for (section, value, path) in [
        (json!({"allOf": [color]}), json!("red"), ""),
        (json!({"anyOf": [{"const": "none"}, color]}), json!("red"), ""),
        (json!({"oneOf": [{"type": "null"}, {"items": color}]}), json!(["red"]), "/0"),
        (json!({"patternProperties": {"^a": color}}), json!({"ab": "red"}), "/ab"),
        (json!({"if": true, "then": {"properties": {"a": color}}}), json!({"a": "red"}), "/a"),
        (json!({"$ref": "#/$defs/a%20tree"}), json!({"b": {"b": {"a": "red"}}}), "/b/b/a"),
        (
            json!({"$ref": "#/$defs/bar", "properties": {"text": {"title": "Label"}}}),
            json!({"text": "red"}),
            "/text",
        ),
    ] {
        let layout = with_section(section, tree.clone()).unwrap();
        let found = fields::colors(&layout, &json!({"own": value, "dark": {"own": value}}));
        let found: Vec<String> = found.into_iter().map(String::from).collect();
        assert_eq!(found, [format!("/own{path}"), format!("/dark/own{path}")]);
    }
}

#[test]
fn dark_gains_a_whole_list_with_all_that_is_no_colour() {
    let fill = json!({"anyOf": [{"const": "none"}, {"$ref": "#/$defs/color"}]});
    let layout = with_section(json!({"items": {"properties": {"fill": fill}}}), json!({})).unwrap();
    let seats = |fill: &str| json!([{"fill": fill, "at": [1, {"y": 2}]}, {"fill": "none"}]);
    let mut config = json!({
        "colors": {"accent": "#000"},
        "own": seats("{colors.accent}"),
        "dark": {"colors": {"accent": "#FFF"}},
    });
    references::resolve(&layout, &mut config);
    assert_eq!([&config["own"], &config["dark"]["own"]], [&seats("#000"), &seats("#FFF")]);
}

#[test]
fn alternatives_that_multiply_are_refused() {
    let step = |n: usize| json!({"$ref": format!("#/$defs/{n}")});
    let either =
        |n: usize| (n.to_string(), json!({"properties": {"a": step(n + 1), "b": step(n + 1)}}));
    let mut steps: Map<_, _> = (1..40).map(either).collect();
    steps.insert("40".into(), json!({}));
    steps.insert(
        "0".into(),
        json!({"properties": {"a": {"anyOf": [step(0), step(1)]}, "b": step(0)}}),
    );
    assert!(matches!(with_section(step(0), steps.into()), Err(BadLayout::TooIntricate)));
}

#[test]
fn a_room_is_offered_only_what_the_schema_can_have() {
    let is_taken = |pointer: &&str| {
        customizable_errors(&Layout::chat_room(), &json!({"customizable": [pointer]})).is_empty()
    };
    let good = ["/dark", "/dark/colors/accent", "/icons/a~1b", "/tokens/a/b", "/extensions/a/b"];
    assert!(good.iter().all(is_taken));
    let bad = [
        "/",
        "/colours",
        "/colors/accent/a",
        "/background/fit/a",
        "/background/gradient/colors/0",
        "/dark/listing",
        "/listing/name",
        "/customizable",
    ];
    assert_eq!(bad.into_iter().find(is_taken), None);
}
