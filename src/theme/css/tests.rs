use serde_json::{Value, json};

use super::text::{bare_or_quoted, font_list};
use super::{name_clashes, write_stylesheet};
use crate::model::AssetPath;

fn css(config: Value) -> String {
    let mut css = Vec::new();
    let url_of = |path: &AssetPath| Some(format!("https://cdn.example/{path}"));
    write_stylesheet(&mut css, &config, true, &url_of).unwrap();
    String::from_utf8(css).unwrap()
}

#[test]
fn values_are_ready_to_use() {
    let css = css(json!({
        "background": {"image": "asset:a.png", "blur": 2, "gradient": {"colors": ["#000", "#FFF"], "angle": 90}},
        "typography": {"family": "'Noto Sans', sans-serif"},
        "dark": {"background": {"gradient": {"colors": ["#111", "#222"]}}},
    }));
    for line in [
        r#"--tk-background-image: url("https://cdn.example/a.png");"#,
        "--tk-background-blur: 2px;",
        "--tk-background-gradient: linear-gradient(90deg, #000, #FFF);",
        "--tk-background-gradient: linear-gradient(90deg, #111, #222);",
        r#"--tk-typography-family: "Noto Sans", sans-serif;"#,
    ] {
        assert!(css.contains(line), "{line} is not in {css}");
    }
}

#[test]
fn a_shorter_dark_list_leaves_nothing_of_the_light_one() {
    let gradient = |colors| json!({"gradient": {"colors": colors}});
    let css = css(json!({
        "background": gradient(json!(["#F00", "#0F0", "#00F"])),
        "extensions": {"kept": [1, 2]},
        "dark": {"background": gradient(json!(["#111", "#222"])), "extensions": {"other": 1}},
    }));
    let unset = Vec::from_iter(css.lines().filter(|line| line.contains("initial")));
    assert_eq!(unset, ["  --tk-background-gradient-colors-2: initial;"; 2]);
}

#[test]
fn a_dark_value_of_another_shape_leaves_nothing_of_the_light_one() {
    for (light, dark, names) in [
        (json!([1, 2]), json!("none"), &["-0", "-1"][..]),
        (json!({"a": {"b": 1}}), json!("none"), &["-a-b"]),
        (json!(1), json!({"a": 1}), &[""]),
        (json!([1, 2]), json!([null, 3]), &["-0"]),
        (json!([1, 2]), json!({"1": 3}), &["-0"]),
        (json!([{"a": 1, "b": 2}]), json!([{"a": 3}]), &["-0-b"]),
        (json!({"a": 1, "b": 2}), json!({"a": null}), &["-a"]),
        (json!({"a": 1, "b": 2}), json!({"a": 3}), &[]),
    ] {
        let css = css(json!({"x": light, "dark": {"x": dark}}));
        let unset =
            css.lines().filter_map(|it| it.strip_prefix("  --tk-x")?.strip_suffix(": initial;"));
        assert_eq!(Vec::from_iter(unset), names.repeat(2), "{css}");
    }
}

#[test]
fn text_in_keys_and_values_cannot_leave_its_declaration() {
    let text = "x\";}\n</style> body{color:red} /* \\";
    let css = css(json!({"typography": {"family": text}, "extensions": {text: text}}));
    let count = |c: char| css.matches(c).count();
    assert_eq!(['{', '}', ';', '"', '\n', '<', '*'].map(count), [1, 1, 2, 6, 4, 0, 0], "{css}");
}

#[test]
fn colours_and_lengths_are_bare_and_all_else_is_text() {
    for bare in ["rgba(0, 0, 0, .5)", "#0008", "white", "8px", "-.5REM", "100%"] {
        assert_eq!(bare_or_quoted(bare), bare);
    }
    for text in ["Gold", "abc", "inherit", " red", "8", "px", "8.px", "1.2.3em", "8 px", "5min"] {
        assert_eq!(bare_or_quoted(text), format!("\"{text}\""));
    }
}

#[test]
fn a_font_list_is_read_as_people_type_it() {
    for (typed, css) in [
        ("Inter, Sans-Serif", r#""Inter", sans-serif"#),
        ("“PingFang SC”，Inter、serif；", r#""PingFang SC", "Inter", serif"#),
        ("'Noto Sans', monospace; ", r#""Noto Sans", monospace"#),
        (r#""Black, White",, Bob's, "serif""#, r#""Black, White", "Bob\27 s", serif"#),
        (" ; ", r#""""#),
    ] {
        assert_eq!(font_list(typed), css);
    }
}

#[test]
fn paths_clash_unless_one_is_the_dark_value_of_the_other() {
    let config = json!({
        "a": {"b": 1, "c": [1], "d": null, "e": 1}, "a-b": 2, "a-c": {"0": 2}, "a-d": 2,
        "dark": {"a": {"b": 3}, "a-e": 3},
    });
    let (clashes, more) = name_clashes(&config, true);
    let found = clashes.iter().map(|it| format!("{} {} {}", it.name, it.earlier, it.later));
    let expected = ["--tk-a-b /a/b /a-b", "--tk-a-c-0 /a/c/0 /a-c/0", "--tk-a-e /a/e /dark/a-e"];
    assert_eq!((Vec::from_iter(found), more), (expected.map(String::from).into(), 0));
}

#[test]
fn clashes_under_a_long_key_are_counted_and_few_are_listed() {
    let (key, values) = ("k".repeat(10_000), vec![0; 200]);
    let (clashes, more) =
        name_clashes(&json!({&key: {"a": values}, format!("{key}-a"): values}), true);
    assert!((1..20).contains(&clashes.len()) && clashes.len() + more == 200);
}
