//! Every route in the OpenAPI document, tried by nobody, by each role and by a room's pass.
//! `by_grant.rs` tries them all again as callers who have only grants.

mod by_grant;
mod furnished;

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::node::Node;

const ROLES: [&str; 4] = ["viewer", "editor", "publisher", "admin"];
const ID: &str = "01900000-0000-7000-8000-000000000000";

/// The policy, stated apart from the routes. A new route needs a role unless it is listed here.
fn least_role(method: &str, path: &str) -> Option<&'static str> {
    let path = path.strip_prefix("/api/v1").unwrap_or(path);
    let is_under = |folders: &[&str]| folders.iter().any(|folder| path.starts_with(folder));
    match (method, path) {
        ("GET", "/healthz" | "/readyz" | "/openapi.json" | "/setup" | "/themes")
        | ("POST", "/setup" | "/session") => None,
        (_, "/sign-on" | "/sign-on/finish" | "/session/link") => None,
        ("GET", _) if is_under(&["/themes/", "/files/", "/looks/", "/previews/", "/client/"]) => {
            None
        }
        ("GET", "/rooms" | "/rooms/{room}") | (_, "/rooms/{room}/reset") => Some("publisher"),
        ("GET", "/claims" | "/templates/{id}/edition/claims") => Some("publisher"),
        ("POST", "/templates/{id}/edition/claims") => Some("admin"),
        ("PUT" | "DELETE", "/templates/{id}/edition") => Some("publisher"),
        _ if is_under(&["/users", "/tokens", "/audit", "/rooms"]) => Some("admin"),
        _ if is_under(&["/templates/{id}/previews"]) => Some("publisher"),
        _ if is_under(&["/webhooks"]) => Some("admin"),
        ("GET", _) | (_, "/session" | "/session/password" | "/templates/{id}/presence") => {
            Some("viewer")
        }
        ("POST", "/schemas/{name}/resolve") => Some("viewer"),
        (_, "/templates/{id}/collection") => Some("publisher"),
        _ if is_under(&["/collections"]) => Some("admin"),
        _ if is_under(&["/schemas", "/blobs", "/templates/{id}/purge"]) => Some("admin"),
        ("DELETE", "/templates/{id}") | (_, "/templates/{id}/restore") => Some("publisher"),
        _ if is_under(&["/templates/{id}/releases", "/releases"]) => Some("publisher"),
        _ => Some("editor"),
    }
}

fn is_for_any_pass(method: &str, path: &str) -> bool {
    matches!(
        (method, path),
        ("GET", "/api/v1/claims" | "/api/v1/templates/{id}/edition")
            | ("POST", "/api/v1/templates/{id}/edition/claims")
    )
}

/// Whether an app's token, and a pass for the room, may call a route that is not open.
fn app_and_pass(method: &str, path: &str) -> (bool, bool) {
    let of_room = path.strip_prefix("/api/v1/rooms/{room}");
    let for_pass = matches!((method, of_room), ("GET" | "PATCH", Some("")) | (_, Some("/images")));
    let for_pass = for_pass || is_for_any_pass(method, path);
    (for_pass || path.starts_with("/api/v1/rooms") || path.ends_with("/claims"), for_pass)
}

fn filled(path: &str) -> String {
    let fill = |part: &str| match part.split_once('}') {
        Some(("revision", rest)) => format!("1{rest}"),
        Some(("sha256", rest)) => "0".repeat(64) + rest,
        Some((_, rest)) => format!("{ID}{rest}"),
        None => part.to_owned(),
    };
    path.split('{').map(fill).collect()
}

#[tokio::test]
async fn every_route_needs_the_role_that_the_policy_says() {
    let node = Node::start(&[]).await;
    let app = node.client("chat", "app").await;
    let pass_for = async |room: &str| {
        let pass = app.post(format!("rooms/{room}/passes")).json(json!({"user": "u1"}));
        Client::new(node.url(), pass.await.expect(201)["token"].as_str().map(str::to_owned))
    };
    let (nobody, stranger, mut operators) = (node.anonymous(), pass_for("other").await, Vec::new());
    for role in ROLES {
        operators.push((role, node.client(role, role).await));
    }
    let document = nobody.get("openapi.json").await.ok();
    let (mut walked, mut host) = (0, pass_for(ID).await);
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let method = method.to_uppercase();
            let (least, (for_app, for_pass)) =
                (least_role(&method, path), app_and_pass(&method, path));
            let security = operation["security"].as_array().cloned().unwrap_or_default();
            let documented = (
                operation["security"][0]["token"][0].as_str(),
                security.contains(&json!({"token": ["app"]})),
                security.contains(&json!({"pass": []})),
            );
            assert_eq!(documented, (least, for_app, for_pass), "the document, on {method} {path}");

            let mut callers = vec![
                ("nobody", &nobody, false),
                ("another room's pass", &stranger, is_for_any_pass(&method, path)),
                ("the room's pass", &host, for_pass),
                ("app", &app, for_app),
            ];
            let rank = |role| ROLES.iter().position(|known| Some(*known) == role);
            let ranks =
                operators.iter().map(|(role, it)| (*role, it, rank(Some(*role)) >= rank(least)));
            callers.extend(ranks);
            for (who, client, may) in callers {
                let verb = Method::from_bytes(method.as_bytes()).unwrap();
                let reply = client.request(verb, filled(path)).await;
                let status = if client.token.is_none() { 401 } else { 403 };
                let refusal = (least.is_some() && !may).then_some(status);
                let got = Some(reply.status).filter(|it| matches!(it, 401 | 403 | 405 | 500..));
                assert_eq!(got, refusal, "{method} {path} as {who}: {}", reply.text());
            }
            if method == "DELETE" && for_app {
                host = pass_for(ID).await;
            }
            walked += 1;
        }
    }
    assert!(walked > 50, "{walked}");
}

#[tokio::test]
async fn the_document_in_the_docs_is_the_one_that_is_served() {
    let served = Node::start(&[]).await.anonymous().get("openapi.json").await.ok();
    let kept: Value = serde_json::from_str(include_str!("../../docs/openapi.json")).unwrap();
    assert!(served == kept, "run: cargo run -- openapi > docs/openapi.json");
}
