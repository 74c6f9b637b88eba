//! Finding revisions by field, by person and by number.

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::site::{Backend, Site};

on_both!(history_is_filtered_by_field_and_by_person, a_search_reads_a_long_history_in_stretches);

async fn found(client: &Client, id: &str, filter: &[(&str, &str)], limit: usize) -> Value {
    let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(filter).finish();
    let entries = client.in_pages_of(limit, format!("templates/{id}/revisions?{query}")).await;
    entries.iter().map(|entry| entry["revision"].clone()).collect()
}

async fn history_is_filtered_by_field_and_by_person(backend: Backend) {
    let site = Site::start(backend).await;
    let deep = |n| json!({"1": {"2": {"3": {"4": {"5": {"6": {"7": {"8": n}}}}}}}});
    let id = site.a.create("any", json!({"colors": {"accent": 1}, "list": [1, 1]})).await;
    let edits = [
        (&site.b, json!({"colors": {"accent": 2}})),
        (&site.a, json!({"colors": {"accent2": 1, "Accent": 1}, "list": [1, 2]})),
        (&site.a, json!({"colors": null, "a/\"%_夜\0": deep(1)})),
        (&site.b, json!({"colors": {"link": 1}, "decoy": {"path": "/colors/accent"}})),
        (&site.a, json!({"colors": {"accent": {"dark": 1}}, "a/\"%_夜\0": deep(2)})),
        (&site.b, json!({"colors": {"accent": {"dark": null}}})),
    ];
    for (base, (editor, patch)) in (1..).zip(edits) {
        editor.edit(&id, base, patch).await.ok();
    }
    let b = site.b.get("session").await.ok();

    for (filter, expected) in [
        (vec![("path", "/colors/accent")], json!([7, 6, 4, 2, 1])),
        (vec![("path", "/colors")], json!([7, 6, 5, 4, 3, 2, 1])),
        (vec![("path", "/list/0")], json!([1])),
        (vec![("path", "/list/1")], json!([3, 1])),
        (vec![("path", "/a~1\"%_夜\0/1/2/3/4/5/6/7/8")], json!([6, 4])),
        (vec![("path", "/col")], json!([])),
        (vec![("path", "")], json!([7, 6, 5, 4, 3, 2, 1])),
        (vec![("author", "ops-b")], json!([7, 5, 2])),
        (vec![("author", b["id"].as_str().unwrap()), ("path", "/colors/accent")], json!([7, 2])),
        (vec![("author", "ops")], json!([])),
        (vec![("author", "\0")], json!([])),
    ] {
        for limit in [1, 100] {
            assert_eq!(found(&site.b, &id, &filter, limit).await, expected, "{filter:?}");
        }
    }
    let revisions = format!("templates/{id}/revisions");
    site.b.get(format!("{revisions}?path=colors")).await.problem(400, "invalid_request");
    assert_eq!(site.b.get(format!("{revisions}/5")).await.ok(), site.b.every(&revisions).await[2]);
    site.b.get(format!("{revisions}/8")).await.problem(404, "not_found");
}

async fn a_search_reads_a_long_history_in_stretches(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({"rare": 1})).await;
    for base in 1..=4 {
        // With so many fields at the top, only the changes themselves tell what is among them.
        let mut patch: Value = (0..50).map(|n| (format!("field{n}"), base)).collect();
        patch["bulk"] = format!("{base}{}", "x".repeat(900_000)).into();
        site.a.edit(&id, base, patch).await.ok();
    }

    let first = site.b.get(format!("templates/{id}/revisions?path=/rare")).await.ok();

    assert!(first["items"] == json!([]) && first["next_cursor"].is_string(), "{first}");
    assert_eq!(found(&site.b, &id, &[("path", "/rare")], 100).await, json!([1]));
    let bulky: Value = (2..=5).rev().collect();
    assert_eq!(found(&site.b, &id, &[("path", "/bulk")], 100).await, bulky);
}
