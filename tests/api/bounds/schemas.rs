//! Schemas and configs that are costly to check.

use serde_json::{Map, Value, json};

use crate::support::client::Reply;
use crate::support::site::{Backend, Site};

const KINDS: [&str; 6] = ["row", "column", "stack", "card", "list", "text"];

async fn check(site: &Site, schema: &Value, config: Value) -> Reply {
    let name = uuid::Uuid::new_v4().to_string();
    site.a.put(format!("schemas/{name}")).json(schema.clone()).await.expect(201);
    site.a.post("templates").json(json!({"name": "Tree", "schema": name, "config": config})).await
}

async fn errors(site: &Site, schema: &Value, config: Value) -> Vec<Value> {
    let problem = check(site, schema, config).await.problem(422, "invalid_config");
    problem["errors"].as_array().unwrap().clone()
}

fn tree_schema(keyword: &str, is_closed: bool) -> Value {
    let node = json!({"$ref": "#/$defs/node"});
    let kinds = KINDS.map(|kind| {
        let properties = json!({"type": {"const": kind}, "gap": {"maximum": 9}, "child": node});
        json!({"properties": properties, "required": ["type"]})
    });
    let definition = json!({keyword: kinds, "unevaluatedProperties": !is_closed});
    json!({"$defs": {"node": definition}, "properties": {"layout": node}})
}

fn tree(levels: usize, leaf: Value) -> Value {
    let wrap = |child, level: usize| json!({"type": KINDS[level % 6], "child": child});
    json!({"layout": (0..levels).fold(leaf, wrap)})
}

/// `links` definitions, each made by `link` from a reference to the next.
fn chain(links: usize, link: impl Fn(Value) -> Value, last: Value) -> Value {
    let to = |number: usize| json!({"$ref": format!("#/$defs/{number}")});
    let mut all: Map<_, _> = (0..links).map(|at| (at.to_string(), link(to(at + 1)))).collect();
    all.insert(links.to_string(), last);
    json!({"$defs": all, "properties": {"value": to(0)}})
}

#[tokio::test]
async fn a_typo_deep_in_a_tree_of_alternatives_is_named() {
    let site = Site::start(Backend::Sqlite).await;
    for (keyword, is_closed) in [("oneOf", false), ("anyOf", false), ("oneOf", true)] {
        let schema = tree_schema(keyword, is_closed);
        check(&site, &schema, tree(50, json!({"type": "text"}))).await.expect(201);
        for levels in [0, 2, 8, 50] {
            for (leaf, key, rule) in [
                (json!({"type": "txet"}), "type", "enum"),
                (json!({"type": "text", "gap": 10}), "gap", "maximum"),
            ] {
                let errors = errors(&site, &schema, tree(levels, leaf)).await;
                let path = format!("/layout{}/{key}", "/child".repeat(levels));
                let first = (&errors[0]["path"], &errors[0]["rule"]);
                assert_eq!(first, (&json!(path), &json!(rule)), "{keyword} {errors:?}");
                assert!(is_closed || errors.len() == 1, "{keyword} {errors:?}");
            }
        }
    }
    assert!(site.nodes[0].peak_mib() < 120);
}

#[tokio::test]
async fn no_schema_makes_a_check_endless_or_large() {
    let site = Site::start(Backend::Sqlite).await;
    let text = json!({"type": "string"});
    let doubling = |keyword: &str| chain(60, |next| json!({keyword: [next, next]}), text.clone());
    let of_value = |rule: Value| json!({"properties": {"value": rule}});
    for (schema, value) in [
        (doubling("allOf"), json!(1)),
        (doubling("anyOf"), json!(1)),
        (doubling("oneOf"), json!({})),
        (chain(60, |next| json!({"if": next, "then": next, "else": next}), text.clone()), json!(1)),
        (chain(10_000, |next| json!({"not": {"not": next}}), text.clone()), json!(1)),
        (of_value(json!({"items": {"anyOf": vec![&text; 50]}})), json!(vec![0; 100_000])),
        (of_value(json!({"items": {"not": {"enum": vec![0; 20_000]}}})), json!(vec![0; 1000])),
        (
            of_value(json!({"additionalProperties": {"items": text}})),
            json!({"k".repeat(100_000): vec![0; 50]}),
        ),
        (of_value(json!({"pattern": "(?=.*x)y"})), json!("a".repeat(500_000))),
    ] {
        assert!(!errors(&site, &schema, json!({"value": value})).await.is_empty());
    }
    let huge = (0..500).map(|more| json!({"pattern": format!(r"(\p{{L}}{{100}})+x{more}")}));
    let schema = json!({"allOf": huge.collect::<Vec<_>>()});
    site.a.put("schemas/huge").json(schema).await.problem(422, "invalid_schema");
    // Freed memory is kept for a second, so a faster machine peaks higher.
    assert!(site.nodes[0].peak_mib() < 300, "{}", site.nodes[0].peak_mib());
}

#[tokio::test]
async fn one_large_pattern_may_stand_among_many_small_ones() {
    let site = Site::start(Backend::Sqlite).await;
    let small = |n| (format!("p{n}"), json!({"pattern": format!("^p{n}-[a-z]+$")}));
    let mut properties: Map<_, _> = (0..100).map(small).collect();
    properties.insert("name".into(), json!({"pattern": r"^(\p{L}|-){1,30}$"}));
    let schema = json!({"properties": properties});

    check(&site, &schema, json!({"name": "Zoë-Ng", "p7": "p7-a"})).await.expect(201);
    assert_eq!(errors(&site, &schema, json!({"name": "R2"})).await[0]["path"], "/name");
}

#[tokio::test]
async fn a_refusal_names_the_rule_and_its_limit() {
    let site = Site::start(Backend::Sqlite).await;
    let properties =
        json!({"size": {"maximum": 32}, "title": {}, "name": {"pattern": r"^\p{L}{1,40} \p{L}+$"}});
    let schema =
        json!({"properties": properties, "required": ["title"], "additionalProperties": false});
    let config = json!({"size": 33, "titel": "asset:none.png", "name": "Zoë Ng"});
    let errors = errors(&site, &schema, config).await;
    let mut found: Vec<_> =
        errors.iter().map(|it| json!([it["path"], it["rule"], it["limit"]]).to_string()).collect();
    found.sort();
    let expected = [
        r#"["","required","title"]"#,
        r#"["/size","maximum",32]"#,
        r#"["/titel","additionalProperties","title"]"#,
        r#"["/titel","missing_file",null]"#,
    ];
    assert_eq!(found, expected);
}
