//! Bad input gets a problem that names it, and writes nothing.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::support::eventually;
use crate::support::site::{Backend, Site};

on_both!(a_bad_edit_is_named_and_writes_nothing, a_bad_request_gets_a_problem);

async fn a_bad_edit_is_named_and_writes_nothing(backend: Backend) {
    let site = Site::start(backend).await;
    let config = json!({"colors": {"text": "#000", "link": "#00F"}});
    let id = site.a.create("chat-room", config.clone()).await;
    let send = |body: String| {
        site.b.patch(format!("templates/{id}/config?base=1")).body("application/json", body)
    };
    let nested = |levels| {
        format!(r#"{{"extensions":{}1{}}}"#, r#"{"a":"#.repeat(levels), "}".repeat(levels))
    };

    for (body, status, code, named) in [
        (
            json!({"colors": {"text": null, "link": "bleu"}}).to_string(),
            422,
            "invalid_config",
            "#RRGGBB",
        ),
        (
            json!({"dark": {"colors": {"acent": "#FFF"}}}).to_string(),
            422,
            "invalid_config",
            r#"the nearest is "accent""#,
        ),
        (
            json!({"extensions": {"list": ["asset:gone.png"]}}).to_string(),
            422,
            "invalid_config",
            "/extensions/list/0",
        ),
        (
            json!({"icons": {"send": "asset:../up.png"}}).to_string(),
            422,
            "invalid_config",
            "/icons/send",
        ),
        (
            json!({"extensions": {"x": "y".repeat(1 << 20)}}).to_string(),
            413,
            "too_large",
            "1.0 MiB (max_config_size)",
        ),
        (nested(64), 413, "too_large", "64 levels (max_config_depth)"),
        (
            json!({"extensions": {"k".repeat(40_000): vec![0; 1000]}}).to_string(),
            413,
            "too_large",
            "Use shorter keys",
        ),
        (nested(5000), 413, "too_large", "max_config_depth"),
        ("{\n  \"colors\": ".to_owned(), 400, "malformed_body", "line 2 column 12"),
        (
            r#"{"extensions": {"n": 123456789012345678901}}"#.to_owned(),
            400,
            "malformed_body",
            "64 bits",
        ),
        ("[]".to_owned(), 400, "malformed_body", "application/json-patch+json"),
        ("null".to_owned(), 400, "malformed_body", "object"),
    ] {
        let problem = send(body).await.problem(status, code);
        assert!(problem["detail"].as_str().unwrap().contains(named), "{problem}");
    }
    let steps = |steps| site.b.patch(format!("templates/{id}/config?base=1")).json_patch(steps);
    steps(json!([{"op": "remove", "path": "/colors/text"}, {"op": "remove", "path": "/nothing"}]))
        .await
        .problem(422, "patch_failed");
    steps(json!([{"op": "replace", "path": "", "value": []}])).await.problem(422, "invalid_config");
    steps(json!([{"op": "add", "path": "/$serde_json::private::RawValue", "value": 1}]))
        .await
        .problem(422, "patch_failed");
    let wide = json!({"op": "add", "path": "/extensions", "value": {"wide": vec![0; 1000]}});
    let long = json!({"op": "move", "from": "/extensions/wide", "path": format!("/extensions/{}", "k".repeat(40_000))});
    steps(json!([wide, long])).await.problem(413, "too_large");
    steps(json!([{"op": "shuffle", "path": ""}])).await.problem(400, "malformed_body");
    site.b
        .put(format!("templates/{id}/config?base=1"))
        .json(json!(7))
        .await
        .problem(422, "invalid_config");

    assert_eq!(site.a.get(format!("templates/{id}/config")).await.text(), config.to_string());
    assert_eq!(send(nested(63)).await.ok()["revision"], 2);
}

async fn a_bad_request_gets_a_problem(backend: Backend) {
    let site = Site::start(backend).await;
    let create = |body| site.b.post("templates").json(body);
    for (request, status, code, named) in [
        (create(json!({"name": " "})), 400, "invalid_request", "`name`"),
        (create(json!({"name": "a\u{0}b"})), 400, "invalid_request", "control character"),
        (
            create(json!({"name": "春".repeat(201)})),
            413,
            "too_large",
            "200 characters (max_name_length)",
        ),
        (create(json!({"name": 7})), 400, "malformed_body", "name"),
        (create(json!({"name": "A", "confg": {}})), 400, "malformed_body", "confg"),
        (create(json!({"name": "A", "schema": "\u{0}"})), 404, "not_found", "schema"),
        (
            create(json!({"name": "A", "config": {"icons": {"a": "asset:a.png"}}})),
            422,
            "invalid_config",
            "a.png",
        ),
        (
            create(json!({"name": "A"})).header("Idempotency-Key", "k".repeat(256)),
            400,
            "invalid_request",
            "Idempotency-Key",
        ),
        (site.b.get("templates?limit=1001"), 400, "invalid_request", "`limit`"),
        (site.b.get("templates?limit=many"), 400, "invalid_request", "limit=many"),
        (site.b.get("templates?cursor=nonsense"), 400, "invalid_request", "`cursor`"),
        (site.b.get("templates/Nonsense"), 404, "not_found", "address"),
        (site.b.get("templates/nonsense"), 404, "not_found", "slug"),
        (site.b.get("nonsense"), 404, "not_found", "route"),
        (site.b.request(Method::PUT, "templates"), 405, "method_not_allowed", "GET, HEAD, POST"),
    ] {
        let problem = request.await.problem(status, code);
        assert!(problem["detail"].as_str().unwrap().contains(named), "{problem}");
    }
    assert!(site.a.every("templates").await.is_empty());
}

#[tokio::test]
async fn a_body_that_is_too_large_or_stalls_is_refused_before_its_end() {
    let site = Site::start_with(Backend::Sqlite, &[("stall_timeout", "6s")]).await;
    for (length, status) in [(1_000_000_000, "413"), (100, "408")] {
        let mut socket =
            tokio::net::TcpStream::connect(site.nodes[0].port.address()).await.unwrap();
        let token = site.a.token.as_ref().unwrap();
        let head = format!(
            "POST /api/v1/templates HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\n\r\n{{"
        );
        socket.write_all(head.as_bytes()).await.unwrap();
        let mut answer = [0; 12];
        socket.read_exact(&mut answer).await.unwrap();
        assert_eq!(&answer[9..], status.as_bytes());
    }
}

#[tokio::test]
async fn a_full_queue_refuses_at_once_and_answers_the_rest_later() {
    let site = Site::start_with(
        Backend::Postgres,
        &[("edit_queue_length", "3"), ("lock_wait", "5m"), ("redis_timeout", "60s")],
    )
    .await;
    let id = site.a.create("any", json!({})).await;
    let (redis, key) = (site.redis.as_ref().unwrap(), format!("themekeep:lock:template:{{{id}}}"));
    redis.run(&["SET", &key, "another node"]).await;

    let waiting = tokio::spawn(join_all(
        (0..3).map(|n| site.a.edit(&id, 1, json!({n.to_string(): n})).into_future()),
    ));
    eventually("they queue", async || {
        site.a.get("/metrics").await.text().contains("themekeep_edit_queue_depth 3")
    })
    .await;
    let refused = site.a.edit(&id, 1, json!({"late": true})).await;
    redis.run(&["DEL", &key]).await;

    assert!(
        refused.problem(503, "overloaded")["detail"]
            .as_str()
            .unwrap()
            .contains("3 edits (edit_queue_length)")
    );
    assert_eq!(refused.header("retry-after"), "1");
    assert!(waiting.await.unwrap().iter().all(|reply| reply.status == 200));
    assert_eq!(site.b.read(&id).await, (4, json!({"0": 0, "1": 1, "2": 2})));
}
