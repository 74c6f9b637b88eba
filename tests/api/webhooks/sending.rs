//! Receivers that are dead, slow or particular, beside one that is well.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::receiver::{ALLOW_LOOPBACK, Reaction, Receiver};
use crate::removal::acts::Tables;
use crate::support::node::Node;
use crate::support::site::Backend;
use crate::support::{eventually, metrics};

on_both!(a_bad_receiver_keeps_its_troubles_to_itself);

const ROOMS: &[&str] = &["room.changed"];

async fn a_bad_receiver_keeps_its_troubles_to_itself(backend: Backend) {
    let settings = [
        ALLOW_LOOPBACK,
        ("webhook_backlog", "60"),
        ("webhook_timeout", "1h"),
        ("watchdog_lease", "1h"),
        ("collect_interval", "300ms"),
    ];
    let (mut site, tables) = Tables::with_site(backend, &settings).await;
    let reactions = [204, 204, 500].map(Reaction::Status).into_iter();
    let reactions = reactions.chain([Reaction::Hang, Reaction::Hang]);
    let receivers = join_all(reactions.map(Receiver::start)).await;
    let admin = site.a.clone();
    let webhooks = join_all(receivers.iter().map(|it| it.subscribe(&admin, ROOMS))).await;
    let [well, particular, dead, silent, deleted] = [0, 1, 2, 3, 4];
    receivers[particular]
        .react(|data| Reaction::Status(if data["room"] == "0" { 400 } else { 204 }));

    // In two halves, so that only those who fall behind pass the bound.
    for half in [0..50, 50..100] {
        join_all(half.map(async |room| admin.change_room(&room.to_string()).await)).await;
        admin.when(&webhooks[well], |it| it["backlog"] == 0).await;
        admin.when(&webhooks[particular], |it| it["backlog"] == 1).await;
    }
    assert_eq!(receivers[well].messages().len(), 100);
    let refused = admin.every(format!("{}/deliveries?state=pending", webhooks[particular])).await;
    assert_eq!(
        (&refused[0]["payload"]["data"]["room"], &refused[0]["status"]),
        (&json!("0"), &json!(400))
    );

    for behind in [dead, silent] {
        admin.when(&webhooks[behind], |it| it["backlog"] == 60 && it["dropped"] == 40).await;
    }
    let failing = admin.get(&webhooks[dead]).await.ok();
    assert!(failing["failing_since"].is_string() && failing["last_delivered_at"].is_null());
    // Eleven before it counts as down, and then one for each rest.
    assert!(receivers[dead].messages().len() < 30);
    assert_eq!(receivers[silent].at_least(4).await.len(), 4);
    let kept = format!("{}/deliveries?state=delivered", webhooks[well]);
    admin.when(&kept, |page| page["items"].as_array().unwrap().len() == 60).await;
    eventually("the metrics say the same", async || {
        let scrape = async |node: &Node| admin.at(node.url()).get("/metrics").await.text();
        let texts = join_all(site.nodes.iter().map(scrape)).await;
        let shown = |name| metrics::sum(&texts[0], name, &[]);
        metrics::sum(&texts.concat(), "webhook_dropped_total", &[]) == 120.0
            && (shown("webhook_backlog"), shown("webhooks_failing") >= 1.0) == (181.0, true)
    })
    .await;

    receivers[dead].react(|_| Reaction::Status(204));
    admin.delete(&webhooks[deleted]).await.expect(204);
    admin.get(format!("{}/deliveries", webhooks[deleted])).await.problem(404, "not_found");
    let orphans = "webhook_deliveries WHERE webhook NOT IN (SELECT id FROM webhooks)";
    eventually("its deliveries go", async || tables.count(orphans).await == 0).await;

    // A node that stops gives its turns back, or nobody would have them for an hour.
    let stops = join_all(site.nodes.iter_mut().map(|node| node.process.stop(libc::SIGTERM))).await;
    assert!(stops.iter().all(|status| status.success()));
    // Its status is enough, and nobody waits an hour for the rest.
    receivers[silent].react(|data| match data["room"] == "99" {
        true => Reaction::Stall,
        false => Reaction::Status(204),
    });
    site.nodes[0].restart().await;
    // This ends its rest.
    let newest = admin.newest_when(&webhooks[dead], Value::is_object).await;
    let id = newest["id"].as_str().unwrap();
    admin.post(format!("{}/deliveries/{id}/resend", webhooks[dead])).await.expect(202);
    for behind in [dead, silent] {
        let mended = admin.when(&webhooks[behind], |it| it["backlog"] == 0).await;
        assert!(mended["failing_since"].is_null() && mended["last_delivered_at"].is_string());
    }
    assert_eq!(receivers[deleted].messages().len(), 4);
}

#[tokio::test]
async fn only_a_receivers_own_success_delivers_and_the_rest_is_given_up_in_time() {
    let (elsewhere, day) = (Receiver::healthy().await, 86_400_000);
    let proxy = format!("http://{}", elsewhere.port.address());
    let proxies = [("HTTP_PROXY", &*proxy), ("ALL_PROXY", &proxy)];
    let times = [("webhook_timeout", "500ms"), ("collect_interval", "300ms")];
    let settings = [&[ALLOW_LOOPBACK][..], &proxies, &times].concat();
    let (site, tables) = Tables::with_site(Backend::Sqlite, &settings).await;
    let reactions = [Reaction::Redirect(elsewhere.url()), Reaction::Hang];
    let receivers = join_all(reactions.map(Receiver::start)).await;
    let webhooks = join_all(receivers.iter().map(|it| it.subscribe(&site.a, ROOMS))).await;
    let (admin, [moved, slow]) = (&site.a, &webhooks[..]) else { unreachable!() };
    let says = |words| move |it: &Value| it["error"].as_str().is_some_and(|it| it.contains(words));

    admin.change_room("r").await;
    let redirected = admin.newest_when(moved, says("Redirects are not followed")).await;
    assert_eq!((&redirected["status"], &redirected["state"]), (&json!(307), &json!("pending")));
    assert!(admin.newest_when(slow, says("500ms (`webhook_timeout`)")).await["status"].is_null());
    tables.run(&format!("UPDATE webhook_deliveries SET queued_at = queued_at - {day}")).await;
    let failed = admin.newest_when(moved, |it| it["state"] == "failed").await;
    assert!(failed["next_attempt_at"].is_null());

    receivers[0].react(|_| Reaction::Status(200));
    let id = failed["id"].as_str().unwrap();
    let resend =
        || admin.post(format!("{moved}/deliveries/{id}/resend")).header("Idempotency-Key", "k");
    let queued = resend().await.expect(202);
    assert_eq!((&queued["state"], &resend().await.expect(202)), (&json!("pending"), &queued));
    assert!(admin.newest_when(moved, |it| it["state"] == "delivered").await["error"].is_null());
    assert!(receivers[0].messages().iter().all(|it| it.header("webhook-id") == id));
    assert_eq!((admin.audited("webhook.resent").await.len(), elsewhere.messages().len()), (1, 0));
}

#[tokio::test]
async fn what_a_dead_receiver_was_never_sent_fails_too_and_is_removed_later() {
    let settings = [
        ALLOW_LOOPBACK,
        ("webhook_retry_period", "1s"),
        ("webhook_retention", "1ms"),
        ("collect_interval", "100ms"),
    ];
    let (site, tables) = Tables::with_site(Backend::Sqlite, &settings).await;
    let dead = Receiver::start(Reaction::Status(503)).await;
    dead.subscribe(&site.a, ROOMS).await;

    join_all((0..100).map(async |room| site.a.change_room(&room.to_string()).await)).await;

    dead.at_least(1).await;
    eventually("none is left", async || tables.count("webhook_deliveries").await == 0).await;
    assert!(dead.messages().len() < 30);
}
