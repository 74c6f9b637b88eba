//! A schema is replaced only by somebody who has seen it, and never against an edit.

use serde_json::json;

use crate::support::site::{Backend, Site};

on_both!(
    a_schema_is_replaced_only_with_its_etag_and_keeps_its_versions,
    of_two_admins_with_one_etag_one_replaces_it,
    of_a_stricter_schema_and_a_write_that_breaks_it_one_is_refused
);

async fn a_schema_is_replaced_only_with_its_etag_and_keeps_its_versions(backend: Backend) {
    let site = Site::start(backend).await;
    let put = |title: &str| site.a.put("schemas/card").json(json!({"title": title}));
    put("first").header("If-Match", "*").await.problem(412, "revision_mismatch");
    let made = put("first").await;
    let first = made.header("etag");
    assert_eq!((made.status, site.b.get("schemas/card").await.header("etag")), (201, first));

    put("first").await.ok();
    put("blind").await.problem(428, "base_required");
    let second = put("second").header("If-Match", first).await;
    put("stale").header("If-Match", first).await.problem(412, "revision_mismatch");

    site.b.get("schemas/card").header("If-None-Match", second.header("etag")).await.expect(304);
    assert_eq!(site.b.get("schemas/card").await.ok(), json!({"title": "second"}));
    assert_eq!(site.b.get("schemas/card?version=1").await.ok(), json!({"title": "first"}));
    site.b.get("schemas/card?version=3").await.problem(404, "not_found");
    let versions = site.b.in_pages_of(1, "schemas/card/versions").await;
    let admin = site.a.get("session").await.ok();
    assert_eq!(Vec::from_iter(versions.iter().map(|one| &one["version"])), [2, 1]);
    assert_eq!((&versions[0]["author"], &versions[0]["author_id"]), (&admin["name"], &admin["id"]));
}

async fn of_two_admins_with_one_etag_one_replaces_it(backend: Backend) {
    let site = Site::start(backend).await;
    let admins = [site.a.clone(), site.a.at(site.b.url.clone())];
    for round in 0..10 {
        let seen = site.a.get("schemas/card").await;
        let put = |n: usize| {
            let request =
                admins[n].put("schemas/card").json(json!({"title": format!("{round} {n}")}));
            if seen.status == 404 {
                request
            } else {
                request.header("If-Match", seen.header("etag"))
            }
        };
        let (one, other) = tokio::join!(put(0).into_future(), put(1).into_future());
        let winner = usize::from(other.status < 300);
        assert!(matches!([&other, &one][winner].status, 412 | 428), "{one:?} {other:?}");
        assert_eq!(site.b.get("schemas/card").await.ok()["title"], format!("{round} {winner}"));
    }
}

async fn of_a_stricter_schema_and_a_write_that_breaks_it_one_is_refused(backend: Backend) {
    let site = Site::start(backend).await;
    for round in 0..30 {
        let (name, nine) = (format!("count-{round}"), json!({"n": 9}));
        let put = |most: i32| {
            site.a
                .put(format!("schemas/{name}"))
                .json(json!({"properties": {"n": {"maximum": most}}}))
        };
        put(9).await.expect(201);
        let id = site.b.create(&name, json!({"n": 1})).await;
        let write = match round % 3 {
            0 => site.b.edit(&id, 1, nine),
            1 => site
                .b
                .post("edits")
                .json(json!({"edits": [{"template": id, "base": 1, "patch": nine}]})),
            _ => site
                .b
                .post("templates")
                .json(json!({"name": "New", "schema": name, "config": nine})),
        };
        let (schema, write) =
            tokio::join!(put(5).header("If-Match", "*").into_future(), write.into_future());
        match schema.status {
            200 => write.problem(422, "invalid_config"),
            _ => schema.problem(422, "invalid_schema"),
        };
    }
}
