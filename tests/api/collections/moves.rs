//! Who may move a template, and what becomes of those who lose sight of it.

use std::convert::Infallible;

use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::sync::oneshot;

use crate::removal::acts::Tables;
use crate::support::batch::{files, job_path, zip};
use crate::support::site::{Backend, Site};
use crate::support::{eventually, in_time};

on_both!(a_move_needs_both_collections_and_ends_access);

async fn a_move_needs_both_collections_and_ends_access(backend: Backend) {
    let (site, tables) = Tables::with_site(backend, &[]).await;
    for name in ["agency", "brand"] {
        site.a.add_collection(name).await;
    }
    site.a.put("collections/strict").json(json!({"require_review": true})).await.expect(201);
    rights_are_those_of_where_it_is_now(&site).await;
    whoever_is_left_behind_gets_nothing_more(&site, &tables).await;
}

async fn rights_are_those_of_where_it_is_now(site: &Site) {
    let grants = json!({"agency": "publisher", "brand": "editor", "strict": "admin"});
    let (mover, id) = (site.member(grants).await, site.a.create_in("agency", json!({})).await);
    mover.move_to(&id, "brand").await.problem(403, "forbidden");
    assert_eq!(mover.move_to(&id, "default").await.expect(404)["reason"], "no_collection");

    let path = format!("templates/{id}/collection");
    let from_agency = || mover.put(&path).json(json!({"collection": "strict", "from": "agency"}));
    for _ in 0..2 {
        let moved = from_agency().header("Idempotency-Key", "k").await.ok();
        assert_eq!([&moved["collection"], &moved["revision"]], [&json!("strict"), &json!(1)]);
    }
    assert_eq!(from_agency().await.problem(409, "wrong_state")["reason"], "moved");
    assert_eq!(mover.move_to(&id, "agency").await.expect(403)["reason"], "leaves_review");
    assert_eq!(site.a.audited("template.moved").await[0]["detail"], "Pitch: from agency to strict");

    // The mover's node may still remember the old place.
    site.a.move_to(&id, "brand").await.ok();
    mover.move_to(&id, "strict").await.problem(403, "forbidden");

    // The higher of the role and the grant counts.
    let reader = site.member_with("viewer", json!({"brand": "editor"})).await;
    let writer = site.member_with("editor", json!({"brand": "viewer"})).await;
    reader.change(&id, json!({"listing": {"order": 1}})).await;
    writer.change(&id, json!({"listing": {"order": 2}})).await;
    let other = site.a.create("any", json!({})).await;
    reader.edit(&other, reader.read(&other).await.0, json!({})).await.problem(403, "forbidden");
    let edits = [&id, &other].map(|id| json!({"template": id, "base": 1, "patch": {}}));
    reader.post("edits").json(json!({"edits": edits})).await.problem(403, "forbidden");
}

async fn whoever_is_left_behind_gets_nothing_more(site: &Site, tables: &Tables) {
    let agency = site.member(json!({"agency": "publisher"})).await;
    let body = json!({"name": "Pitch", "slug": "pitch", "schema": "any", "collection": "agency"});
    let create = || agency.post("templates").json(body.clone()).header("Idempotency-Key", "new");
    let id = create().await.expect(201)["id"].as_str().unwrap().to_owned();
    assert_eq!(create().await.expect(201)["collection"], "agency");
    let edit = || agency.edit(&id, 1, json!({"a": 1})).header("Idempotency-Key", "edit");
    edit().await.ok();
    let batch = files([("a.txt", b"a".to_vec())]);
    let upload = || agency.upload(&id, "base=2", &batch).header("Idempotency-Key", "upload");
    let job = agency.succeeds(upload()).await;
    let group = json!({"items": [{"template": id, "revision": 1}]});
    let publish = || agency.post("releases").json(group.clone()).header("Idempotency-Key", "group");
    assert_eq!(publish().await.expect(201), publish().await.expect(201));

    // An upload that begins before the move, and ends after it.
    let (mut start, (finish, finished)) =
        (zip(&files([("b.txt", b"b".to_vec())])), oneshot::channel());
    let end = start.split_off(10);
    let halves = stream::iter([start]).chain(stream::once(async { finished.await.unwrap() }));
    let body = reqwest::Body::wrap_stream(halves.map(Ok::<_, Infallible>));
    let slow = agency.post(format!("templates/{id}/uploads?base=3")).body("application/zip", body);
    let slow = tokio::spawn(slow.into_future());
    eventually("it is arriving", async || tables.count("arrivals").await == 1).await;

    let events = format!("templates/{id}/events");
    let (mut theirs, mut ours) =
        (agency.get(&events).events().await, site.b.get(&events).events().await);
    ours.until("presence", |_| true).await;

    site.a.move_to(&id, "brand").await.ok();
    assert_eq!(ours.until("moved", |_| true).await.data, json!({}));
    agency.loses_sight_of(&id).await;
    site.a.change(&id, json!({"a": 2})).await;
    let rest = async {
        while let Some(event) = theirs.next().await {
            assert_ne!(event.name, "revision");
        }
    };
    in_time("their stream ends", rest).await;
    finish.send(end).unwrap();
    slow.await.unwrap().problem(404, "not_found");
    assert_eq!((tables.count("arrivals").await, tables.count("jobs").await), (0, 1));
    for repeat in [create(), edit(), upload(), publish(), agency.get(job_path(&job))] {
        repeat.await.problem(404, "not_found");
    }
    let namesake = json!({"name": "Again", "slug": "pitch", "collection": "agency"});
    let taken = agency.post("templates").json(namesake).await;
    assert!(taken.status == 409 && !taken.text().contains(&id), "{taken:?}");

    // No node remembers a refusal.
    site.a.move_to(&id, "agency").await.ok();
    agency.get("templates/pitch").await.ok();
}
