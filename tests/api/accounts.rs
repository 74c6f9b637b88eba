//! Users, sign-in, tokens and the audit log.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::client::{Client, Reply};
use crate::support::eventually;
use crate::support::site::{Backend, Site};

on_both!(
    a_cookie_works_only_from_our_own_origin,
    guessing_is_limited_across_nodes,
    what_an_admin_changes_reaches_every_node,
    the_last_admin_stays,
    a_token_is_shown_once_and_ends_when_told,
    a_repeat_changes_no_account_again,
    a_reset_ends_the_lock_on_a_name,
    the_audit_log_tells_namesakes_apart_and_filters,
);

pub const PASSWORD: &str = "paper lanterns é";

pub async fn add_user(admin: &Client, name: &str, role: &str) -> String {
    let user = admin
        .post("users")
        .json(json!({"name": name, "role": role, "password": PASSWORD}))
        .await
        .expect(201);
    format!("users/{}", user["id"].as_str().unwrap())
}

pub async fn sign_in(client: &Client, name: &str, password: &str) -> Reply {
    client.post("session").json(json!({"name": name, "password": password})).await
}

pub fn cookie(signed_in: &Reply) -> String {
    assert!(signed_in.status < 300, "{}", signed_in.text());
    signed_in.header("set-cookie").split(';').next().unwrap().to_owned()
}

async fn actions(admin: &Client) -> Vec<Value> {
    admin
        .in_pages_of(2, "audit")
        .await
        .into_iter()
        .rev()
        .skip(2)
        .map(|entry| entry["action"].clone())
        .collect()
}

#[cfg(feature = "ui")]
#[tokio::test]
async fn the_setup_link_makes_one_admin() {
    let site = Site::start(Backend::Postgres).await;
    let link = |node: usize| {
        site.nodes[node]
            .process
            .log()
            .split("/setup#")
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    let nobody = site.anonymous();
    let set_up = |token: String, name: &str| {
        nobody.post("setup").json(json!({"token": token, "name": name, "password": PASSWORD}))
    };

    set_up("guess".to_owned(), "ops-x").await.problem(403, "forbidden");
    assert_eq!(nobody.get("setup").await.ok()["needed"], true);
    let mut replies =
        join_all([set_up(link(0), "ops-c").into_future(), set_up(link(1), "ops-d").into_future()])
            .await;
    replies.sort_by_key(|reply| reply.status);

    replies[1].problem(403, "forbidden");
    assert_eq!(
        nobody.get("session").header("Cookie", cookie(&replies[0])).await.ok()["role"],
        "admin"
    );
    assert_eq!(nobody.get("setup").await.ok()["needed"], false);
}

async fn a_cookie_works_only_from_our_own_origin(backend: Backend) {
    let site = Site::start(backend).await;
    add_user(&site.a, "Ops-C", "editor").await;
    let browser = site.anonymous();
    let signed_in = sign_in(&browser, "ops-c", "paper lanterns e\u{301}").await;
    let flags = signed_in.header("set-cookie");
    assert!(
        flags.contains("HttpOnly")
            && flags.contains("SameSite=Strict")
            && !flags.contains("Secure"),
        "{flags}"
    );
    let cookies = format!("broken; other={{\"a\": 1}}; {}", cookie(&signed_in));
    let create = || browser.post("templates").header("Cookie", &cookies).json(json!({"name": "A"}));

    for (header, value) in [
        ("Origin", "http://elsewhere.example"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "same-site"),
    ] {
        create().header(header, value).await.problem(403, "forbidden");
        browser.post("session").header(header, value).await.problem(403, "forbidden");
    }
    assert_eq!(create().header("Origin", &browser.url).await.expect(201)["updated_by"], "Ops-C");

    browser.delete("session").header("Cookie", &cookies).await.expect(204);
    create().await.problem(401, "unauthenticated");
}

async fn guessing_is_limited_across_nodes(backend: Backend) {
    let site = Site::start_with(backend, &[("public_url", "https://themes.example")]).await;
    add_user(&site.a, "ops-c", "editor").await;
    let nodes = [site.anonymous(), site.anonymous().at(site.a.url.clone())];
    let attempt = |node: usize, from: &str, password: &str| {
        let request = nodes[node % 2]
            .post("session")
            .header("X-Forwarded-For", format!("127.0.9.{node}, {from}"));
        request.json(json!({"name": "ops-c", "password": password})).into_future()
    };

    let guesses = join_all((0..16).map(|n| attempt(n, "127.0.0.2", "a wrong guess"))).await;

    assert_eq!(
        [401, 429].map(|status| guesses.iter().filter(|reply| reply.status == status).count()),
        [10, 6]
    );
    let locked_out = attempt(0, "127.0.0.2", PASSWORD).await;
    locked_out.problem(429, "rate_limited");
    assert!(!locked_out.header("retry-after").is_empty());
    assert!(attempt(0, "127.0.0.3", PASSWORD).await.header("set-cookie").contains("Secure"));
}

async fn what_an_admin_changes_reaches_every_node(backend: Backend) {
    let site = Site::start(backend).await;
    let user = add_user(&site.a, "ops-c", "editor").await;
    site.a
        .post("users")
        .json(json!({"name": "OPS-C", "role": "viewer", "password": PASSWORD}))
        .await
        .problem(409, "name_taken");
    site.a
        .post("users")
        .json(json!({"name": "ops-d", "role": "viewer", "password": "short"}))
        .await
        .problem(400, "invalid_request");
    let browser = site.anonymous();
    let who = async |cookie: &str| browser.get("session").header("Cookie", cookie).await;
    let first = cookie(&sign_in(&browser, "ops-c", PASSWORD).await);
    assert_eq!(who(&first).await.ok()["role"], "editor");

    site.a.patch(&user).json(json!({"role": "viewer"})).await.ok();
    eventually("the role changes", async || who(&first).await.ok()["role"] == "viewer").await;
    site.a.patch(&user).json(json!({"disabled": true})).await.ok();
    eventually("the sign-in ends", async || who(&first).await.status == 401).await;
    sign_in(&browser, "ops-c", PASSWORD).await.problem(401, "unauthenticated");
    site.a.patch(&user).json(json!({"disabled": false})).await.ok();
    who(&first).await.problem(401, "unauthenticated");

    let [kept, other] = [
        cookie(&sign_in(&browser, "ops-c", PASSWORD).await),
        cookie(&sign_in(&browser, "ops-c", PASSWORD).await),
    ];
    let change = json!({"current_password": PASSWORD, "password": "a new password"});
    browser.put("session/password").header("Cookie", &kept).json(change).await.expect(204);
    assert_eq!((who(&kept).await.status, who(&other).await.status), (200, 401));

    let expected = [
        "created",
        "signed_in",
        "role_changed",
        "disabled",
        "sign_in_failed",
        "enabled",
        "signed_in",
        "signed_in",
        "password_changed",
    ];
    assert_eq!(actions(&site.a).await, expected.map(|action| format!("user.{action}")));
}

async fn the_last_admin_stays(backend: Backend) {
    let site = Site::start(backend).await;
    let admins =
        [add_user(&site.a, "ops-c", "admin").await, add_user(&site.a, "ops-d", "admin").await];
    let demote = site.a.patch(&admins[0]).json(json!({"role": "editor"}));
    let disable = site.a.at(site.b.url.clone()).patch(&admins[1]).json(json!({"disabled": true}));

    let mut replies = join_all([demote.into_future(), disable.into_future()]).await;

    replies.sort_by_key(|reply| reply.status);
    replies[0].ok();
    replies[1].problem(409, "last_admin");
}

async fn a_token_is_shown_once_and_ends_when_told(backend: Backend) {
    let site = Site::start(backend).await;
    let expiring = |at: &str| {
        site.a.post("tokens").json(json!({"name": "ci", "role": "viewer", "expires_at": at}))
    };
    expiring("2001-01-01T00:00:00Z").await.problem(400, "invalid_request");
    let made = expiring("2999-01-01T08:00:00+08:00").await.expect(201);
    let secret = made["token"].as_str().unwrap();
    let listed = site.a.get("tokens").await;
    assert!(listed.text().contains("2999-01-01T00:00:00.000Z") && !listed.text().contains(secret));

    let revoked = Client::new(site.b.url.clone(), Some(secret.to_owned()));
    revoked.get("templates").await.ok();
    site.a.delete(format!("tokens/{}", made["id"].as_str().unwrap())).await.expect(204);
    let brief = site.nodes[0]
        .stdout_of(&["token", "create", "brief", "--role", "viewer", "--expires-in", "5s"])
        .await;
    for client in [revoked, Client::new(site.b.url.clone(), Some(brief.trim().to_owned()))] {
        eventually("the token ends", async || client.get("templates").await.status == 401).await;
    }
    assert_eq!(actions(&site.a).await, ["token.created", "token.revoked", "token.created"]);
}

async fn a_repeat_changes_no_account_again(backend: Backend) {
    let site = Site::start(backend).await;
    let nodes = [site.a.clone(), site.a.at(site.b.url.clone())];
    let keyed = |node: usize, method: &str, path: &str, body: Value| {
        let request = nodes[node].request(method.parse().unwrap(), path).json(body);
        request.header("Idempotency-Key", format!("{method} {path}")).into_future()
    };
    let twice = async |method: &str, path: &str, body: Value, status| {
        let replies = join_all([0, 1].map(|node| keyed(node, method, path, body.clone()))).await;
        assert_eq!(replies[0].expect(status), replies[1].expect(status));
        replies[0].json()
    };

    let ci = json!({"name": "ci", "role": "viewer"});
    let made = twice("POST", "tokens", ci.clone(), 201).await;
    let token = Client::new(site.b.url.clone(), made["token"].as_str().map(str::to_owned));
    assert_eq!(token.get("session").await.ok()["id"], made["id"]);
    twice("DELETE", &format!("tokens/{}", made["id"].as_str().unwrap()), json!({}), 204).await;
    assert_eq!(keyed(0, "POST", "tokens", ci).await.expect(201), made);

    let user = |password| json!({"name": "ops-c", "role": "editor", "password": password});
    let made = twice("POST", "users", user(PASSWORD), 201).await;
    keyed(0, "POST", "users", user("another password")).await.problem(422, "idempotency_mismatch");
    let path = format!("users/{}", made["id"].as_str().unwrap());
    let promoted = twice("PATCH", &path, json!({"role": "publisher"}), 200).await;
    site.a.patch(&path).json(json!({"role": "viewer"})).await.ok();
    assert_eq!(keyed(0, "PATCH", &path, json!({"role": "publisher"})).await.ok(), promoted);
    assert_eq!(site.a.every("users").await[0]["role"], "viewer");

    let browser = site.anonymous();
    let change_own = |cookie: &str| {
        let change = json!({"current_password": PASSWORD, "password": "a new password"});
        let request = browser.put("session/password").header("Cookie", cookie).json(change);
        request.header("Idempotency-Key", "own")
    };
    let first = cookie(&sign_in(&browser, "ops-c", PASSWORD).await);
    for _ in 0..2 {
        change_own(&first).await.expect(204);
    }
    let second = cookie(&sign_in(&browser, "ops-c", "a new password").await);
    change_own(&second).await.problem(422, "idempotency_mismatch");

    let of_users =
        ["created", "role_changed", "role_changed", "signed_in", "password_changed", "signed_in"];
    let actions = actions(&site.a).await;
    assert_eq!(actions[..2], ["token.created", "token.revoked"]);
    assert_eq!(actions[2..], of_users.map(|action| format!("user.{action}")));
}

async fn a_reset_ends_the_lock_on_a_name(backend: Backend) {
    let site = Site::start(backend).await;
    let (user, browser) = (add_user(&site.a, "ops-c", "editor").await, site.anonymous());
    join_all((0..10).map(|_| sign_in(&browser, "OPS-C", "a wrong guess"))).await;
    site.a.patch(&user).json(json!({"role": "viewer"})).await.ok();
    sign_in(&browser, "ops-c", PASSWORD).await.problem(429, "rate_limited");

    site.a.patch(&user).json(json!({"password": PASSWORD})).await.ok();

    sign_in(&browser, "ops-c", PASSWORD).await.ok();
}

async fn the_audit_log_tells_namesakes_apart_and_filters(backend: Backend) {
    let site = Site::start(backend).await;
    let make = async |maker: &Client| {
        let made = maker.post("tokens").json(json!({"name": "ci", "role": "admin"})).await;
        let [id, secret] =
            ["id", "token"].map(|key| made.expect(201)[key].as_str().unwrap().to_owned());
        (id, Client::new(site.b.url.clone(), Some(secret)), made.json()["created_by_id"].clone())
    };
    let (first, client, _) = make(&site.a).await;
    let (second, namesake, maker) = make(&client).await;
    namesake.delete(format!("tokens/{first}")).await.expect(204);

    assert_eq!(maker, first);
    for (filter, subjects) in [
        ("subject=ci".to_owned(), json!([first, second, first])),
        ("subject=ci&action=token.created".to_owned(), json!([second, first])),
        ("actor=ci".to_owned(), json!([first, second])),
        (format!("actor={first}"), json!([second])),
        (format!("subject={first}"), json!([first, first])),
        (format!("subject={first}&actor=ops-a"), json!([first])),
        ("actor=CI".to_owned(), json!([])),
        ("actor=%00".to_owned(), json!([])),
    ] {
        let entries = site.a.in_pages_of(1, format!("audit?{filter}")).await;
        let found: Value = entries.iter().map(|entry| entry["subject_id"].clone()).collect();
        assert_eq!(found, subjects, "{filter}");
    }
    site.a.get("audit?action=token.eaten").await.problem(400, "invalid_request");
}

#[tokio::test]
async fn the_shell_makes_and_resets_users_and_no_secret_is_stored_or_logged() {
    let site = Site::start_with(Backend::Sqlite, &[("log", "trace"), ("log_format", "json")]).await;
    let node = &site.nodes[0];
    assert!(
        node.run_with_input(&["user", "create", "ops-c", "--role", "admin"], "the first one\n")
            .await
            .status
            .success()
    );
    assert!(
        node.run_with_input(&["user", "reset-password", "OPS-C"], &format!("{PASSWORD}\r\n"))
            .await
            .status
            .success()
    );
    sign_in(&site.anonymous(), "ops-c", "the first one").await.problem(401, "unauthenticated");
    let cookie = cookie(&sign_in(&site.anonymous(), "ops-c", PASSWORD).await);
    let hold = site.a.hold(&site.a.create("any", json!({})).await).await;
    let token = site.a.post("tokens").json(json!({"name": "ci", "role": "viewer"}));
    let token = token.header("Idempotency-Key", "k").await.expect(201)["token"].clone();
    let id = site
        .anonymous()
        .get("session")
        .header("Cookie", &cookie)
        .header("X-Request-Id", "from-the-proxy")
        .await;

    let files = ["log", "data/themekeep.db", "data/themekeep.db-wal"]
        .map(|file| std::fs::read(node.folder.join(file)).unwrap());
    let kept = String::from_utf8_lossy(&files.concat()).into_owned();
    assert!(
        id.header("x-request-id") == "from-the-proxy" && kept.contains(r#""id":"from-the-proxy""#)
    );
    for secret in [
        PASSWORD,
        site.a.token.as_ref().unwrap(),
        cookie.split_once('=').unwrap().1,
        &hold,
        &token.as_str().unwrap()[3..],
    ] {
        assert!(!kept.contains(secret), "{secret}");
    }
}
