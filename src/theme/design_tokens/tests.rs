use serde_json::{Value, json};

use super::color::to_object;
use super::names::Names;
use super::*;
use crate::merge::Pointer;
use crate::model::WarningRule;
use crate::theme::color::Color;

fn reading(files: Value) -> Reading {
    let source = |(name, document): (&String, &Value)| Source {
        path: format!("{name}.tokens.json").parse().unwrap(),
        document: document.clone(),
    };
    read(&Vec::from_iter(files.as_object().unwrap().iter().map(source)))
}

fn config_of(files: Value) -> Value {
    let (Reading { tokens, faults, .. }, mut config) = (reading(files), json!({}));
    assert_eq!(faults, []);
    let stored = tokens.into_iter().filter(|token| !token.is_as_in_light);
    stored.for_each(|token| token.field.set(&mut config, token.color.into()));
    config
}

fn color(value: impl Into<Value>) -> Value {
    json!({"$type": "color", "$value": value.into()})
}

#[test]
fn each_form_of_a_colour_is_read() {
    let object = |space, components| json!({"colorSpace": space, "components": components});
    for (value, wanted) in [
        (json!(" rgba(1, 2, 3, .5) "), "rgba(1, 2, 3, .5)"),
        (object("srgb", json!([1, 0.5, 1e-9])), "#FF8000"),
        (object("hsl", json!(["none", 0, 100])), "#FFFFFF"),
        (object("hsl", json!([330, 100, 50])), "#FF0080"),
        (object("oklch", json!([0.7016, 0.3225, 328.363])), "#FF00FF"),
        (object("display-p3", json!([0.9175, 0.2003, 0.1386])), "#FF0000"),
        (
            json!({"colorSpace": "srgb", "components": [0, 0, 0], "alpha": 0.2, "hex": "#FFF"}),
            "#00000033",
        ),
        (json!({"colorSpace": "cmyk", "alpha": 0, "hex": "#123456"}), "#12345600"),
    ] {
        assert_eq!(config_of(json!({"f": {"a": color(value)}}))["tokens"]["a"], wanted);
    }
    for byte in 0..=255 {
        let written = Color([byte, 255 - byte, 0, byte]);
        let config = config_of(json!({"f": {"a": {"$value": to_object(written)}}}));
        assert_eq!(config["tokens"]["a"], written.to_string());
    }
}

#[test]
fn aliases_and_groups_work_across_files() {
    let blue = json!({"colorSpace": "srgb", "components": [0, 0, 1]});
    let part = json!({"$ref": "#/base/sky%20blue/$value/components/2"});
    let config = config_of(json!({
        "a": {
            "loud": {"$extends": "{button}", "fill": {"$value": "red"}},
            "button": {"$extends": "{base.tone}", "fill": {"$value": "{base.sky blue}"}},
            "copy": {"$ref": "b.tokens.json#/base/tone"},
            "same": {"$ref": "#/base/tone/$root"},
            "mixed": color(json!({"colorSpace": "srgb", "components": [part, 0, part]})),
            "inherited": {"$value": "{loud.weak}"},
        },
        "b": {"base": {"$type": "color", "sky blue": {"$value": blue},
            "tone": {"$root": {"$value": "teal"}, "weak": {"$value": "#EEE"}}}},
    }));
    let tone = json!({"$root": "teal", "weak": "#EEE"});
    let with_fill = |fill| json!({"$root": "teal", "weak": "#EEE", "fill": fill});
    let wanted = json!({
        "loud": with_fill("red"), "button": with_fill("#0000FF"), "copy": tone, "same": "teal",
        "mixed": "#FF00FF", "inherited": "#EEE", "base": {"sky blue": "#0000FF", "tone": tone},
    });
    assert_eq!(config, json!({"tokens": wanted}));
}

#[test]
fn a_dark_file_sets_only_what_differs_and_what_follows_from_it() {
    let config = config_of(json!({
        "Mode 2": {"$extensions": {"com.figma.modeName": "Dark"},
            "ink": color("#FFF"), "red": color("red"), "glow": color("#0F0")},
        "Mode 1": {"ink": color("#000"), "red": color("#F00")},
        "darkroom": {"text": color("{ink}"), "red": color("#FF0000")},
    }));
    let light = json!({"ink": "#000", "red": "#F00", "text": "#000", "glow": "#0F0"});
    assert_eq!(
        config,
        json!({"tokens": light, "dark": {"tokens": {"ink": "#FFF", "text": "#FFF"}}})
    );
}

#[test]
fn what_is_not_read_is_warned_of_once_for_each_file() {
    let Reading { warnings, faults, tokens } = reading(json!({
        "a": {"w": {"$value": "black"}, "s": {"$type": "dimension", "t": {"$value": "{gone}"}}},
        "b": {"clear": {"$value": "#FFF", "alpha": 0}},
        "c": {"red": {"value": "#F00"}},
    }));
    assert_eq!((faults.len(), tokens.len()), (0, 1));
    let wanted = [
        (WarningRule::OtherTokens, "2 of its tokens are skipped, such as w"),
        (WarningRule::UnreadTokens, "such as clear.alpha"),
        (WarningRule::UnreadTokens, "it has no tokens"),
    ];
    assert_eq!(warnings.len(), wanted.len(), "{warnings:?}");
    for (warning, (rule, why)) in warnings.iter().zip(wanted) {
        assert!(warning.rule == rule && warning.message.contains(why), "{warning:?}");
    }
}

#[test]
fn a_fault_names_its_cause() {
    let mut chain =
        Value::from_iter((0..70).map(|n| (format!("t{n}"), color(format!("{{t{}}}", n + 1)))));
    chain["t70"] = color("red");
    let doubled = |n| json!({"$extends": format!("{{g{n}}}")});
    let mut bomb = Value::from_iter(
        (0..40).map(|n| (format!("g{}", n + 1), json!({"a": doubled(n), "b": doubled(n)}))),
    );
    bomb["g0"] = json!({"a": color("red")});
    let bytes = json!({"colorSpace": "srgb", "components": [229, 57, 53]});
    for (document, why) in [
        (json!({"a": color("{b.c}")}), "a refers to b.c, which no tokens file has"),
        (json!({"a": color("{b}"), "b": {"c": color("red")}}), "b, which is a group"),
        (json!({"a": color("{c}"), "b": color("{c}"), "c": {"$ref": "#/b"}}), "cycle, b → c → b;"),
        (
            json!({"a": color(json!({"$ref": "#/b/$value/hex"})), "b": color("red")}),
            "`hex` in the value of b",
        ),
        (json!({"a": color("{b}"), "b": {"$type": "number", "$value": 1}}), "of the type number"),
        (json!({"a": color("#12")}), "a has the value \"#12\", which is no colour"),
        (json!({"a": color(bytes)}), "outside 0 to 1"),
        (json!({"a": {"$extends": "{b}"}}), "a extends b, which is no group"),
        (json!({"a": {"$extends": "{b}"}, "b": {"$extends": "{a}"}}), "leads into a cycle"),
        (json!({"a": {"b": {"$extends": "{a}"}}}), "leads into a cycle"),
        (json!({"a": color("red"), "a.b": color("red")}), "a.b lies inside a"),
        (json!({"a{": color("red")}), "has a brace"),
        (json!({"a".repeat(257): color("red")}), "over 256 bytes"),
        (chain, "t0 leads through more than 64 aliases"),
        (bomb, "over the limit of 10000 tokens"),
    ] {
        let faults = reading(json!({"f": document})).faults;
        assert!(faults.first().is_some_and(|it| it.message.contains(why)), "{why}: {faults:?}");
    }
}

#[test]
fn a_token_and_a_group_trade_places_only_if_the_files_had_the_old_one() {
    let [token, group] = [color("red"), json!({"b": color("red")})].map(|a| json!({"f": {"a": a}}));
    for (before, after) in [(&token, &group), (&group, &token)] {
        let base = config_of(before.clone());
        for (files_before, wanted) in
            [(before, config_of(after.clone())), (&json!({}), base.clone())]
        {
            assert_eq!(uploaded(&base, files_before, after), wanted);
        }
    }
}

/// What becomes of `base` when nobody else writes.
fn uploaded(base: &Value, before: &Value, after: &Value) -> Value {
    let [before, after] = [before, after].map(|files| reading(files.clone()));
    let changes = changes(Readings { head: before.clone(), before, after }, |_| true);
    let settings = settings(&changes, Configs { base, stated: None, current: base });
    let mut config = base.clone();
    lay_over(&mut config, &settings.to_merge);
    lay_over(&mut config, &settings.unedited);
    config
}

#[test]
fn a_dark_file_that_gives_the_light_colour_clears_the_dark_one() {
    let light = json!({"s": color("#FFF"), "alias": color("{s}"), "other": color("#111")});
    let (before, mut after) = (json!({"Light": light}), json!({"Light": light}));
    after["Dark"] = json!({"s": color("white")});
    let mut base = config_of(before.clone());
    base["dark"] = json!({"tokens": {"s": "#000", "alias": "#000", "other": "#222"}});

    assert_eq!(uploaded(&base, &before, &after)["dark"], json!({"tokens": {"other": "#222"}}));
    assert_eq!(uploaded(&base, &after, &after), base, "sent again, it reverts no edit");
}

#[test]
fn removed_tokens_take_the_groups_that_they_empty() {
    let group = |n| (format!("g{n}"), json!({"a": color("red"), "b": {"c": color("red")}}));
    let files = json!({"f": Value::from_iter((0..4995).map(group))});
    let mut base = config_of(files.clone());
    base["tokens"]["g7"]["own"] = "#999".into();
    assert_eq!(uploaded(&base, &files, &json!({})), json!({"tokens": {"g7": {"own": "#999"}}}));
}

#[test]
fn dark_is_a_word_of_the_name_in_any_style() {
    let is_dark = |name| {
        Source { path: format!("{name}.tokens.json").parse().unwrap(), document: json!({}) }
            .is_dark()
    };
    for name in ["brandDark", "UIDark", "DarkBrand", "brandDARK", "b_dark2", "darkmode", "DARK"] {
        assert!(is_dark(name), "{name}");
    }
    for name in ["darkroom", "Darkroom", "brandDarker", "DARKER"] {
        assert!(!is_dark(name), "{name}");
    }
}

#[test]
fn written_names_are_legal_and_stay_apart() {
    let mut names = Names::default();
    for (field, written) in [
        ("/t/a-b", "/t/a-b"),
        ("/t/a/b", "/t/a/b-2"),
        ("/t/AB", "/t/AB-3"),
        ("/t/ab/$root", "/t/ab/root-4"),
        ("/t/a/b", "/t/a/b-2"),
        ("/t/$x.{y}", "/t/_x__y_"),
        ("/darkT/xy", "/darkT/xy-2"),
    ] {
        assert_eq!(names.of(&Pointer::from_escaped(field)).as_str(), written);
    }
}
