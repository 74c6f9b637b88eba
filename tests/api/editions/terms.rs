//! Making, changing and removing an edition.

use serde_json::{Value, json};

use super::sale::{FUTURE, PAST};
use crate::rooms::rig::Rig;
use crate::support::site::Backend;

on_both!(terms_change_only_for_whoever_has_seen_them);

async fn terms_change_only_for_whoever_has_seen_them(backend: Backend) {
    let Rig { site, app, .. } = Rig::start(backend).await;
    let admin = &site.a;
    let id = admin.live_theme(json!({"listing": {"name": {"en": "Jade"}}})).await;
    let path = format!("templates/{id}/edition");
    let shown = async || {
        let summary = admin.get(format!("templates/{id}")).await.ok()["edition"].take();
        assert_eq!(admin.get("templates").await.ok()["items"][0]["edition"], summary);
        assert_eq!(admin.get("/themes").await.ok()["items"][0]["edition"], summary);
        summary
    };
    for (terms, field) in [
        (json!({"stock": 0}), "stock"),
        (json!({"stock": -1}), "stock"),
        (json!({"stock": 1_000_000_001}), "stock"),
        (json!({"stock": u64::MAX}), "stock"),
        (json!({"stock": 1.5}), "stock"),
        (json!({}), "stock"),
        (json!({"stock": 1, "claimed": 1}), "claimed"),
        (json!({"stock": 1, "opens_at": "midnight"}), "opens_at"),
        (json!({"stock": 1, "opens_at": FUTURE, "closes_at": PAST}), "closes_at"),
        (json!({"stock": 1, "opens_at": FUTURE, "closes_at": FUTURE}), "closes_at"),
    ] {
        let problem = admin.put_edition(&id, terms).await.expect(400);
        assert!(problem["detail"].as_str().unwrap().contains(field), "{problem}");
    }
    admin.change_edition(&id, json!({"stock": 1})).await.problem(412, "revision_mismatch");
    app.get(&path).await.problem(404, "not_found");
    app.claim(&id, "ann").await.problem(404, "not_found");
    assert_eq!(shown().await, Value::Null);

    let terms = json!({"stock": 5, "opens_at": FUTURE});
    let make = || admin.put_edition(&id, terms.clone()).header("Idempotency-Key", "make");
    let made = make().await;
    let edition = json!({"stock": 5, "claimed": 0, "opens_at": FUTURE, "closes_at": null});
    assert_eq!((made.expect(201), shown().await), (edition.clone(), edition.clone()));
    assert_eq!(make().await.expect(201), edition);
    assert_eq!(admin.put_edition(&id, terms.clone()).await.ok(), edition);
    admin.put_edition(&id, json!({"stock": 6})).await.problem(428, "base_required");
    admin.delete(&path).await.problem(428, "base_required");
    assert_eq!(app.claim(&id, "ann").await.problem(409, "edition_closed")["reason"], "not_open");
    admin.delete(&path).header("If-Match", made.header("etag")).await.expect(204);
    assert_eq!(shown().await, Value::Null);

    let made = admin.put_edition(&id, json!({"stock": 5})).await;
    let change = |terms| admin.put_edition(&id, terms).header("If-Match", made.header("etag"));
    for user in ["ann", "bo"] {
        app.claim(&id, user).await.expect(201);
    }
    let read = site.b.get(&path).await;
    assert_eq!((&read.ok()["claimed"], read.header("etag")), (&json!(2), made.header("etag")));
    let too_low = change(json!({"stock": 1})).await.problem(409, "wrong_state");
    assert_eq!(too_low["errors"][0]["limit"], 2);
    admin.delete(&path).header("If-Match", "*").await.problem(409, "wrong_state");
    assert_eq!(change(json!({"stock": 5, "closes_at": PAST})).await.ok(), shown().await);
    change(json!({"stock": 9})).await.problem(412, "revision_mismatch");

    assert_eq!(app.claim(&id, "cy").await.problem(409, "edition_closed")["reason"], "closed");
    assert_eq!(app.claim(&id, "bo").await.ok()["number"], 2);
    admin.change_edition(&id, json!({"stock": 5})).await.ok();
    assert_eq!(app.claim(&id, "cy").await.expect(201)["number"], 3);
    let acts = (admin.audited("edition.stored").await, admin.audited("edition.deleted").await);
    assert_eq!((acts.0.len(), acts.1.len()), (4, 1));
    assert_eq!(acts.0[1]["detail"], format!("Lantern festival: stock 5, closes at {PAST}"));

    let draft = admin.create("chat-room", json!({})).await;
    admin.put_edition(&draft, json!({"stock": 1})).await.expect(201);
    assert_eq!(app.claim(&draft, "ann").await.problem(409, "edition_closed")["reason"], "not_live");
    admin.release_head(&draft).await;
    app.claim(&draft, "ann").await.expect(201);
}
