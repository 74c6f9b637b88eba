//! What proxies do to a request on its way: they change its tags, and hide its sender.

use futures_util::future::join_all;
use serde_json::json;

use crate::accounts::{PASSWORD, add_user};
use crate::support::node::{Node, Setup};

#[tokio::test]
async fn if_match_takes_lists_and_tags_that_a_proxy_has_changed() {
    let node = Node::start(&[]).await;
    let admin = node.client("ops", "admin").await;
    let id = admin.create("any", json!({})).await;
    let edit = |tags: &str, n: usize| {
        admin.patch(format!("templates/{id}/config")).header("If-Match", tags).json(json!({"n": n}))
    };
    let forms = [
        r#""N-gzip""#,
        r#"W/"N-br""#,
        r#""N--gzip""#,
        r#""N;gzip""#,
        "N",
        r#""0", "N", "99""#,
        r#""N-zstd", "another server's", W/"0""#,
    ];
    for (form, current) in forms.iter().zip(1..) {
        let tags = form.replace('N', &current.to_string());
        assert_eq!(edit(&tags, current).await.ok()["revision"], current + 1, "{tags}");
        edit(&tags, 0).await.problem(412, "revision_mismatch");
    }
    for unreadable in ["", r#""8-beta""#, r#""eight""#, "8, 9"] {
        edit(unreadable, 0).await.problem(400, "invalid_request");
    }
}

/// Whether ten wrong guesses that come by way of `guesser` lock out the owner, who comes by `owner`.
async fn locks_out(settings: &[(&str, &str)], guesser: &str, owner: &str) -> bool {
    let node = Node::start(settings).await;
    add_user(&node.client("ops", "admin").await, "ops-c", "editor").await;
    let sign_in = |hops: &str, password: &str| {
        let request = node.anonymous().post("session").header("X-Forwarded-For", hops);
        request.json(json!({"name": "ops-c", "password": password})).into_future()
    };
    for guess in join_all((0..10).map(|_| sign_in(guesser, "a wrong guess"))).await {
        guess.expect(401);
    }
    let status = sign_in(owner, PASSWORD).await.status;
    assert!(matches!(status, 200 | 201 | 429), "{status}");
    status == 429
}

#[tokio::test]
async fn clients_behind_two_trusted_proxies_keep_their_own_addresses() {
    let trusted = [("trusted_proxies", "127.0.0.1, 127.0.8.0/24")];
    assert!(!locks_out(&trusted, "127.0.9.1, 127.0.8.7", "127.0.9.2, 127.0.8.7").await);
}

#[tokio::test]
async fn only_a_trusted_proxy_can_say_who_its_client_is() {
    let trusted = [("trusted_proxies", "127.0.0.1, 127.0.8.0/24")];
    let (one, same) = ("127.0.9.5, 127.0.9.1:4711, 127.0.8.7", "127.0.9.6, ::ffff:127.0.9.1");
    assert!(locks_out(&trusted, one, same).await);
    let elsewhere = [("trusted_proxies", "127.0.8.0/24"), ("public_url", "https://themes.example")];
    assert!(locks_out(&elsewhere, "127.0.9.1", "127.0.9.2").await);
}

#[tokio::test]
async fn a_mistyped_proxy_stops_the_start() {
    let setup = Setup::new(&[]);
    let file = r#"trusted_proxies = ["127.0.0.1", "127.0.8.0/33"]"#;
    std::fs::write(setup.folder.join("settings.toml"), file).unwrap();
    let printed = setup.failure_of(&["serve", "--config", "settings.toml"]).await;
    assert!(
        printed.contains("`trusted_proxies`") && printed.contains("not \"127.0.8.0/33\""),
        "{printed}"
    );
}
