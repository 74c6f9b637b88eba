//! A rush on an edition, and what comes after the sell-out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::net::TcpListener;
use std::slice::from_ref;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::rooms::rig::Rig;
use crate::support::site::Backend;
use crate::support::{eventually, metrics};

on_both!(a_rush_takes_exactly_the_stock, a_claim_is_for_exactly_its_user_and_safe_to_repeat);

async fn a_rush_takes_exactly_the_stock(backend: Backend) {
    let Rig { site, app, .. } =
        Rig::start_with(backend, &[("webhook_networks", "127.0.0.1/32")]).await;
    // It never answers, which must not hold up the sale.
    let receiver = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", receiver.local_addr().unwrap());
    let webhook = site.a.post("webhooks").json(json!({"url": url, "events": ["claim.made"]}));
    let webhook = webhook.await.expect(201)["id"].as_str().unwrap().to_owned();
    let (id, apps) = (site.a.limited_theme(80).await, [app.clone(), app.at(site.b.url.clone())]);

    // Each user asks twice at one node and once at the other, while the stock is being lowered.
    let claim = |n: usize| apps[n % 2].claim(&id, &format!("u{}", n / 3)).into_future();
    let lower = site.a.change_edition(&id, json!({"stock": 60})).into_future();
    let (early, lowered, late) =
        tokio::join!(biased; join_all((0..120).map(claim)), lower, join_all((120..300).map(claim)));
    let stock = if lowered.status == 200 { 60 } else { 80 };
    assert!(stock == 60 || lowered.problem(409, "wrong_state").is_object());
    let mut owners = BTreeMap::new();
    for replies in [early, late].into_iter().flatten().collect::<Vec<_>>().chunks(3) {
        let mut statuses = Vec::from_iter(replies.iter().map(|reply| reply.status));
        statuses.sort();
        assert!(statuses == [200, 200, 201] || statuses == [409; 3], "{replies:?}");
        assert!(replies.iter().all(|reply| reply.body == replies[0].body), "{replies:?}");
        let claim = replies[0].json();
        if let Some(number) = claim["number"].as_u64() {
            assert_eq!(owners.insert(number, claim), None);
        }
    }
    assert_eq!(Vec::from_iter(owners.keys().copied()), Vec::from_iter(1..=stock));
    let listed = app.in_pages_of(20, format!("templates/{id}/edition/claims")).await;
    assert_eq!(listed, Vec::from_iter(owners.values().rev().cloned()));
    let events = site.a.every(format!("webhooks/{webhook}/deliveries")).await;
    let mut announced = Vec::from_iter(events.iter().map(|it| it["payload"]["data"].clone()));
    announced.sort_by_key(|claim| Reverse(claim["number"].as_u64()));
    assert_eq!(announced, listed);

    let (other, watcher) = (&apps[1], &site.b);
    let mut crowd = 0;
    let mut until_refused_from_memory = async || {
        eventually("the crowd is refused without a query", async || {
            let before = watcher.claims_queried().await;
            crowd += 1;
            other.claim(&id, &format!("late-{crowd}")).await.problem(409, "sold_out");
            watcher.claims_queried().await == before
        })
        .await;
    };
    until_refused_from_memory().await;
    for owner in owners.values() {
        assert_eq!(other.claim(&id, owner["user"].as_str().unwrap()).await.ok(), *owner);
    }
    // The other node has only just seen it sold out, and must not refuse the new owner.
    until_refused_from_memory().await;
    site.a.change_edition(&id, json!({"stock": stock + 2})).await.ok();
    let lucky = app.claim(&id, "lucky").await.expect(201);
    assert_eq!(other.claim(&id, "lucky").await.ok(), lucky);
    assert_eq!(other.claim(&id, "last").await.expect(201)["number"], stock + 2);
    until_refused_from_memory().await;
    assert_eq!(other.claim(&id, "lucky").await.ok(), lucky);

    let mut made = 0.0;
    for node in &site.nodes {
        let text = site.a.at(node.url()).get("/metrics").await.text();
        made += metrics::sum(&text, "claims_total", &[r#"outcome="made""#]);
    }
    assert_eq!(made as u64, stock + 2);
}

async fn a_claim_is_for_exactly_its_user_and_safe_to_repeat(backend: Backend) {
    let Rig { site, app, .. } = Rig::start(backend).await;
    let longest = "😀".repeat(200);
    let users = [
        "ann",
        "Ann",
        "ann ",
        "7",
        "007",
        "null",
        "..",
        "auth0|a+b@example.com",
        r#"'"\u0041{,}%_&="#,
        "café",
        "cafe\u{301}",
        "夜\u{2028}",
        &longest,
    ];
    let id = site.a.limited_theme(users.len() as u64).await;
    let claims = format!("templates/{id}/edition/claims");
    for user in
        [json!(""), json!("a\n"), json!("\0"), json!(longest.clone() + "a"), json!(7), Value::Null]
    {
        let problem = app.post(&claims).json(json!({"user": user})).await.expect(400);
        assert!(problem["detail"].as_str().unwrap().contains("user"), "{problem}");
    }
    for body in [r#"["ann"]"#, r#"{"user": "a", "user": "b"}"#, r#"{"user": "a", "number": 1}"#] {
        app.post(&claims).body("application/json", body).await.problem(400, "malformed_body");
    }
    for list in ["claims", "claims?user=", "claims?user=a&cursor=1", &format!("{claims}?cursor=a")]
    {
        app.get(list).await.problem(400, "invalid_request");
    }

    let other = app.at(site.b.url.clone());
    for (user, number) in users.into_iter().zip(1..) {
        let key = format!("key-{number}");
        let [first, again] =
            [&app, &other].map(|at| at.claim(&id, user).header("Idempotency-Key", &key));
        let (first, again) = tokio::join!(first.into_future(), again.into_future());
        let claim = first.expect(201);
        assert_eq!((&claim["user"], &claim["number"]), (&json!(user), &json!(number)));
        assert_eq!(again.expect(201), claim);
        assert_eq!(other.claim(&id, user).header("Idempotency-Key", "unused").await.ok(), claim);
        let query: String = url::form_urlencoded::byte_serialize(user.as_bytes()).collect();
        for list in ["claims", &claims] {
            assert_eq!(app.every(format!("{list}?user={query}")).await, from_ref(&claim));
        }
    }
    other.claim(&id, "ann").header("Idempotency-Key", "key-1").await.expect(201);
    let beyond = app.get(format!("{claims}?cursor={}", i64::MIN)).await.ok();
    assert_eq!(beyond, json!({"items": [], "next_cursor": null}));

    let second = site.a.limited_theme(1).await;
    let misused = app.claim(&second, "ann").header("Idempotency-Key", "key-1").await;
    misused.problem(422, "idempotency_mismatch");
    assert_eq!(app.claim(&second, "ann").await.expect(201)["number"], 1);
    let owned = app.in_pages_of(1, "claims?user=ann").await;
    assert_eq!(Vec::from_iter(owned.iter().map(|claim| &claim["template"])), [&second, &id]);
}
