//! Several releases are made, and called off, all or none.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::acts::{day, items, members};
use crate::removal::acts::Tables;
use crate::support::client::Client;
use crate::support::site::{Backend, Site};

on_both!(a_group_is_all_or_none_and_made_once, the_largest_group_goes_live_at_one_instant);

async fn a_group_is_all_or_none_and_made_once(backend: Backend) {
    let (site, tables) = Tables::with_site(backend, &[]).await;
    let (ops, ids) = (&site.a, site.a.drafts(3).await);
    let (first, last) = (&ids[0], &ids[2]);
    ops.patch(format!("templates/{last}?base=1")).json(json!({"slug": "jade"})).await.ok();
    let early =
        ops.publish_one(last, json!({"revision": 1, "publish_at": day(9)})).await.expect(201);
    assert_eq!(early["group"], Value::Null);

    let with = |item: Value| json!({"items": [{"template": first, "revision": 1}, item]});
    let nobody = "01900000-0000-7000-8000-000000000000";
    for (item, status, code, blamed) in [
        (json!({"template": "jade", "revision": 9}), 422, "unknown_base", json!(last)),
        (json!({"template": last, "revision": 2}), 409, "release_conflict", json!(last)),
        (
            json!({"template": ids[1], "revision": 1, "replaces": 1}),
            409,
            "release_conflict",
            json!(ids[1]),
        ),
        (json!({"template": nobody, "revision": 1}), 404, "not_found", json!(nobody)),
        (json!({"template": "nobody", "revision": 1}), 404, "not_found", Value::Null),
        (json!({"template": first, "revision": 1}), 400, "invalid_request", json!(first)),
    ] {
        assert_eq!(
            ops.post("releases").json(with(item)).await.problem(status, code)["template"],
            blamed
        );
    }
    let twice = json!({"items": items(&[last.clone(), "jade".to_owned()], 1)});
    ops.post("releases").json(twice).await.problem(400, "invalid_request");
    ops.post("releases").json(json!({"items": []})).await.problem(400, "invalid_request");
    let too_many = json!({"items": items(&vec!["x".repeat(100); 501], 1)});
    let refusal = ops.post("releases").json(too_many).await.problem(413, "too_large");
    assert!(refusal["detail"].as_str().unwrap().contains("500"), "{refusal}");
    assert_eq!((tables.count("releases").await, tables.count("listings").await), (1, 1));

    let mut request = with(json!({"template": "jade", "revision": 2}));
    (request["publish_at"], request["pending"]) = (json!(day(1)), json!("cancel"));
    let send = |client: &Client| {
        client.post("releases").header("Idempotency-Key", "k").json(request.clone())
    };
    let (one, other) = tokio::join!(send(ops), send(&ops.at(site.b.url.clone())));
    let answer = one.expect(201);
    assert_eq!(answer, other.expect(201));
    let group = answer["items"].as_array().unwrap();
    assert_eq!(members(group, "/template"), json!([first, last]));
    assert_eq!(members(&ops.every("schedule").await, "/release/group"), members(group, "/group"));
    assert_eq!(ops.audited("release.scheduled").await.len(), 3);

    ops.on_release(&group[0], "cancel").await.expect(204);
    for _ in 0..2 {
        ops.cancel_group(&group[0]).await.expect(204);
    }
    assert_eq!(send(ops).await.expect(201), answer);
    assert_eq!((ops.every("schedule").await.len(), tables.count("listings").await), (0, 0));
    assert_eq!(ops.audited("release.cancelled").await.len(), 3);
    ops.cancel_group(&json!({"group": nobody})).await.problem(404, "not_found");

    let live = ops.publish_group(json!({"items": items(&ids, 1)})).await;
    ops.cancel_group(&live[0]).await.problem(409, "wrong_state");
    assert_eq!(ops.every("/themes").await.len(), 3);
}

async fn the_largest_group_goes_live_at_one_instant(backend: Backend) {
    let (site, tables) = Tables::with_site(backend, &[]).await;
    let ids = site.a.drafts(500).await;

    let group = site.a.publish_group(json!({"items": items(&ids, 1), "ends_at": day(1)})).await;

    assert_eq!(members(&group, "/template"), json!(ids));
    for member in ["/group", "/publish_at", "/state", "/ends_at"] {
        assert_eq!(members(&group, member), json!(vec![group[0].pointer(member); 500]));
    }
    assert_eq!(members(&site.a.every("/themes?tag=festive").await, "/id"), json!(ids));
    // PostgreSQL keeps with each row which statement of its transaction wrote it.
    for table in ["releases", "listings", "listing_places", "audit"]
        .iter()
        .filter(|_| backend == Backend::Postgres)
    {
        let statements =
            tables.number(&format!("SELECT count(DISTINCT CAST(cmin AS text)) FROM {table}")).await;
        assert!(statements <= 20, "{statements} statements wrote {table} under the locks");
    }
}

#[tokio::test]
async fn groups_and_edits_that_name_templates_in_any_order_do_not_deadlock() {
    let site = Site::start(Backend::Postgres).await;
    let (ids, nodes) = (site.a.drafts(12).await, [site.a.clone(), site.a.at(site.b.url.clone())]);
    let work = async |turn: usize| {
        let (ops, mut ids) = (&nodes[turn % 2], ids.clone());
        ids.rotate_left(turn);
        if turn % 4 > 1 {
            ids.reverse();
        }
        let patch = json!({"extensions": {turn.to_string(): 1}});
        let edits = Value::from_iter(
            ids.iter().map(|id| json!({"template": id, "base": 1, "patch": patch})),
        );
        let publish = async {
            let later = json!({"items": items(&ids, 1), "publish_at": day(1)});
            ops.cancel_group(&ops.publish_group(later).await[0]).await.expect(204);
            ops.publish_group(json!({"items": items(&ids, 1)})).await
        };
        let (edited, group) =
            tokio::join!(ops.post("edits").json(json!({"edits": edits})), publish);
        edited.ok();
        group
    };
    join_all((0..6).map(work)).await;

    let live = ids.iter().map(|id| site.a.every(format!("templates/{id}/releases?state=live")));
    let live = join_all(live).await.concat();
    assert_eq!(
        members(&live, "/group"),
        json!(vec![&live[0]["group"]; 12]),
        "the last group won whole"
    );
}
