use serde_json::{Map, Value, json};

use super::{errors, resolve, resolve_draft};
use crate::theme::Layout;

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";

fn resolved(mut config: Value) -> Value {
    assert_eq!(errors(&Layout::chat_room(), &config), []);
    resolve(&Layout::chat_room(), &mut config);
    config
}

/// The path and the rule of each error.
fn faults(config: &Value) -> Value {
    errors(&Layout::chat_room(), config).iter().map(|it| json!([it.path, it.rule])).collect()
}

#[test]
fn a_reference_reaches_any_colour_and_takes_its_spelling() {
    let config = resolved(json!({
        "colors": {
            "accent": "{tokens.品牌.red 1.$root}",
            "link": "{background.gradient.colors.1}",
            "danger": "{dark.colors.accent}",
            "mention": "{header.text}",
        },
        "background": {"gradient": {"colors": ["{colors.accent}", "teal"]}},
        "header": {"background": "#000", "text": "auto"},
        "tokens": {"品牌": {"red 1": {"$root": "{tokens.base}"}}, "base": "#f00"},
        "dark": {"colors": {"accent": "#00f"}},
    }));
    let colors = json!({"accent": "#f00", "link": "#008080", "danger": "#00f", "mention": WHITE});
    assert_eq!(config["colors"], colors);
}

#[test]
fn dark_gains_what_comes_out_differently_and_nothing_else() {
    let config = resolved(json!({
        "colors": {"accent": "{tokens.brand}", "on_accent": "auto", "link": "#111"},
        "background": {"gradient": {"colors": ["{colors.accent}", "red"], "angle": 9}},
        "bubbles": {"outgoing": {"background": "{colors.accent}", "link": "{colors.link}"}},
        "header": {"background": "{colors.accent}", "icon": "{colors.accent}"},
        "tokens": {"brand": "#003"},
        "dark": {"tokens": {"brand": "#EEF"}, "header": {"background": "#222", "text": "auto"}},
    }));
    let dark = json!({
        "tokens": {"brand": "#EEF"},
        "header": {"background": "#222", "text": WHITE, "icon": "#EEF"},
        "colors": {"accent": "#EEF", "on_accent": BLACK},
        "background": {"gradient": {"colors": ["#EEF", "#FF0000"]}},
        "bubbles": {"outgoing": {"background": "#EEF"}},
    });
    assert_eq!((&config["dark"], &config["colors"]["on_accent"]), (&dark, &json!(WHITE)));
}

#[test]
fn a_config_of_plain_hex_keeps_every_byte() {
    let text = r##"{"header":{"text":"#aBc"},"dark":{"colors":{}},"colors":{"accent":"#AABBCCff"},"typography":{"family":"{colors.accent}"},"extensions":{"colors":{"text":"auto"}}}"##;
    assert_eq!(resolved(serde_json::from_str(text).unwrap()).to_string(), text);
}

#[test]
fn auto_is_judged_on_the_fill_that_the_text_really_has() {
    let (night, day) = (json!({"color": "#000"}), json!({"color": "#FFF"}));
    for (mut config, expected) in [
        (json!({"header": {"background": "#757575"}}), WHITE),
        (json!({"header": {"background": "#767676"}}), BLACK),
        (json!({"colors": {"surface": "#000"}, "background": day}), WHITE),
        (json!({"colors": {"surface": "#000"}, "header": {"background": "#FFF"}}), BLACK),
        (json!({"header": {"background": "#FFFFFF20"}, "background": night}), WHITE),
        (json!({"header": {"background": "#00000020"}, "background": day}), BLACK),
        (json!({"background": {"color": "#FFF", "gradient": {"colors": ["#000", "#333"]}}}), WHITE),
        (json!({"background": night}), WHITE),
        (json!({}), BLACK),
    ] {
        config["header"]["text"] = "auto".into();
        assert_eq!(resolved(config.clone())["header"]["text"], expected, "{config}");
    }
    let on_nothing = resolved(json!({"colors": {"text": "auto"}, "dark": {}}));
    assert_eq!(on_nothing["dark"], json!({"colors": {"text": WHITE}}));
}

#[test]
fn each_fault_is_named_where_it_starts() {
    let cycle = |paths: &[&str]| paths.iter().map(|path| json!([path, "color_cycle"])).collect();
    let missing = json!([["/colors/link", "missing_color"]]);
    for (config, expected) in [
        (json!({"colors": {"link": "{colors.acent}", "text": "{colors.link}"}}), missing.clone()),
        (json!({"colors": {"link": "{colors}"}}), missing.clone()),
        (json!({"colors": {"link": "{}"}}), missing.clone()),
        (
            json!({"colors": {"link": "{extensions.a}"}, "extensions": {"a": "#000"}}),
            missing.clone(),
        ),
        (
            json!({"colors": {"link": "{tokens.a}"}, "dark": {"tokens": {"a": "red"}}}),
            missing.clone(),
        ),
        (
            json!({"colors": {"link": "{dark.colors.text}", "text": "red"}, "dark": {}}),
            missing.clone(),
        ),
        (
            json!({
                "colors": {"link": "{tokens.a.b}"},
                "tokens": {"a": {"b": "red"}},
                "dark": {"tokens": {"a": "red"}},
            }),
            missing.clone(),
        ),
        (
            json!({
                "colors": {"link": "{background.gradient.colors.2}"},
                "background": {"gradient": {"colors": ["red", "red", "red"]}},
                "dark": {"background": {"gradient": {"colors": ["red", "red"]}}},
            }),
            missing,
        ),
        (json!({"tokens": {"in": "{tokens.a}", "a": "{tokens.a}"}}), cycle(&["/tokens/a"])),
        (
            json!({"header": {"text": "auto", "background": "{header.text}"}}),
            cycle(&["/header/text", "/header/background"]),
        ),
        (
            json!({
                "colors": {"accent": "red", "link": "{colors.accent}"},
                "dark": {"colors": {"accent": "{colors.link}"}},
            }),
            cycle(&["/colors/link", "/dark/colors/accent"]),
        ),
        (json!({"colors": {"surface": "auto"}}), json!([["/colors/surface", "misplaced_auto"]])),
        (json!({"dark": {"tokens": {"a": "auto"}}}), json!([["/dark/tokens/a", "misplaced_auto"]])),
    ] {
        assert_eq!(faults(&config), expected, "{config}");
    }
}

#[test]
fn a_field_that_dark_replaces_is_not_judged_in_dark() {
    let swapped = resolved(json!({
        "colors": {"accent": "#F00", "link": "{colors.accent}"},
        "dark": {"colors": {"accent": "{colors.link}", "link": "#00F"}},
    }));
    assert_eq!(swapped["dark"], json!({"colors": {"accent": "#00F", "link": "#00F"}}));
}

#[test]
fn a_long_chain_takes_no_stack_and_a_long_cycle_gives_a_short_list() {
    const LINKS: usize = 30_000;
    let link = |n: usize| (n.to_string(), json!(format!("{{tokens.{}}}", (n + 1) % LINKS)));
    let mut config = json!({"tokens": (0..LINKS).map(link).collect::<Map<_, _>>(), "dark": {}});
    assert!((1..200).contains(&errors(&Layout::chat_room(), &config).len()));

    config["tokens"][(LINKS - 1).to_string()] = "red".into();
    assert_eq!(resolved(config)["tokens"]["0"], "#FF0000");
}

#[test]
fn a_draft_loses_only_what_cannot_be_resolved() {
    let mut draft = json!({
        "colors": {"accent": "re", "link": "{colors.accent}", "text": "red", "surface": "auto"},
        "background": {"gradient": {"colors": ["{a}", "{colors.text}"]}},
        "header": 7,
        "dark": [],
    });
    resolve_draft(&Layout::chat_room(), &mut draft);
    let left = json!({
        "colors": {"text": "#FF0000"},
        "background": {"gradient": {"colors": ["#FF0000"]}},
        "header": 7,
        "dark": [],
    });
    assert_eq!(draft, left);
}
