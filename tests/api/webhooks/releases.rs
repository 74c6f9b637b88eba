//! `release.live` and `release.ended`, which mostly come from the passing of time.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use themekeep::cache::FRESH_FOR;
use themekeep::model::Timestamp;

use super::receiver::{ALLOW_LOOPBACK, Receiver};
use crate::removal::acts::Tables;
use crate::support::client::Client;
use crate::support::site::Backend;

on_both!(each_start_and_end_is_announced_once_and_in_order_even_after_an_outage);

const HOUR: Duration = Duration::from_secs(3600);

/// With its start and its end in hours from `now`.
async fn release(admin: &Client, id: &str, now: Timestamp, start: u32, end: Option<u32>) -> Value {
    let at = |hours: u32| (hours > 0).then(|| now + HOUR * hours);
    let revision = admin.read(id).await.0;
    let terms = json!({"revision": revision, "publish_at": at(start), "ends_at": end.and_then(at)});
    admin.post(format!("templates/{id}/releases")).json(terms).await.expect(201)
}

fn path(release: &Value) -> String {
    let [template, id] = ["template", "id"].map(|field| release[field].as_str().unwrap());
    format!("templates/{template}/releases/{id}")
}

async fn each_start_and_end_is_announced_once_and_in_order_even_after_an_outage(backend: Backend) {
    let (mut site, tables) = Tables::with_site(backend, &[ALLOW_LOOPBACK]).await;
    let (admin, receiver, now) = (site.a.clone(), Receiver::healthy().await, Timestamp::now());
    let ids = join_all((0..4).map(|_| admin.create("any", json!({})))).await;
    let [old, campaign, withdrawn, trashed] = &ids[..] else { unreachable!() };
    // These have no marks, just as those of 0.1.0 have none.
    release(&admin, old, now, 0, None).await;
    let old_one = release(&admin, old, now, 0, Some(1)).await;
    let old_schedule = release(&admin, old, now, 2, None).await;
    let webhook = receiver.subscribe(&admin, &["release.live", "release.ended"]).await;

    admin.edit(old, 1, json!({"n": 2})).await.ok();
    admin.edit(campaign, 1, json!({"n": 2})).await.ok();
    let theme = || site.anonymous().get(format!("/themes/{campaign}"));
    theme().await.problem(404, "not_found");
    let first = release(&admin, campaign, now, 0, Some(2)).await;
    let heard = receiver.at_least(1).await.remove(0).body;
    assert_eq!(theme().await.ok()["revision"], 2);
    let data = json!({
        "template": campaign, "slug": null, "release": first["id"], "revision": 2,
        "publish_at": first["publish_at"], "ends_at": first["ends_at"], "group": null,
    });
    assert_eq!(
        heard,
        json!({"type": "release.live", "timestamp": first["publish_at"], "data": data})
    );
    let sent = admin.newest_when(&webhook, |it| it["state"] == "delivered").await;
    let time = |time: &Value| serde_json::from_value::<Timestamp>(time.clone()).unwrap();
    assert!(time(&sent["last_attempt_at"]).since(time(&first["publish_at"])) > FRESH_FOR);

    let replacing = release(&admin, campaign, now, 1, Some(3)).await;
    let cancelled = release(&admin, campaign, now, 4, Some(5)).await;
    admin.delete(path(&cancelled)).await.expect(204);
    let _never_live = release(&admin, campaign, now, 6, None).await;
    let ending_as_the_next_starts = release(&admin, campaign, now, 6, Some(7)).await;
    let last = release(&admin, campaign, now, 7, Some(100)).await;
    // A start is announced first, however soon the end follows.
    let brief = release(&admin, withdrawn, now, 0, Some(1)).await;
    admin.post(format!("{}/withdraw", path(&brief))).await.expect(204);
    let discarded = release(&admin, trashed, now, 0, None).await;
    admin.trash(trashed).await;
    admin.when(&webhook, |webhook| webhook["backlog"] == 0).await;

    // A day passes with no node running.
    for node in &mut site.nodes {
        assert!(node.process.stop(libc::SIGTERM).await.success());
    }
    let earlier = |column| format!("{column} = {column} - 86400000");
    let times = ["publish_at", "ends_at", "due_end", "ended_at"].map(earlier).join(", ");
    tables.run(&format!("UPDATE releases SET {times}")).await;
    tables.run(&format!("UPDATE webhooks SET {}", earlier("created_at"))).await;
    join_all(site.nodes.iter_mut().map(|node| node.restart())).await;

    let live = |release: &Value| json!(["release.live", release["id"], null]);
    let ended = |release: &Value, why: &str| json!(["release.ended", release["id"], why]);
    let campaigns = vec![
        live(&first),
        live(&replacing),
        ended(&replacing, "ended"),
        live(&ending_as_the_next_starts),
        live(&last),
    ];
    let expected = [
        (old, vec![ended(&old_one, "ended"), live(&old_schedule)]),
        (campaign, campaigns),
        (withdrawn, vec![live(&brief), ended(&brief, "withdrawn")]),
        (trashed, vec![live(&discarded), ended(&discarded, "trashed")]),
    ];
    let messages = receiver.at_least(11).await;
    for (template, events) in expected {
        let about_it =
            messages.iter().map(|it| &it.body).filter(|it| it["data"]["template"] == *template);
        let got =
            about_it.map(|it| json!([it["type"], it["data"]["release"], it["data"]["reason"]]));
        assert_eq!(Vec::from_iter(got), events);
    }
    assert_eq!(tables.count("webhook_deliveries").await, 11);
}
