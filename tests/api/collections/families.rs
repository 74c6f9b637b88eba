//! Parents and variants in different collections.

use serde_json::json;

use crate::support::site::{Backend, Site};

#[tokio::test]
async fn hidden_parents_and_variants_give_nothing_away() {
    let site = Site::start(Backend::Sqlite).await;
    let admin = &site.a;
    admin.add_collection("agency").await;
    admin.add_collection("brand").await;
    let agency = site.member(json!({"agency": "editor", "brand": "viewer"})).await;
    let top = agency.create_in("agency", json!({"schema": "any", "config": {"a": 1}})).await;
    let secret = json!({"name": "Secret", "parent": top, "config": {"b": "theirs"}});
    let hidden = admin.create_in("default", secret).await;
    let own = admin.create_in("agency", json!({"parent": hidden, "config": {"b": 2}})).await;
    admin.change(&hidden, json!({"c": 3})).await;
    admin.pass_on(&hidden).await;

    assert_eq!(agency.parent_of(&own).await, json!(null));
    let history = agency.every(format!("templates/{own}/revisions")).await;
    let events = format!("templates/{own}/events?after=1");
    let streamed = agency.get(&events).events().await.until("revision", |_| true).await.data;
    assert_eq!((&streamed, &streamed["kind"]), (&history[0], &json!("parent_update")));
    for entry in history {
        assert!(entry["parent"].is_null() && entry["source_revision"].is_null(), "{entry}");
    }
    let whole = admin.get(&events).events().await.until("revision", |_| true).await.data;
    assert_eq!(whole["parent"]["id"], hidden);

    // A reset would fetch the value that the variant has replaced.
    let as_for_no_parent = agency.reset(&top, 1, &["/b"]).await.expect(409);
    assert_eq!(agency.reset(&own, 2, &["/b"]).await.expect(409), as_for_no_parent);
    let looped = agency.set_parent(&top, 1, Some(&own)).await.problem(409, "parent_loop");
    assert!(!looped.to_string().contains("Secret"), "{looped}");

    let sibling = agency.create_in("agency", json!({"parent": top})).await;
    assert_eq!(agency.get(format!("templates/{top}")).await.ok()["variants"], 1);
    assert_eq!(agency.every(format!("templates?parent={top}")).await.len(), 1);
    agency.change(&top, json!({"a": 2})).await;
    let update = || agency.update_variants(&top, 2).header("Idempotency-Key", "k");
    let updated = update().await.ok()["items"].take();
    assert_eq!((&updated[0]["template"], &updated[1]), (&json!(sibling), &json!(null)));
    assert_eq!(admin.read(&hidden).await.1["a"], 1);
    admin.move_to(&sibling, "default").await.ok();
    assert_eq!(update().await.ok()["items"], json!([]));

    admin.move_to(&sibling, "brand").await.ok();
    let refusal = agency.update_variants(&top, 2).await.problem(403, "forbidden");
    assert_eq!(refusal["template"], sibling);

    // Each side updates its own variants of a parent that both can view, and neither stops the other.
    let brand = site.member_with("viewer", json!({"brand": "editor"})).await;
    let look = brand.create_in("brand", json!({"schema": "any", "config": {"a": 1}})).await;
    let ours = brand.create_in("brand", json!({"parent": look})).await;
    let theirs = agency.create_in("agency", json!({"parent": look})).await;
    brand.change(&look, json!({"a": 2})).await;
    for (caller, variant) in [(&agency, &theirs), (&brand, &ours)] {
        assert_eq!(admin.read(variant).await.1["a"], 1);
        let updated = caller.pass_on(&look).await;
        assert_eq!((&updated[0]["template"], &updated[1]), (&json!(variant), &json!(null)));
        assert_eq!(admin.read(variant).await.1["a"], 2);
    }
}
