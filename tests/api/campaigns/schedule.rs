//! One list has all that lies ahead, and the gallery filters by it.

use serde_json::{Value, json};

use super::acts::{day, items, members};
use crate::removal::acts::Tables;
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
}
