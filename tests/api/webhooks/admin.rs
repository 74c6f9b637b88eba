//! Making webhooks: what is refused, and what stays secret.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::receiver::{ALLOW_LOOPBACK, Reaction, Receiver};
use crate::removal::acts::Tables;
use crate::support::node::Node;
use crate::support::site::{Backend, Site};

on_both!(there_are_at_most_twenty_however_many_are_asked_for_at_once);

async fn there_are_at_most_twenty_however_many_are_asked_for_at_once(backend: Backend) {
    let (site, receiver) =
        (Site::start_with(backend, &[ALLOW_LOOPBACK]).await, Receiver::healthy().await);
    let create = async |n: usize| {
        let admin = site.a.at(site.nodes[n % site.nodes.len()].url());
        admin.post("webhooks").json(json!({"url": receiver.url(), "events": ["claim.made"]})).await
    };
    let replies = join_all((0..24).map(create)).await;

    let refused = replies.iter().filter(|reply| reply.status != 201);
    assert_eq!(Vec::from_iter(refused.map(|reply| reply.problem(409, "wrong_state"))).len(), 4);
    assert_eq!(site.a.in_pages_of(7, "webhooks").await.len(), 20);
}

#[tokio::test]
async fn secrets_go_only_to_the_maker_and_the_receiver() {
    let settings = [ALLOW_LOOPBACK, ("webhook_timeout", "1h"), ("log", "info,themekeep=trace")];
    let (site, tables) = Tables::with_site(Backend::Sqlite, &settings).await;
    let (admin, receiver) = (&site.a, Receiver::start(Reaction::Babble).await);
    let url = format!("http://ops:hush1@localhost:{}/hooks?key=hush2", receiver.port);
    let asked = json!({"url": url, "events": ["room.changed", "claim.made", "room.changed"]});
    let create = async || {
        admin.post("webhooks").json(asked.clone()).header("Idempotency-Key", "k").await.expect(201)
    };

    let (made, again) = tokio::join!(create(), create());
    assert_eq!(made, again);
    assert_eq!(made["url"], format!("http://***@localhost:{}/hooks?key=***", receiver.port));
    assert_eq!(made["events"], json!(["room.changed", "claim.made"]));

    admin.change_room("r").await;
    let webhook = format!("webhooks/{}", made["id"].as_str().unwrap());
    // Its answer never ends, and is not read to its end.
    admin.newest_when(&webhook, |it| it["state"] == "delivered").await;
    let message = receiver.messages().remove(0);
    assert!(message.head.starts_with("POST /hooks?key=hush2 "));
    assert_eq!(message.header("authorization"), "Basic b3BzOmh1c2gx");

    drop(receiver);
    admin.change_room("r").await;
    admin.newest_when(&webhook, |it| it["error"].is_string()).await;
    let mut shown = site.nodes[0].process.log();
    for path in ["webhooks", &webhook, &format!("{webhook}/deliveries"), "audit"] {
        shown += &admin.get(path).await.ok().to_string();
    }
    for secret in [&made["secret"].as_str().unwrap()["whsec_".len()..], "hush"] {
        assert!(!shown.contains(secret), "{shown}");
        assert_eq!(
            tables.count(&format!("idempotency_keys WHERE outcome LIKE '%{secret}%'")).await,
            0
        );
    }
    assert_eq!(admin.audited("webhook.created").await[0]["subject_id"], made["id"]);
}

#[tokio::test]
async fn an_address_is_checked_when_it_is_given_and_at_each_connection() {
    let (mut site, _) = Tables::with_site(Backend::Sqlite, &[ALLOW_LOOPBACK]).await;
    let receiver = Receiver::healthy().await;
    let at = |host| format!("http://{host}:{}/", receiver.port);
    let hosts = ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433"];
    let asking = |url: &str, events: Value| json!({"url": url, "events": events});
    let create = async |host| {
        let made = site.a.post("webhooks").json(asking(&at(host), json!(["room.changed"]))).await;
        format!("webhooks/{}", made.expect(201)["id"].as_str().unwrap())
    };
    let webhooks = join_all(hosts.map(create)).await;

    // The same data, with the default setting.
    let data = site.nodes[0].folder.join("data").display().to_string();
    site.nodes[0].process.kill();
    let strict = Node::start(&[("data_dir", &data)]).await;
    let admin = site.a.at(strict.url());
    admin.change_room("r").await;
    for webhook in &webhooks {
        let refused = admin.newest_when(webhook, |it| it["error"].is_string()).await;
        assert!(refused["error"].as_str().unwrap().contains("`webhook_networks`"), "{refused}");
    }
    assert!(receiver.messages().is_empty());

    let bad_urls = hosts.map(|host| (at(host), "not_public")).into_iter();
    for (url, rule) in bad_urls.chain([(at("127.0.0.1").replace("http", "ftp"), "format")]) {
        let reply = admin.post("webhooks").json(asking(&url, json!(["claim.made"]))).await;
        assert_eq!(reply.problem(400, "invalid_request")["errors"][0]["rule"], rule);
    }
    for (events, named) in
        [(json!([]), "`events` is empty"), (json!(["room.change"]), "room.changed")]
    {
        let refusal = admin.post("webhooks").json(asking(&receiver.url(), events)).await;
        assert!(refusal.expect(400)["detail"].as_str().unwrap().contains(named));
    }
    assert_eq!(admin.every("webhooks").await.len(), hosts.len());
}
