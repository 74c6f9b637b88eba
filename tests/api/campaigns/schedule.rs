//! One list has all that lies ahead, and the gallery filters by it.

use serde_json::{Value, json};

use super::acts::{day, items, members};
use crate::removal::acts::Tables;
use crate::support::client::Client;
use crate::support::site::Backend;

on_both!(the_schedule_and_the_status_filter_follow_the_releases);

async fn the_schedule_and_the_status_filter_follow_the_releases(backend: Backend) {
    let (site, tables) = Tables::with_site(backend, &[]).await;
    let (ops, ids) = (&site.a, site.a.drafts(5).await);
    let [a, b, c, d, draft] = &ids[..] else { unreachable!() };
    let one = async |id, mut release: Value| {
        release["revision"] = json!(1);
        ops.publish_one(id, release).await.expect(201)
    };
    // In pages of every size, so that a cursor falls between any two entries.
    let shows = async |wanted: &[(u8, &str, &String, &str)]| {
        let wanted = Value::from_iter(wanted.iter().map(|it| json!([day(it.0), it.1, it.2, it.3])));
        for limit in [1, 2, 100] {
            let line = |it: &Value| {
                json!([it["at"], it["event"], it["release"]["template"], it["release"]["state"]])
            };
            let entries = site.b.in_pages_of(limit, "schedule").await;
            assert_eq!(Value::from_iter(entries.iter().map(line)), wanted);
            assert!(entries.iter().all(|entry| entry["name"] == "Lantern festival"));
        }
    };

    one(a, json!({"ends_at": day(2)})).await;
    let fix = one(a, json!({})).await;
    assert_eq!(
        tables.count("releases WHERE due_end IS NOT NULL").await,
        1,
        "no page reads the first"
    );
    one(d, json!({"ends_at": day(5)})).await;
    let successor = one(d, json!({"publish_at": day(5)})).await;
    ops.publish_group(json!({"items": items([b, c], 1), "publish_at": day(2), "ends_at": day(3)}))
        .await;
    let group = [
        (2, "starts", b, "scheduled"),
        (2, "starts", c, "scheduled"),
        (3, "ends", b, "scheduled"),
        (3, "ends", c, "scheduled"),
    ];
    shows(&[&[(2, "ends", a, "live")], &group[..], &[(5, "starts", d, "scheduled")]].concat())
        .await;
    for (status, wanted) in
        [("live", json!([d, a])), ("scheduled", json!([d, c, b])), ("draft", json!([draft]))]
    {
        let found = site.b.in_pages_of(1, format!("templates?status={status}")).await;
        assert_eq!(members(&found, "/id"), wanted, "{status}");
    }

    ops.on_release(&successor, "cancel").await.expect(204);
    ops.on_release(&fix, "withdraw").await.expect(204);
    shows(&[&group[..], &[(5, "ends", d, "live")]].concat()).await;
    assert_eq!(members(&ops.every("templates?status=draft").await, "/id"), json!([draft, a]));
    for path in ["templates?status=ended", "schedule?cursor=1_2_3_4"] {
        ops.get(path).await.problem(400, "invalid_request");
    }
    an_end_that_was_left_out_follows_the_release_before(ops, &tables, draft).await;
}

async fn an_end_that_was_left_out_follows_the_release_before(
    ops: &Client,
    tables: &Tables,
    id: &String,
) {
    let at = |start: u8| json!({"revision": 1, "publish_at": day(start)});
    let publish = async |release: Value| ops.publish_one(id, release).await.expect(201);
    let campaign = async |start: u8, end: u8| {
        let group = json!({"items": items([id], 1), "publish_at": day(start), "ends_at": day(end)});
        ops.publish_group(group).await.remove(0)
    };
    // Of the schedules, in the order in which they were made.
    let ends_are = async |wanted: &[Option<u8>]| {
        let mut found = ops.every(format!("templates/{id}/releases?state=scheduled")).await;
        found.reverse();
        assert_eq!(
            members(&found, "/ends_at"),
            Value::from_iter(wanted.iter().map(|it| it.map(day)))
        );
        let stale = "releases WHERE EXISTS (
            SELECT 1 FROM listings JOIN listing_places AS places USING (release) WHERE release = id
                AND NOT (listings.ends_at IS NOT DISTINCT FROM releases.ends_at
                    AND places.ends_at IS NOT DISTINCT FROM releases.ends_at
                    AND due_end IS NOT DISTINCT FROM releases.ends_at))";
        assert_eq!(tables.count(stale).await, 0);
    };

    publish(json!({"revision": 1, "ends_at": day(18)})).await;
    publish(at(10)).await;
    publish(at(20)).await;
    publish(json!({"revision": 1, "publish_at": day(22), "ends_at": null})).await;
    ends_are(&[Some(18), None, None]).await;
    publish(json!({"revision": 1, "ends_at": day(25)})).await;
    ends_are(&[Some(25), Some(25), None]).await;

    let inserted = campaign(3, 15).await;
    ends_are(&[Some(15), None, None, Some(15)]).await;
    ops.cancel_group(&inserted).await.expect(204);
    ends_are(&[Some(25), Some(25), None]).await;

    let replaced = campaign(3, 15).await;
    let fix = publish(at(3)).await;
    ops.on_release(&replaced, "cancel").await.expect(204);
    ends_are(&[Some(15), None, None, Some(15)]).await;
    ops.on_release(&fix, "cancel").await.expect(204);
    ends_are(&[Some(25), Some(25), None]).await;
}
